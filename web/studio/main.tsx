import { render } from "preact";

import "../../src/atlas/output/viewer/viewer.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/settings.css";
import "./styles/editors.css";
import "./styles/dialogs.css";
import { watchFolder } from "./model/folder_link.js";
import { keepChecking } from "./model/option_checks.js";
import { keepPacking } from "./model/packer.js";
import { restoreAndKeepStoring } from "./model/storage.js";
import { App } from "./ui/app.js";

render(<App />, document.getElementById("studio") as HTMLElement);
keepPacking();
keepChecking();
void restoreAndKeepStoring().then(watchFolder);
