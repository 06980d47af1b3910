import type { Diagnostic } from "./types.js";

/** One line, as the command prints it: "FILE: line N: cause; remedy". */
export function formatDiagnostic({ file, line, sprite, cause, remedy }: Diagnostic): string {
  const parts = [file ?? sprite, line === null ? null : `line ${line}`, remedy ? `${cause}; ${remedy}` : cause];
  return parts.filter((part) => part !== null).join(": ");
}

/** Work that failed. Its message has a line for each of the first ten errors. */
export class InlayError extends Error {
  override readonly name = "InlayError";
  /** Every error, and the warnings that came before them. */
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const lines = errors.slice(0, 10).map(formatDiagnostic);
    if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more`);
    super(lines.join("\n"));
    this.diagnostics = diagnostics;
  }
}

export function errorDiagnostic(code: string, file: string | null, cause: string, remedy: string): Diagnostic {
  return { severity: "error", code, file, line: null, sprite: null, cause, remedy };
}
