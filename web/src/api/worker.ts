// Answers a workspace's requests, one at a time.

import type { Plan } from "../plan.js";
import { errorDiagnostic } from "./error.js";
import type { Answer, Edit, FromWorker, ToWorker } from "./messages.js";
import { OutOfMemory, Pipeline } from "./pipeline.js";
import type { Atlas, Diagnostic, FileChange, Progress } from "./types.js";

/** As web/wasm/pipeline.cpp answers a build. */
interface Built {
  atlas: Omit<Atlas, "files" | "changes">
    & { files: string[]; report: string; changes: Pick<FileChange, "file" | "action">[] };
  plans: Plan[];
}

const progressInterval = 30;

/** Applies every edit that it can, and returns the errors of the others. */
async function applyEdits(pipeline: Pipeline, edits: Edit[]): Promise<Diagnostic[]> {
  const read = (blob: Blob) => blob.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => undefined);
  const contents = await Promise.all(edits.map(([, data]) => (data instanceof Blob ? read(data) : data)));
  return edits.flatMap(([path], index) => {
    const bytes = contents[index];
    if (bytes === undefined)
      return errorDiagnostic("io", path, "cannot be read, as it has changed or gone", "add it again");
    if (bytes === null) pipeline.call({ method: "remove", path });
    else if (!pipeline.write(path, bytes))
      return errorDiagnostic("io", path, "a file and a folder would have the same path", "rename one of them");
    return [];
  });
}

function collectAtlas(pipeline: Pipeline, built: Built, diagnostics: Diagnostic[], withPreviews: boolean): Atlas {
  const { atlas: { report, ...atlas }, plans } = built;
  const files = new Map([...atlas.files, ...(report ? [report] : [])].map((path) => [path, pipeline.read(path)]));
  const previews: Atlas["previews"] = new Map();
  for (const [index, page] of plans.flatMap((plan) => plan.pages).entries()) {
    page.file = atlas.files[index] as string;
    const preview = withPreviews ? pipeline.takePreview(index) : undefined;
    if (preview?.length) previews.set(page.file, preview);
  }
  const changes = atlas.changes.map(({ file, action }): FileChange =>
    action === "delete" ? { file, action } : { file, action, bytes: files.get(file) ?? pipeline.read(file) });
  return { ...atlas, ...(report && { report }), files, previews, changes, plans, plan: plans[0] as Plan, diagnostics };
}

function fatalAnswer(error: unknown): Answer {
  const diagnostic = error instanceof OutOfMemory || error instanceof RangeError
    ? errorDiagnostic("limit-exceeded", null, "out of memory, as WebAssembly has at most 4 GB",
      "use a native build of Inlay, or split the sprites among several atlases")
    : errorDiagnostic("io", null, `the pipeline failed (${String(error)})`, "try a native build of Inlay");
  return { diagnostics: [diagnostic] };
}

/** Returns the handler for the worker's messages. */
export function serve(post: (message: FromWorker) => void): (message: ToWorker) => Promise<void> {
  let pipeline: Pipeline | undefined;
  let resvg: WebAssembly.Module | undefined;
  let reported = { stage: "", time: 0 };

  function onProgress(progress: Progress): void {
    const time = performance.now();
    const isMidStage = progress.stage === reported.stage && progress.done !== progress.total;
    if (isMidStage && time < reported.time + progressInterval) return;
    reported = { stage: progress.stage, time };
    post({ progress });
  }

  function resvgModule(): WebAssembly.Module {
    if (!resvg) throw new Error("it is drawn only from a file whose name ends in .svg or .svgz");
    return resvg;
  }

  return async (message) => {
    try {
      resvg = message.resvg;
      pipeline ??= await Pipeline.create(message.pipeline, { onProgress, resvgModule });
      const failures = await applyEdits(pipeline, message.edits);
      // The workspace still has those files, and a new worker will fail on them again.
      if (failures.length > 0) return post({ answer: { diagnostics: failures }, isFatal: true });

      const { request } = message;
      const answer = pipeline.call(request);
      if (request.method === "build" && answer.value)
        answer.value = collectAtlas(pipeline, answer.value as Built, answer.diagnostics, request.previews ?? false);
      post({ answer });
    } catch (error) {
      post({ answer: fatalAnswer(error), isFatal: true });
    }
  };
}
