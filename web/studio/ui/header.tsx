import { canOpenFolders } from "../files/folder.js";
import { saveIntoFolder } from "../model/folder_save.js";
import { history, project, redo, undo } from "../model/history.js";
import { hasFailed, packed } from "../model/packer.js";
import { link, title } from "../model/session.js";
import { Button } from "./button.js";
import { ChooseFiles } from "./choose_files.js";
import { openDialog } from "./open_dialog.js";

function Tools() {
  const { past, future } = history.value;
  const hasAtlas = packed.value !== undefined && !hasFailed.value;
  return (
    <>
      <div class="tool-group">
        <Button kind="tool" icon="file" label="New" onClick={() => (openDialog.value = "new")} />
        <ChooseFiles kind="tool" label="Add files" />
        <ChooseFiles kind="tool" label="Add a folder" isFolder />
        <Button kind="tool" icon="code" label="Project file" onClick={() => (openDialog.value = "project")} />
      </div>
      <div class="tool-group">
        <Button kind="icon" icon="undo" label="Undo" hint="Undo (Ctrl+Z)" disabled={past.length === 0} onClick={undo} />
        <Button kind="icon" icon="redo" label="Redo" hint="Redo (Ctrl+Shift+Z)" disabled={future.length === 0}
          onClick={redo} />
      </div>
      <div class="actions">
        {link.value && canOpenFolders() && (
          <Button label="Save" hint={`Save into ${link.value.folder.handle.name} (Ctrl+S)`} disabled={!hasAtlas}
            onClick={saveIntoFolder} />
        )}
        <Button kind="primary" icon="download" label="Export" disabled={!hasAtlas}
          onClick={() => (openDialog.value = "export")} />
      </div>
    </>
  );
}

export function Header() {
  return (
    <header class={`header ${project.value ? "has-project" : ""}`}>
      <h1><img src="icon.svg" alt="" width="20" height="20" /><span>Inlay <span class="muted">Studio</span></span></h1>
      <span class="project-title name">{title}</span>
      {project.value && <Tools />}
    </header>
  );
}
