import { version } from "inlay-atlas";
import { useLayoutEffect, useRef } from "preact/hooks";

import { numeral } from "../../../src/atlas/output/viewer/wording.js";
import { activity, dismiss, notices } from "../model/activity.js";
import { askForPermission, needsPermission } from "../model/folder_link.js";
import { project } from "../model/history.js";
import { pendingChanges } from "../model/option_checks.js";
import { hasFailed, packing } from "../model/packer.js";
import { link } from "../model/session.js";
import { storageState, type StorageState } from "../model/storage.js";
import { Button } from "./button.js";
import { Icon } from "./icon.js";

const storageWarnings: Partial<Record<StorageState, string>> = {
  "full": "This browser's storage is full, so your work will not survive a reload.",
  "missing": "This browser's storage cannot be used, so your work will not survive a reload.",
  "other-tab": "The studio is open in another tab, so your work in this one will not survive a reload.",
};

export const isWorkUnstored = () => project.value !== undefined && storageState.value !== "stored";

export function StorageWarning() {
  const warning = storageWarnings[storageState.value];
  if (!warning) return null;
  return <p class="banner" role="alert"><Icon name="alert" /> {warning} Export the project to keep it.</p>;
}

function Progress() {
  const work = activity.value ?? packing.value ?? (pendingChanges.value > 0 ? { label: "Checking" } : undefined);
  const rest = !project.value ? "Ready" : hasFailed.value ? "Not packed" : "Up to date";
  return (
    <div class="progress">
      <span role="status" aria-label="Status">{work?.label ?? rest}</span>
      {/* A bar without a value is animated, which takes time from the packing. */}
      {work && <progress aria-label={work.label} max={work.total || 1} value={work.done ?? 0} />}
      {work?.total ? <span>{numeral(work.done ?? 0)} of {numeral(work.total)}</span> : null}
    </div>
  );
}

function FolderStatus() {
  const name = link.value?.folder.handle.name;
  if (name === undefined) return null;
  if (needsPermission.value)
    return <Button kind="link" label={`Watch ${name} again`} onClick={() => askForPermission("read")} />;
  return <span class="name"><Icon name="folder" /> Watching {name}</span>;
}

export function StatusBar() {
  return (
    <footer class="status-bar">
      <Progress />
      <FolderStatus />
      {project.value && storageState.value === "stored" && (
        <span class="optional"><Icon name="check" /> Kept in this browser</span>
      )}
      <span class="optional">Inlay {version}</span>
      <span>
        Licences: <a href="LICENSES.txt" target="_blank">studio</a>,{" "}
        <a href="THIRD_PARTY_LICENSES.txt" target="_blank">packer</a>
      </span>
    </footer>
  );
}

export function Notices() {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Showing it anew puts it above a dialog.
    if (document.querySelector("dialog[open]")) list.current?.togglePopover(false);
    list.current?.togglePopover(true);
  }, [notices.value]);
  return (
    <div ref={list} class="notices" popover="manual" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice} class={`notice notice-${notice.tone}`} role={notice.tone === "error" ? "alert" : undefined}>
          <Icon name={notice.tone === "error" ? "alert" : "check"} />
          <p class="name">{notice.text}</p>
          <Button kind="icon" icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
