// Paths in the workspace, which has `/` between folders and "" for its root.

function partsOf(paths: string[]): string[] {
  const parts: string[] = [];
  for (const part of paths.join("/").split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

/** As in the workspace, `..` stops at the root. */
export function join(...paths: string[]): string {
  return partsOf(paths).filter((part) => part !== "..").join("/");
}

/** Whether the path, as it is spelt, leads out of the folder. */
export function leaves(folder: string, path: string): boolean {
  return !contains(folder, join(path)) || partsOf([path])[0] === "..";
}

export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const topOf = (path: string) => path.split("/", 1)[0] as string;

/** A folder also contains itself. */
export function contains(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

export function relative(folder: string, path: string): string {
  if (!contains(folder, path)) return `../${relative(folderOf(folder), path)}`;
  return folder === "" ? path : path.slice(folder.length + 1);
}

/** The one folder that holds all the paths, if there is one. */
export function sharedTop(paths: readonly string[]): string | undefined {
  const top = topOf(paths[0] ?? "");
  return paths.length > 0 && paths.every((path) => path.startsWith(`${top}/`)) ? top : undefined;
}
