// Between a workspace and its worker.

import type { Diagnostic, Progress } from "./types.js";

/** A path, with its new contents or `null` to remove it. */
export type Edit = readonly [path: string, contents: Uint8Array | Blob | null];

/** As web/wasm/pipeline.cpp takes it. */
export type Request =
  | { method: "describeOptions" }
  | { method: "remove"; path: string }
  | { method: "check" | "build"; options: object; rules: readonly object[]; previews?: boolean }
  | { method: "inputsOf" | "readProject"; project: string }
  | { method: "build"; project: string; atlas: number; previews?: boolean };

/** There is no value after an error. */
export interface Answer<Value = unknown> {
  value?: Value;
  diagnostics: Diagnostic[];
}

export interface ToWorker {
  pipeline: WebAssembly.Module;
  /** Only once there is an SVG file. */
  resvg?: WebAssembly.Module;
  edits: Edit[];
  request: Request;
}

/** After an answer that `isFatal`, the worker must be replaced. */
export type FromWorker = { progress: Progress } | { answer: Answer; isFatal?: boolean };

export interface WorkerHandle {
  post(message: ToWorker): void;
  /** In Node, only a busy worker keeps the process alive. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

/** What differs between Node and a browser. */
export interface Platform {
  startWorker(onMessage: (message: FromWorker) => void, onError: (error: Error) => void): WorkerHandle;
  readModule(name: "pipeline" | "resvg"): Promise<BufferSource>;
}
