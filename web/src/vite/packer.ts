// Builds the atlases of one source from the disk, in a workspace that is kept for quick rebuilds.

import { posix } from "node:path";

import type { Atlas, Diagnostic, Options, Project } from "../node.js";
import { formatDiagnostic, InlayError, Workspace } from "../node.js";
import { type Bundle, bundleOf } from "./bundle.js";
import { Mirror } from "./mirror.js";
import type { Paths } from "./paths.js";
import type { Source } from "./settings.js";

/** Hidden, so it is never searched for sprites. `pageName` may lead a few folders up from it. */
const outputFolder = "/.inlay-output/a/b/c";

/** In the shape that Vite's overlay and logger take. */
export class AtlasError extends Error {
  readonly plugin = "inlay";
  /** The first file at fault. */
  readonly id: string | undefined;

  constructor(message: string, file?: string) {
    super(message);
    this.id = file;
    this.stack = "";
  }
}

export interface Packed {
  /** By the names of their modules. */
  atlases: Map<string, Bundle | AtlasError>;
  /** Of the project file. The atlases are then those that it last had, with this error each. */
  error?: AtlasError;
  warnings: string[];
}

/** The shortest end of each path that no other has: its last part, unless two are alike. */
function shortestNames(outputs: string[]): string[] {
  return outputs.map((output) => {
    const parts = output.split("/");
    const ends = parts.map((_, index) => parts.slice(-1 - index).join("/"));
    return ends.find((end) => outputs.every((other) => other === output || !other.endsWith(`/${end}`))) ?? output;
  });
}

export class Packer {
  readonly #workspace = new Workspace();
  readonly #source: Source;
  readonly #paths: Paths;
  readonly mirror: Mirror;
  #projectInputs: string[] = [];
  #packed: Packed | undefined;

  constructor(source: Source, paths: Paths, outDir: string) {
    this.#source = source;
    this.#paths = paths;
    this.mirror = new Mirror(this.#workspace, paths, outDir);
  }

  /** One call at a time. It gives the last result again if nothing on the disk has changed. */
  async pack(): Promise<Packed> {
    const source = this.#source;
    this.#packed = await ("project" in source
      ? this.#packProject(this.#paths.inWorkspace(source.project))
      : this.#packFolder(source.name, source.options));
    return this.#packed;
  }

  dispose(): void {
    this.#workspace.dispose();
  }

  async #packFolder(name: string, given: Options): Promise<Packed> {
    const resolve = (paths: string | readonly string[] = []) =>
      [paths].flat().map((path) => this.#paths.inWorkspace(path));
    const inputs = resolve(given.inputs);
    const template = resolve(given.template);
    if (!(await this.mirror.sync([...inputs, ...template])) && this.#packed) return this.#packed;

    const rules = given.rules?.map((rule) => (rule.inputs ? { ...rule, inputs: resolve(rule.inputs) } : rule));
    const options = { ...given, inputs, template: template[0], rules, output: posix.join(outputFolder, name) };
    const warnings: string[] = [];
    return { atlases: new Map([[name, await this.#bundle(this.#workspace.pack(options), warnings)]]), warnings };
  }

  async #packProject(file: string): Promise<Packed> {
    if (!(await this.mirror.sync([file, ...this.#projectInputs])) && this.#packed) return this.#packed;

    const project = await this.#loadProject(file).catch((error: unknown) => this.#errorOf(error));
    if (project instanceof AtlasError) {
      const names = [...(this.#packed?.atlases.keys() ?? [])];
      return { atlases: new Map(names.map((name) => [name, project])), error: project, warnings: [] };
    }

    const packed: Packed = { atlases: new Map(), warnings: project.diagnostics.map((each) => this.#lineOf(each)) };
    for (const [index, name] of shortestNames(project.atlases.map(({ output }) => output)).entries()) {
      packed.atlases.set(name, await this.#bundle(this.#workspace.build(file, index), packed.warnings));
    }
    return packed;
  }

  /** Brings its inputs into the workspace, which reading a TexturePacker project needs. */
  async #loadProject(file: string): Promise<Project> {
    const inputs = await this.#workspace.inputsOf(file);
    if (String(inputs) !== String(this.#projectInputs)) await this.mirror.sync([file, ...inputs]);
    this.#projectInputs = inputs;
    return this.#workspace.readProject(file);
  }

  async #bundle(building: Promise<Atlas>, warnings: string[]): Promise<Bundle | AtlasError> {
    try {
      const atlas = await building;
      warnings.push(...atlas.diagnostics.map((each) => this.#lineOf(each)));
      return bundleOf(atlas);
    } catch (error) {
      return this.#errorOf(error);
    }
  }

  #lineOf(diagnostic: Diagnostic): string {
    return this.#shorten(formatDiagnostic(diagnostic));
  }

  #errorOf(error: unknown): AtlasError {
    if (!(error instanceof InlayError)) throw error;
    const diagnostics = error.diagnostics.map((each) => this.mirror.explain(each));
    const file = diagnostics.find((each) => each.severity === "error")?.file;
    const onDisk = file && !file.startsWith(outputFolder) ? this.#paths.onDisk(file) : undefined;
    return new AtlasError(this.#shorten(new InlayError(diagnostics).message), onDisk);
  }

  #shorten(text: string): string {
    return this.#paths.shorten(text.replaceAll(`${outputFolder}/`, ""));
  }
}
