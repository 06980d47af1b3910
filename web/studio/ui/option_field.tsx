import type { OptionInfo } from "inlay-atlas";

import { atlasKeys, defaults, ownKeys } from "../model/history.js";
import { changeOption, flipped, isOn, refusals } from "../model/option_checks.js";
import { helpOf, isList, labelOf, textOf, valueOf, whyIdle } from "../model/options.js";
import type { Value } from "../model/toml_edit.js";
import { useDraft } from "./use_draft.js";

interface ControlProps {
  option: OptionInfo;
  shared: { "id": string; "disabled": boolean; "aria-describedby": string; "aria-invalid": boolean };
  onChange(value: Value | undefined): void;
}

/** What holds while the atlas's own key is unset. */
function fallbackOf(option: OptionInfo): string {
  return textOf(option, defaults.value[option.key]) || helpOf(option).byDefault.replace(/[:;] .*/, "");
}

function Switch({ option, shared, onChange }: ControlProps) {
  const flip = () => onChange(flipped(option));
  return <input {...shared} type="checkbox" role="switch" checked={isOn(option)} onChange={flip} />;
}

function Choice({ option, shared, onChange }: ControlProps) {
  const fallback = fallbackOf(option);
  const isPlain = option.choices.includes(fallback);
  const choose = (choice: string) => onChange(choice === "" || choice === fallback ? undefined : choice);
  return (
    <select {...shared} value={textOf(option, atlasKeys.value[option.key]) || (isPlain ? fallback : "")}
      onChange={(event) => choose(event.currentTarget.value)}>
      {!isPlain && <option value="">Automatic</option>}
      {option.choices.map((choice) => {
        const reason = refusals.value.get(`${option.key}=${choice}`);
        return <option key={choice} value={choice} disabled={reason !== undefined} title={reason}>{choice}</option>;
      })}
    </select>
  );
}

function Text({ option, shared, onChange }: ControlProps) {
  const text = textOf(option, ownKeys.value[option.key]);
  const [draft, setDraft] = useDraft<string>(text);
  const props = {
    ...shared,
    value: draft ?? text,
    placeholder: fallbackOf(option) || option.valueName.toLowerCase().replaceAll("|", " or "),
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => setDraft(event.currentTarget.value),
    onChange: (event: { currentTarget: { value: string } }) => onChange(valueOf(option, event.currentTarget.value)),
  };
  if (isList(option)) return <textarea {...props} rows={2} />;
  return <input {...props} type="text" autocomplete="off" inputmode={option.type === "number" ? "decimal" : "text"} />;
}

/** Why some of its choices are disabled, each reason once. */
function refusedChoices({ key, choices }: OptionInfo): string[] {
  const byReason = new Map<string, string[]>();
  for (const choice of choices) {
    const reason = refusals.value.get(`${key}=${choice}`);
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), choice]);
  }
  return Array.from(byReason, ([reason, refused]) => `No ${refused.join(", ")}: ${reason}`);
}

export function OptionField({ option }: { option: OptionInfo }) {
  const { key, type, choices } = option;
  const own = ownKeys.value[key];
  const [error, setError] = useDraft<string>(String(own));
  const reason = refusals.value.get(key) ?? (own === undefined ? whyIdle(key, atlasKeys.value) : undefined);
  const id = `option-${key}`;
  const shared = { id, "disabled": reason !== undefined, "aria-describedby": `${id}-help`, "aria-invalid": !!error };
  const Control = type === "boolean" ? Switch : type === "text" && choices.length > 0 ? Choice : Text;
  const isWide = Control === Text && !type.startsWith("number");
  return (
    <div class={`field ${isWide ? "field-wide" : ""} ${own === undefined ? "" : "field-set"}`}>
      <label for={id}>{labelOf(key)}</label>
      <Control option={option} shared={shared} onChange={(value) => void changeOption(key, value).then(setError)} />
      <div id={`${id}-help`} class="field-help">
        {error && <p class="field-error" role="alert">{error}</p>}
        <p class={reason ? "field-reason" : ""}>{reason ?? helpOf(option).text}</p>
        {refusedChoices(option).map((text) => <p class="field-reason">{text}</p>)}
      </div>
    </div>
  );
}
