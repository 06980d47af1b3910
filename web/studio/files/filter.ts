// What is not worth reading from a game's folder. Images are told by content, so any other file is kept.

const otherMedia = /\.(wav|ogg|mp3|flac|m4a|opus|mp4|webm|mov|avi|mkv|blend|fbx|glb|exe|dll|so|pdb|apk|7z|rar)$/i;

export const maxBytes = 2 ** 30;
export const filesInBatch = 200;

export const isSkippedFolder = (name: string) => name.startsWith(".") || name === "__MACOSX" || name === "node_modules";

export const isSkippedFile = (name: string) =>
  name.startsWith("._") || name === ".DS_Store" || name.endsWith(".crswap") || otherMedia.test(name);

/** The top folder is the one that was chosen, so it is taken whatever its name. */
export function isSkippedPath(path: string): boolean {
  const parts = path.split("/");
  return isSkippedFile(parts.at(-1) as string) || parts.slice(1, -1).some(isSkippedFolder);
}
