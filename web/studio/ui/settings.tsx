import { optionTable, type OptionInfo } from "inlay-atlas";
import { useState } from "preact/hooks";

import { atlasKeys, atlasTables, ownKeys } from "../model/history.js";
import { labelOf, whyIdle } from "../model/options.js";
import { EditLists } from "./edit_lists.js";
import { Fold } from "./fold.js";
import { OptionField } from "./option_field.js";
import { EngineField, ProjectFields } from "./project_fields.js";

const commonKeys = [
  "output", "image-format", "quality", "compression", "max-size", "padding", "extrude", "scale", "trim", "rotate",
];
/** These are in sight only with a page type that heeds them. */
const pageTypeKeys = ["quality", "compression"];

const fieldsFor = (options: readonly OptionInfo[]) =>
  options.map((option) => <OptionField key={option.key} option={option} />);

function Groups() {
  const inSight = commonKeys.filter((key) => !pageTypeKeys.includes(key) || !whyIdle(key, atlasKeys.value));
  const folded = optionTable.filter(({ key }) => key !== "format" && !inSight.includes(key));
  const groupOf = ({ group }: OptionInfo) => group || "Input";
  return (
    <>
      <div class="fields">
        <ProjectFields />
        <EngineField />
        {fieldsFor(inSight.flatMap((key) => optionTable.filter((option) => option.key === key)))}
      </div>
      {[...new Set(folded.map(groupOf))].map((group) => {
        const options = folded.filter((option) => groupOf(option) === group);
        const set = options.filter(({ key }) => key in ownKeys.value);
        return <Fold key={group} title={group} badge={set.length}>{fieldsFor(options)}</Fold>;
      })}
      <EditLists />
    </>
  );
}

function Matches({ query }: { query: string }) {
  const found = optionTable.filter(({ key, group, help }) =>
    `${key} ${labelOf(key)} ${group} ${help}`.toLowerCase().includes(query));
  return (
    <div class="fields">
      {found.some(({ key }) => key === "format") && <EngineField />}
      {fieldsFor(found.filter(({ key }) => key !== "format"))}
      {found.length === 0 && <p class="field-help">No setting matches.</p>}
    </div>
  );
}

export function Settings() {
  const [typed, setTyped] = useState("");
  const query = typed.trim().toLowerCase();
  return (
    <aside class="settings" aria-label="Settings">
      <div class="settings-search">
        <input type="search" aria-label="Find a setting" placeholder="Find a setting" value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)} />
      </div>
      <fieldset disabled={atlasTables.value.length === 0}>{query ? <Matches query={query} /> : <Groups />}</fieldset>
    </aside>
  );
}
