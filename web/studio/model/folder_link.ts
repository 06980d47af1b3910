// Notices changes in the linked folder. Browsers give no events for them, so it looks every few seconds.

import { batch, signal } from "@preact/signals";

import { haveSameBytes, readFiles } from "../files/jobs.js";
import { contains, nameOf } from "../files/paths.js";
import { notify, perform } from "./activity.js";
import { commit, project } from "./history.js";
import { readProjectFile } from "./importing.js";
import { atlasesOf, pathsOf, type ProjectFile } from "./project_file.js";
import { files, link, origin, stampOf, type Link } from "./session.js";

const leastPauseMilliseconds = 1000;
/** A large folder is looked at less often, so that looking takes this share of the time. */
const lookingShare = 0.1;

/** After a reload the browser may want to be asked again. */
export const needsPermission = signal(false);

export async function askForPermission(mode: "read" | "readwrite"): Promise<boolean> {
  const isGranted = (await link.value?.folder.handle.requestPermission({ mode })) === "granted";
  if (isGranted) needsPermission.value = false;
  return isGranted;
}

function watchedPaths(open: ProjectFile): string[] {
  const named = atlasesOf(open).flatMap((keys) => [...pathsOf(open, keys.inputs), ...pathsOf(open, keys.template)]);
  return [...new Set([open.path, ...named])];
}

async function findChanges({ folder, stamps }: Link, open: ProjectFile) {
  const watched = watchedPaths(open);
  const present = (await Promise.all(watched.map((path) => folder.list(path, { isDeep: true })))).flat();
  const paths = new Set(present.map(({ path }) => path));
  return {
    touched: present.filter(({ path, file }) => stamps.get(path) !== stampOf(file)),
    gone: [...stamps.keys()].filter((path) => !paths.has(path) && watched.some((each) => contains(each, path))),
  };
}

async function takeInChanges(linked: Link, { touched, gone }: Awaited<ReturnType<typeof findChanges>>): Promise<void> {
  // A file that is being saved cannot be read. It keeps its old stamp, and so is read the next time.
  const { files: read } = await readFiles(touched);
  const stamps = new Map(linked.stamps);
  for (const { path, file } of touched) if (read.has(path)) stamps.set(path, stampOf(file));
  const changed = [...read].filter(([path, { bytes }]) => !haveSameBytes(files.value.get(path)?.bytes, bytes));
  const all = new Map([...files.value, ...changed]);
  for (const path of gone) {
    all.delete(path);
    stamps.delete(path);
  }

  const names = [...changed.map(([path]) => path), ...gone];
  const projectPath = changed.find(([path]) => path === project.value?.path && path === origin.value)?.[0];
  const [reread] = projectPath === undefined ? [] : await readProjectFile(projectPath, all);
  if (link.value !== linked) return;
  batch(() => {
    link.value = { ...linked, stamps };
    if (names.length > 0) files.value = all;
    if (reread) commit(reread);
  });
  if (reread) notify("inlay.toml has changed on the disk, and was read again. Undo goes back.");
  else if (names.length === 1) notify(`${nameOf(names[0] as string)} has changed on the disk.`);
  else if (names.length > 1) notify(`${names.length} files have changed on the disk.`);
}

async function look(): Promise<void> {
  const [linked, open] = [link.value, project.value];
  if (!linked || !open || document.hidden) return;
  needsPermission.value = (await linked.folder.handle.queryPermission({ mode: "read" })) !== "granted";
  if (needsPermission.value) return;
  const changes = await findChanges(linked, open);
  if (changes.touched.length + changes.gone.length > 0) await perform(undefined, () => takeInChanges(linked, changes));
}

export async function watchFolder(): Promise<void> {
  const start = performance.now();
  // A folder that is out of reach for a moment, as on a network, is tried again.
  await look().catch(() => undefined);
  setTimeout(watchFolder, Math.max(leastPauseMilliseconds, (performance.now() - start) / lookingShare));
}
