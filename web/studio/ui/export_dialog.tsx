import type { Atlas } from "inlay-atlas";

import { byteSize, counted } from "../../../src/atlas/output/viewer/wording.js";
import { canOpenFolders } from "../files/folder.js";
import { folderOf } from "../files/paths.js";
import { downloadAtlas, downloadProject, downloadProjectWithArt, fromProject } from "../model/downloads.js";
import { engine, loaderLines } from "../model/engines.js";
import { saveIntoFolder } from "../model/folder_save.js";
import { atlasKeys, project } from "../model/history.js";
import { pendingChanges } from "../model/option_checks.js";
import { hasFailed, isPacking, packed } from "../model/packer.js";
import { link } from "../model/session.js";
import { listOf } from "../model/toml_edit.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { closeDialog } from "./open_dialog.js";
import { useDraft } from "./use_draft.js";

const maxListed = 6;

function FileList({ files }: { files: Atlas["files"] }) {
  return (
    <ul class="file-list">
      {[...files].slice(0, maxListed).map(([path, file]) => (
        <li key={path}>
          <span class="name">{fromProject(path)}</span><span class="muted">{byteSize(file.length)}</span>
        </li>
      ))}
      {files.size > maxListed && <li class="muted">and {counted(files.size - maxListed, "more file")}</li>}
    </ul>
  );
}

function Loader({ atlas }: { atlas: Atlas }) {
  const { title, loader, meshLoader } = engine.value;
  const snippet = ((atlasKeys.value.interlock || atlasKeys.value.cut) && meshLoader) || loader;
  const lines = snippet && loaderLines(snippet, fromProject(atlas.output), atlas.plan);
  const [outcome, setOutcome] = useDraft<string>(lines);
  if (!lines) {
    const file = <code class="name">{fromProject(atlas.mainFiles[0] ?? "")}</code>;
    return <section><h3>Load it</h3><p class="muted">Give {file} to your game's loader.</p></section>;
  }
  const copy = async () => navigator.clipboard.writeText(lines);
  return (
    <section>
      <div class="heading-row">
        <h3>Load it in {title}</h3>
        <Button kind="link" label={outcome ?? "Copy"}
          onClick={() => copy().then(() => setOutcome("Copied"), () => setOutcome("Select the lines to copy them"))} />
      </div>
      <pre tabindex={0} role="group" aria-label="Lines that load the atlas">{lines}</pre>
      <p class="muted">Use the names of your own sprites and animations.</p>
    </section>
  );
}

function WhereProjectGoes() {
  const folder = folderOf(project.value?.path ?? "");
  const [input = "."] = listOf(atlasKeys.value.inputs);
  if (folder !== "") return <>in <code class="name">{folder}</code></>;
  return input === "." ? <>beside your art</> : <>beside <code class="name">{input}</code></>;
}

function closeAndSave(): void {
  closeDialog();
  void saveIntoFolder();
}

export function ExportDialog() {
  const result = packed.value;
  if (!result) return null;
  const isOutdated = isPacking.value || hasFailed.value || pendingChanges.value > 0;
  const saveLabel = link.value ? `Save into ${link.value.folder.handle.name}` : "Save into a folder";
  return (
    <Dialog title="Export" onClose={closeDialog}>
      <section>
        <h3>The atlas</h3>
        <FileList files={result.atlas.files} />
        <div class="actions">
          <Button kind="primary" icon="download" label="Download the atlas" disabled={isOutdated}
            onClick={() => downloadAtlas(result)} />
          {canOpenFolders() && (
            <Button icon="folder" label={saveLabel} disabled={isOutdated} onClick={closeAndSave} />
          )}
        </div>
      </section>
      <Loader atlas={result.atlas} />
      <section>
        <h3>The project</h3>
        <p class="muted">
          Keep <code>inlay.toml</code> <WhereProjectGoes />. There, <code>inlay build</code> makes the same files.
        </p>
        <div class="actions">
          <Button icon="download" label="Download inlay.toml" disabled={isOutdated} onClick={downloadProject} />
          <Button icon="download" label="Download with the art" disabled={isOutdated}
            onClick={downloadProjectWithArt} />
        </div>
      </section>
    </Dialog>
  );
}
