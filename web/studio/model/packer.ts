// Packs the chosen atlas again after every change.

import { batch, computed, effect, signal } from "@preact/signals";
import { InlayError, Workspace, type Atlas, type Diagnostic, type Progress } from "inlay-atlas";

import { nextTask } from "../../../src/atlas/output/viewer/dom.js";
import type { FileMap } from "../files/jobs.js";
import { folderOf, join, nameOf } from "../files/paths.js";
import { diagnosticsOf, type Activity } from "./activity.js";
import { atlasIndex, project } from "./history.js";
import { buildPastDamage, damagedFiles, withoutDamagedFiles } from "./leaving_out.js";
import { packOriginal } from "./original_pages.js";
import { atlasesOf, optionsOf, type ProjectFile } from "./project_file.js";
import { files } from "./session.js";

interface Job {
  project: ProjectFile;
  index: number;
  files: FileMap;
}

export interface Packed {
  atlas: Atlas;
  /** `.NAME.inlay`, which goes with the atlas's files. */
  manifest: [path: string, bytes: Uint8Array];
}

const stageLabels: Record<Progress["stage"], string> = {
  loading: "Loading sprites", arranging: "Arranging sprites", encoding: "Encoding pages", writing: "Writing files",
};
/** Stopping a build loses the cache, so one that is outdated gets this long to finish. */
const graceMilliseconds = 250;
const bytesAtOnce = 8e6;
const filesAtOnce = 1500;

/** The last atlas that was built. It stays while a later build fails. */
export const packed = signal<Packed | undefined>(undefined);
/** The same with lossless pages, if it has lossy ones. */
export const original = signal<Atlas | undefined>(undefined);
export const packing = signal<Activity | undefined>(undefined);
export const isPacking = computed(() => packing.value !== undefined);
export const diagnostics = signal<Diagnostic[]>([]);
export const damaged = signal<Diagnostic[]>([]);
export const hasFailed = computed(() => diagnostics.value.some(({ severity }) => severity === "error"));

/** A workspace that is kept in step with the studio's files. */
class Builder {
  readonly workspace = new Workspace();
  #held: FileMap = new Map();
  /** What builds have written or deleted. */
  readonly #outputs = new Map<string, Uint8Array | undefined>();

  async build(job: Job, signal: AbortSignal): Promise<Packed> {
    await this.#hold(job.files);
    // The command would keep the layout that is on the disk, and not that of the studio's last try.
    if (atlasesOf(job.project)[job.index]?.["keep-layout"]) this.#undoBuilds();
    const onProgress = ({ stage, done, total }: Progress) => {
      packing.value = { label: stageLabels[stage], done, total };
    };
    const run = { signal, onProgress, previews: true };
    const atlas = await buildPastDamage(this.workspace, job.project, job.index, job.files, run);
    for (const change of atlas.changes)
      this.#outputs.set(join(change.file), change.action === "delete" ? undefined : change.bytes);
    const path = join(folderOf(atlas.output), `.${nameOf(atlas.output)}.inlay`);
    return { atlas, manifest: [path, this.#outputs.get(path) ?? job.files.get(path)?.bytes ?? new Uint8Array()] };
  }

  async #hold(all: FileMap): Promise<void> {
    for (const path of this.#held.keys()) if (!all.has(path)) this.workspace.remove(path);
    let [count, size] = [0, 0];
    for (const [path, file] of all) {
      if (this.#held.get(path) === file) continue;
      this.workspace.write([[path, file.bytes]]);
      this.#outputs.delete(path);
      if (++count < filesAtOnce && (size += file.bytes.length) < bytesAtOnce) continue;
      // Any call hands the files so far to the worker, so that no one message stalls the page.
      await this.workspace.check({});
      [count, size] = [0, 0];
    }
    this.#held = all;
  }

  #undoBuilds(): void {
    for (const path of this.#outputs.keys()) {
      const file = this.#held.get(path);
      if (file) this.workspace.write([[path, file.bytes]]);
      else this.workspace.remove(path);
    }
    this.#outputs.clear();
  }
}

let builder: Builder;
let wanted: Job | undefined;
let running: AbortController | undefined;

function publish(job: Job, result: Packed | undefined, remarks: Diagnostic[]): void {
  batch(() => {
    if (result) [packed.value, original.value] = [result, undefined];
    diagnostics.value = remarks;
    damaged.value = damagedFiles(job.files);
    packing.value = undefined;
  });
}

async function addOriginal(job: Job, lossy: Atlas, signal: AbortSignal): Promise<void> {
  const options = optionsOf(job.project, atlasesOf(withoutDamagedFiles(job.project, job.files))[job.index] ?? {});
  try {
    const atlas = await packOriginal(builder.workspace, lossy, options, { signal });
    if (job === wanted) original.value = atlas;
  } catch (error) {
    // The lossy atlas stands without it.
    if (!(error instanceof InlayError)) throw error;
  }
}

async function run(job: Job): Promise<void> {
  const { signal } = (running = new AbortController());
  try {
    // The page draws a change before the files are copied, and rests between receiving an atlas and showing it.
    await nextTask();
    const result = await builder.build(job, signal);
    await nextTask();
    if (job !== wanted) return;
    publish(job, result, result.atlas.diagnostics);
    const isLossy = result.atlas.plans.some(({ pages }) => pages.some(({ loss }) => loss));
    if (isLossy) await addOriginal(job, result.atlas, signal);
  } catch (error) {
    if (job === wanted) publish(job, undefined, diagnosticsOf(error));
  } finally {
    running = undefined;
    if (wanted && wanted !== job) void run(wanted);
  }
}

function startAfresh(): void {
  builder?.workspace.dispose();
  builder = new Builder();
  // This loads the WebAssembly while the person is still choosing files. A build reports any failure.
  builder.workspace.check({}).catch(() => undefined);
  packed.value = original.value = packing.value = undefined;
  diagnostics.value = damaged.value = [];
}

export function keepPacking(): void {
  effect(() => {
    wanted = project.value && { project: project.value, index: atlasIndex.value, files: files.value };
    if (!wanted) return startAfresh();
    packing.value = { label: "Packing" };
    const outdated = running;
    if (outdated) setTimeout(() => outdated.abort(), graceMilliseconds);
    else void run(wanted);
  });
}
