import type { Options } from "../generated/options.js";
import { Connection } from "./connection.js";
import { InlayError } from "./error.js";
import type { Answer, Edit, Platform, Request } from "./messages.js";
import type { Atlas, Diagnostic, FileData, Files, Project, RunOptions } from "./types.js";

/** A copy, so that the caller may change its own. */
function snapshot(path: string, data: FileData): Uint8Array | Blob {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (data instanceof Blob) return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  if (Object.prototype.toString.call(data) === "[object ArrayBuffer]") return new Uint8Array(data.slice(0));
  throw new TypeError(`${path} must be a Uint8Array, an ArrayBuffer, a Blob or a string`);
}

function jobOf({ rules = [], inputs = ["."], output = "atlas", ...options }: Options) {
  return structuredClone({ options: { inputs, output, ...options }, rules });
}

function valueOf<Value>({ value, diagnostics }: Answer<Value>): Value {
  if (value === undefined) throw new InlayError(diagnostics);
  return value;
}

/**
 * A folder in memory, with a worker that builds atlases in it. A build leaves its files there, and
 * the next one redoes only what has changed. Calls take effect in the order in which they are made.
 */
export class WorkspaceOn {
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform, files: Files = []) {
    this.#connection = new Connection(platform);
    this.write(files);
  }

  /** Adds or replaces files. */
  write(files: Files): void {
    const entries = Symbol.iterator in files ? [...files] : Object.entries(files);
    this.#edit(entries.map(([path, data]) => [path, snapshot(path, data)]));
  }

  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): void {
    this.#edit([[path, null]]);
  }

  /**
   * As `inlay pack`. By default it packs every image, as "atlas".
   * @throws {InlayError}
   */
  async pack(options: Options = {}, run: RunOptions = {}): Promise<Atlas> {
    return this.#build({ method: "build", ...jobOf(options), previews: run.previews }, run);
  }

  /** The errors for which `pack` would refuse these options. It reads no file. */
  async check(options: Options, run: RunOptions = {}): Promise<Diagnostic[]> {
    const request: Request = { method: "check", ...jobOf(options) };
    return (await this.#inTurn(run, (connection) => connection.request(request, run))).diagnostics;
  }

  /**
   * Reads an `inlay.toml`, the one in a folder, or TexturePacker's `.tps`.
   * @throws {InlayError}
   */
  async readProject(project = "inlay.toml", run: RunOptions = {}): Promise<Project> {
    const request: Request = { method: "readProject", project };
    const answer = await this.#inTurn(run, (connection) => connection.request<Project>(request, run));
    return { ...valueOf(answer), diagnostics: answer.diagnostics };
  }

  /**
   * The inputs and templates that a project names, which need not be in the workspace yet.
   * @throws {InlayError}
   */
  async inputsOf(project = "inlay.toml", run: RunOptions = {}): Promise<string[]> {
    const request: Request = { method: "inputsOf", project };
    return valueOf(await this.#inTurn(run, (connection) => connection.request<string[]>(request, run)));
  }

  /**
   * As `inlay build`, for the atlas at this index of `Project.atlases`.
   * @throws {InlayError}
   */
  async build(project = "inlay.toml", atlas = 0, run: RunOptions = {}): Promise<Atlas> {
    if (!Number.isSafeInteger(atlas) || atlas < 0) throw new RangeError(`${atlas} is not the index of an atlas`);
    return this.#build({ method: "build", project, atlas, previews: run.previews }, run);
  }

  /** Ends the worker, and rejects what has not finished. Any later call throws. */
  dispose(): void {
    this.#connection?.end(new Error("The workspace was disposed"));
    this.#connection = undefined;
  }

  #build(request: Request, run: RunOptions): Promise<Atlas> {
    return this.#inTurn(run, async (connection) => {
      const atlas = valueOf(await connection.request<Atlas>(request, run));
      for (const change of atlas.changes)
        connection.edit([change.file, change.action === "delete" ? null : change.bytes.slice()], true);
      return atlas;
    });
  }

  #edit(edits: Edit[]): void {
    const connection = this.#open();
    this.#queue = this.#queue.then(() => edits.forEach((edit) => connection.edit(edit)));
  }

  /** An abort does not wait for the calls before it. */
  #inTurn<Value>({ signal }: RunOptions, work: (connection: Connection) => Promise<Value>): Promise<Value> {
    this.#open();
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(() => {
          signal?.removeEventListener("abort", abort);
          signal?.throwIfAborted();
          return work(this.#open());
        })
        .then(resolve, reject);
    });
  }

  #open(): Connection {
    if (!this.#connection) throw new Error("The workspace was disposed");
    return this.#connection;
  }
}

export async function packOnce(workspace: WorkspaceOn, options?: Options, run?: RunOptions): Promise<Atlas> {
  try {
    return await workspace.pack(options, run);
  } finally {
    workspace.dispose();
  }
}
