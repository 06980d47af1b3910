import { zipFiles } from "../files/jobs.js";
import { folderOf, join, nameOf, relative } from "../files/paths.js";
import { perform } from "./activity.js";
import { project } from "./history.js";
import { withoutDamagedFiles } from "./leaving_out.js";
import type { Packed } from "./packer.js";
import type { ProjectFile } from "./project_file.js";
import { files, title } from "./session.js";

const revokeMilliseconds = 60_000;

function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), revokeMilliseconds);
}

/** From the project file's folder, where the atlas is to be unzipped. */
export const fromProject = (path: string) => join(relative(folderOf(project.value?.path ?? ""), join(path)));

const projectAsBuilt = () => withoutDamagedFiles(project.value as ProjectFile, files.value);

export function downloadAtlas({ atlas, manifest }: Packed): Promise<void> {
  return perform("Zipping", async () => {
    const entries = [...atlas.files, manifest].map(([path, bytes]): [string, Uint8Array] => [fromProject(path), bytes]);
    download(`${nameOf(atlas.output)}.zip`, await zipFiles(entries));
  });
}

export function downloadProject(): void {
  download("inlay.toml", new Blob([projectAsBuilt().text], { type: "application/toml" }));
}

export function downloadProjectWithArt(): Promise<void> {
  return perform("Zipping", async () => {
    const { path, text } = projectAsBuilt();
    const entries = new Map<string, Uint8Array>(Array.from(files.value, ([each, { bytes }]) => [each, bytes]));
    entries.set(path, new TextEncoder().encode(text));
    download(`${title.value}-project.zip`, await zipFiles(entries));
  });
}
