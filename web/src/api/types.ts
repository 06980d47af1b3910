import type { Plan } from "../plan.js";

/** Text is stored as UTF-8. */
export type FileData = Uint8Array | ArrayBuffer | Blob | string;

/** Files by their paths, such as "art/hero.png". Names are case-sensitive, and `/` parts folders. */
export type Files = Readonly<Record<string, FileData>> | Iterable<readonly [string, FileData]>;

export interface Diagnostic {
  severity: "warning" | "error";
  /** The kind of problem, such as "invalid-image". A later release may add more. */
  code: string;
  file: string | null;
  /** Counted from 1. */
  line: number | null;
  sprite: string | null;
  cause: string;
  remedy: string;
}

export interface Progress {
  stage: "loading" | "arranging" | "encoding" | "writing";
  done: number;
  /** 0 when the stage cannot tell how far it has come. */
  total: number;
}

/** How work runs. None of it changes the bytes of an atlas. */
export interface RunOptions {
  onProgress?: (progress: Progress) => void;
  /** Stops the work at once, and rejects with the signal's reason. Nothing is changed. */
  signal?: AbortSignal;
  /** Fills `Atlas.previews`. */
  previews?: boolean;
}

export type FileChange =
  | { file: string; action: "create" | "change"; bytes: Uint8Array<ArrayBuffer> }
  | { file: string; action: "delete" };

export interface Atlas {
  /** DIR/NAME, without an extension. */
  output: string;
  /** Its pages, its data files and any report, by their paths. */
  files: Map<string, Uint8Array<ArrayBuffer>>;
  /** The path of the report among them, if there is one. */
  report?: string;
  /** For each scale, the file that a game loads. */
  mainFiles: string[];
  /** At the first scale. */
  plan: Plan;
  /** At each scale. */
  plans: Plan[];
  /** The warnings. */
  diagnostics: Diagnostic[];
  /** PNG files for the textures and premultiplied pages, which a browser cannot show, by the pages' paths. */
  previews: Map<string, Uint8Array<ArrayBuffer>>;
  /** What the build did to the workspace, `.NAME.inlay` included. Doing the same to a folder keeps it in step. */
  changes: FileChange[];
  /** The files and folders that it was made from. */
  dependencies: string[];
  sprites: number;
  /** How many sprites share their place with an earlier one. */
  duplicates: number;
  /** Over every scale, from 0 to 1. */
  occupancy: number;
  /** The distinct sprites that have a mesh, their vertices in all, and their area over that of their rectangles. */
  meshes: number;
  meshVertices: number;
  meshCoverage: number;
}

export interface Project {
  file: string;
  /** The project as strict TOML in UTF-8. For a `.tps` file, an `inlay.toml` beside it that gives the same files. */
  toml: string;
  /** Their paths are the workspace's, not relative to the project file. */
  atlases: { inputs: string[]; output: string; format: string; template?: string }[];
  /** The warnings. */
  diagnostics: Diagnostic[];
}

/** A row of Inlay's table of options, for building a form. */
export interface OptionInfo {
  /** As in a project file: "max-size". */
  key: string;
  /** As in `Options`: "maxSize". */
  property: string;
  /** `globs`, `paths` and `texts` are lists. `numbers` and `words` are one or more. */
  type: "boolean" | "number" | "numbers" | "text" | "globs" | "path" | "paths" | "texts" | "words";
  /** What the help calls the value: "N|WxH". */
  valueName: string;
  /** One line, with the default in brackets. */
  help: string;
  /** What a value should look like: "a whole number". */
  expected: string;
  /** If there are any, the value must be one of them, or each of its words. */
  choices: readonly string[];
  /** The heading that the help lists it under. */
  group: string;
}
