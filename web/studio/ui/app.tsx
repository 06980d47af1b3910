import { useEffect, useState } from "preact/hooks";

import { saveIntoFolder } from "../model/folder_save.js";
import { project, redo, undo } from "../model/history.js";
import { link } from "../model/session.js";
import { storageState } from "../model/storage.js";
import { AtlasView } from "./atlas_view.js";
import { DropTarget } from "./drop_target.js";
import { ExportDialog } from "./export_dialog.js";
import { Header } from "./header.js";
import { openDialog } from "./open_dialog.js";
import { NewProjectDialog, ProjectFileDialog } from "./project_dialogs.js";
import { Settings } from "./settings.js";
import { isWorkUnstored, Notices, StatusBar, StorageWarning } from "./status_bar.js";
import { Welcome } from "./welcome.js";

function actionFor({ key, shiftKey, target }: KeyboardEvent): (() => unknown) | undefined {
  const letter = key.toLowerCase();
  if (letter === "s" && link.value) return saveIntoFolder;
  // A field of text has an undo of its own.
  const isTyping = (target as Element).matches("textarea, input[type=text], input[type=search]");
  if (isTyping || openDialog.value) return undefined;
  if (letter === "z") return shiftKey ? redo : undo;
  return letter === "y" ? redo : undefined;
}

function listenToWindow(): () => void {
  const lifetime = new AbortController();
  addEventListener("keydown", (event) => {
    const action = (event.ctrlKey || event.metaKey) && !event.altKey ? actionFor(event) : undefined;
    if (action) event.preventDefault();
    action?.();
  }, { signal: lifetime.signal });
  addEventListener("beforeunload", (event) => isWorkUnstored() && event.preventDefault(), { signal: lifetime.signal });
  return () => lifetime.abort();
}

/** A narrow window shows one of the two at a time. */
function Workbench() {
  const [shown, show] = useState("Atlas");
  return (
    <div class="workbench" data-shown={shown}>
      <nav class="tabs" aria-label="Panels">
        {["Atlas", "Settings"].map((name) => (
          <button type="button" class="tab" aria-pressed={shown === name} onClick={() => show(name)}>{name}</button>
        ))}
      </nav>
      <Settings />
      <AtlasView />
    </div>
  );
}

function Dialogs() {
  if (!project.value) return null;
  if (openDialog.value === "project") return <ProjectFileDialog project={project.value} />;
  if (openDialog.value === "new") return <NewProjectDialog />;
  return openDialog.value === "export" ? <ExportDialog /> : null;
}

function Screen() {
  if (project.value) return <Workbench />;
  return storageState.value === "restoring" ? <main class="placeholder"><span class="spinner" /></main> : <Welcome />;
}

export function App() {
  useEffect(listenToWindow, []);
  return (
    <>
      <Header />
      <StorageWarning />
      <Screen />
      <StatusBar />
      <Dialogs />
      <Notices />
      <DropTarget />
    </>
  );
}
