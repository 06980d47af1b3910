// What the studio is doing, and what it has to say.

import { signal } from "@preact/signals";
import { formatDiagnostic, InlayError, type Diagnostic } from "inlay-atlas";

export interface Activity {
  label: string;
  done?: number;
  total?: number;
}

export interface Notice {
  tone: "info" | "error";
  text: string;
}

const infoMilliseconds = 6000;

/** Any work but packing. */
export const activity = signal<Activity | undefined>(undefined);
export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((each) => each !== notice);
}

/** An error stays until it is dismissed. */
export function notify(text: string, tone: Notice["tone"] = "info"): void {
  const notice = { tone, text };
  notices.value = [...notices.value.filter((each) => each.text !== text).slice(-2), notice];
  if (tone === "info") setTimeout(() => dismiss(notice), infoMilliseconds);
}

export function problem(file: string | null, cause: string, remedy = ""): Diagnostic {
  return { severity: "error", code: "io", file, line: null, sprite: null, cause, remedy };
}

export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof InlayError) return error.diagnostics;
  return [problem(null, error instanceof Error ? error.message : String(error))];
}

export const errorsOf = (error: unknown) => diagnosticsOf(error).filter(({ severity }) => severity === "error");

let queue = Promise.resolve();

/** Runs work that changes the files, one piece at a time, and reports its failure. */
export function perform(label: string | undefined, work: () => Promise<void>): Promise<void> {
  return (queue = queue.then(async () => {
    activity.value = label === undefined ? undefined : { label };
    try {
      await work();
    } catch (error) {
      notify(errorsOf(error).slice(0, 5).map(formatDiagnostic).join("\n"), "error");
    } finally {
      activity.value = undefined;
    }
  }));
}
