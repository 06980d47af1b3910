import { useState } from "preact/hooks";

import { downloadProject } from "../model/downloads.js";
import { commit } from "../model/history.js";
import type { ProjectFile } from "../model/project_file.js";
import { closeProject } from "../model/session.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { closeDialog } from "./open_dialog.js";

export function ProjectFileDialog({ project }: { project: ProjectFile }) {
  const [text, setText] = useState(project.text);
  function apply(): void {
    commit({ ...project, text });
    closeDialog();
  }
  return (
    <Dialog title="inlay.toml" onClose={closeDialog}>
      <p class="muted">Every setting and edit is in this file. Here you can also add atlases, and rules of any kind.</p>
      <textarea class="project-text" aria-label="Text of inlay.toml" spellcheck={false} wrap="off" value={text}
        onInput={(event) => setText(event.currentTarget.value)} />
      <div class="actions actions-end">
        <Button label="Cancel" onClick={closeDialog} />
        <Button kind="primary" label="Apply" disabled={text === project.text} onClick={apply} />
      </div>
    </Dialog>
  );
}

export function NewProjectDialog() {
  function startAgain(): void {
    closeDialog();
    closeProject();
  }
  return (
    <Dialog size="small" title="Start a new project?" onClose={closeDialog}>
      <p>The studio will forget this project's art, settings and edits. Files on your disk stay as they are.</p>
      <div class="actions actions-end">
        <Button icon="download" label="Download inlay.toml" onClick={downloadProject} />
        <Button kind="primary" label="Start a new project" onClick={startAgain} />
      </div>
    </Dialog>
  );
}
