// The rules and the files that are left out, each of which can be taken back.

import { numeral } from "../../../src/atlas/output/viewer/wording.js";
import { readableGlob } from "../model/globs.js";
import { ownKeys } from "../model/history.js";
import { putBack } from "../model/leaving_out.js";
import { removeRule } from "../model/sprite_rules.js";
import { listOf, tablesOf, type Table } from "../model/toml_edit.js";
import { Button } from "./button.js";
import { Fold } from "./fold.js";

function RuleItem({ rule: { match, ...keys }, index }: { rule: Table; index: number }) {
  const [first = "", ...others] = listOf(match).map(String);
  const subject = readableGlob(first) + (others.length > 0 ? ` and ${numeral(others.length)} more` : "");
  return (
    <li>
      <div>
        <p class="name">{subject}</p>
        {Object.entries(keys).map(([key, value]) => <p class="muted name">{key}: {listOf(value).join(", ")}</p>)}
      </div>
      <Button kind="icon" icon="close" label={`Remove the rule for ${subject}`} onClick={() => removeRule(index)} />
    </li>
  );
}

export function EditLists() {
  const rules = tablesOf(ownKeys.value.rule);
  const excluded = listOf(ownKeys.value.exclude).map(String);
  return (
    <>
      <Fold title="Rules" badge={rules.length}>
        {rules.length === 0 && <p class="field-help">Pick a sprite to give it a pivot or a nine-slice.</p>}
        <ul class="edit-list">{rules.map((rule, index) => <RuleItem rule={rule} index={index} />)}</ul>
      </Fold>
      <Fold title="Left out" badge={excluded.length}>
        {excluded.length === 0 && <p class="field-help">Pick a sprite to leave it out of the atlas.</p>}
        <ul class="edit-list">
          {excluded.map((glob) => (
            <li>
              <p class="name">{readableGlob(glob)}</p>
              <Button kind="icon" icon="undo" label={`Put back ${readableGlob(glob)}`} onClick={() => putBack(glob)} />
            </li>
          ))}
        </ul>
      </Fold>
    </>
  );
}
