import { canOpenFolders } from "../files/folder.js";
import { openExample, openFolder } from "../model/importing.js";
import { importProblems } from "../model/session.js";
import { Button } from "./button.js";
import { ChooseFiles } from "./choose_files.js";
import { Icon } from "./icon.js";
import { ProblemList } from "./problems.js";

export function Welcome() {
  return (
    <main class="welcome">
      <section class="welcome-card">
        <img src="icon.svg" alt="" width="64" height="64" />
        <h2>Drop your sprites here</h2>
        <p>
          Files, folders or a zip. To go on with a project, drop its <code>inlay.toml</code> or <code>.tps</code> with
          its art.
        </p>
        <div class="actions">
          <ChooseFiles kind="primary" label="Choose files" />
          {canOpenFolders()
            ? <Button icon="folder" label="Open a folder" hint="To watch it, and save into it" onClick={openFolder} />
            : <ChooseFiles kind="plain" label="Open a folder" isFolder />}
        </div>
        <p>No art at hand? <Button kind="link" label="Try the example art" onClick={openExample} /></p>
        <ul class="chips" aria-label="File types">
          {["PNG", "JPEG", "WebP", "GIF", "BMP", "TGA", "Aseprite", "SVG"].map((type) => <li key={type}>{type}</li>)}
        </ul>
      </section>
      {importProblems.value.length > 0 && <ProblemList problems={importProblems.value} />}
      <p class="welcome-promise"><Icon name="lock" /> Packing runs in this browser. No file leaves your machine.</p>
    </main>
  );
}
