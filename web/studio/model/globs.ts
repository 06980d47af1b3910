// Globs, as docs/pack.md describes them.

/** Matches this path and no other. A project file reads a backslash as a slash, so `?` stands for one. */
export function globFor(path: string): string {
  const escaped = path.replace(/[*?[{]/g, "[$&]").replaceAll("\\", "?");
  return path.includes("/") ? escaped : `/${escaped}`;
}

export const globForFolder = (folder: string) => (folder === "" ? "**" : `${globFor(folder)}/`);

/** For showing: the path that `globFor` was given, or any other glob as it is. */
export const readableGlob = (glob: string) => glob.replace(/^\//, "").replace(/\[([*?[{])\]/g, "$1");

function patternFor(token: string): string {
  if (token === "**/") return "(?:.*/)?";
  if (token === "**") return ".*";
  if (token === "*") return "[^/]*";
  if (token === "?") return "[^/]";
  if (token.length === 1) return token.replace(/[^\w/]/, "\\$&");
  if (token.startsWith("[")) return `(?!/)${token.replace("[!", "[^")}`;
  return `(?:${token.slice(1, -1).split(",").map(patternOf).join("|")})`;
}

const patternOf = (glob: string) => glob.replace(/(?<=^|\/)\*\*(?:\/|$)|\[[^\]]+\]|\{[^{}]*\}|./gs, patternFor);

/**
 * Whether it matches the path or one of its folders. It knows no named classes and no ranges in braces,
 * so it serves only for what is shown; a build decides what a rule matches.
 */
export function seemsToMatch(glob: string, path: string): boolean {
  const start = glob.slice(0, -1).includes("/") ? "^" : "(?:^|/)";
  const end = glob.endsWith("/") ? "" : "(?:/|$)";
  try {
    return new RegExp(start + patternOf(glob.replace(/^\.?\//, "")) + end, "s").test(path);
  } catch {
    return false;
  }
}
