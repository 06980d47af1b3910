// The worker behind a workspace. Without shared memory a busy worker cannot be told to stop, so it is
// ended, and the next one is given all the files again.

import type { Answer, Edit, FromWorker, Platform, Request, WorkerHandle } from "./messages.js";
import type { RunOptions } from "./types.js";

/** Compiled once, so that a new worker starts with optimised code. */
const modules = new Map<string, Promise<WebAssembly.Module>>();

function compiled(platform: Platform, name: "pipeline" | "resvg"): Promise<WebAssembly.Module> {
  const module = modules.get(name) ?? platform.readModule(name).then((bytes) => WebAssembly.compile(bytes));
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}

/** "art/a.png", for "/art/./b/../a.png". */
function normalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export class Connection {
  readonly #platform: Platform;
  /** As they are for the request that is running, or the next. */
  readonly #files = new Map<string, Uint8Array | Blob>();
  /** What the worker has not been told. */
  #unsent: Edit[] = [];
  #hasSvg = false;
  #worker: WorkerHandle | undefined;
  #listener: { onMessage(message: FromWorker): void; onError(error: unknown): void } | undefined;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** Only between requests. `isKnown` is for what the worker has done itself. */
  edit([path, contents]: Edit, isKnown = false): void {
    const key = normalPath(path);
    if (contents !== null) {
      this.#files.set(key, contents);
      this.#hasSvg ||= /\.svgz?$/i.test(key);
    } else if (!this.#files.delete(key)) {
      for (const file of this.#files.keys()) if (key === "" || file.startsWith(`${key}/`)) this.#files.delete(file);
    }
    if (this.#worker && !isKnown) this.#unsent.push([key, contents]);
  }

  /** One at a time. */
  async request<Value>(request: Request, { signal, onProgress }: RunOptions): Promise<Answer<Value>> {
    const worker = (this.#worker ??= this.#start());
    const [pipeline, resvg] = await Promise.all([
      compiled(this.#platform, "pipeline"),
      this.#hasSvg ? compiled(this.#platform, "resvg") : undefined,
    ]);
    signal?.throwIfAborted();
    if (worker !== this.#worker) throw this.#endedBy;

    const abort = () => this.end(signal?.reason);
    try {
      return await new Promise<Answer<Value>>((resolve, reject) => {
        const onMessage = (message: FromWorker) => {
          if ("progress" in message) return onProgress?.(message.progress);
          resolve(message.answer as Answer<Value>);
          if (message.isFatal) this.end(undefined);
        };
        this.#listener = { onMessage, onError: reject };
        signal?.addEventListener("abort", abort);
        worker.setBusy(true);
        worker.post({ pipeline, resvg, edits: this.#unsent, request });
        this.#unsent = [];
      });
    } finally {
      this.#listener = undefined;
      signal?.removeEventListener("abort", abort);
      worker.setBusy(false);
    }
  }

  /** Rejects the request that is running, if any. */
  end(reason: unknown): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#endedBy = reason;
    this.#listener?.onError(reason);
  }

  #endedBy: unknown;

  #start(): WorkerHandle {
    this.#unsent = [...this.#files];
    const worker = this.#platform.startWorker(
      (message) => {
        try {
          if (worker === this.#worker) this.#listener?.onMessage(message);
        } catch (error) {
          this.end(error);
        }
      },
      (error) => worker === this.#worker && this.end(error),
    );
    worker.setBusy(false);
    return worker;
  }
}
