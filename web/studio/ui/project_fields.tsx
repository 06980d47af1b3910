// The choices that come before any option: which project, which atlas, which engine.

import { useComputed } from "@preact/signals";
import { optionTable } from "inlay-atlas";

import { fromProject } from "../model/downloads.js";
import { engines } from "../model/engines.js";
import { atlasIndex, atlasKeys, atlasTables, chosenAtlas } from "../model/history.js";
import { switchProject } from "../model/importing.js";
import { changeOption } from "../model/option_checks.js";
import { helpOf } from "../model/options.js";
import { files, origin, projectFiles } from "../model/session.js";

type Item = [value: string, text: string];

interface SelectProps {
  id: string;
  label: string;
  help?: string;
  value: string;
  items: Item[];
  onChange(value: string): void;
}

function Select(props: SelectProps) {
  return (
    <div class="field field-wide">
      <label for={props.id}>{props.label}</label>
      <select id={props.id} value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {props.items.map(([value, text]) => <option key={value} value={value}>{text}</option>)}
      </select>
      {props.help && <p class="field-help">{props.help}</p>}
    </div>
  );
}

export function ProjectFields() {
  const projects = projectFiles.value.map((path): Item => [path, path]);
  const atlases = atlasTables.value.map(({ output }, index): Item => [String(index), String(output ?? index + 1)]);
  return (
    <>
      {projects.length > 1 && (
        <Select id="project" label="Read from" value={origin.value ?? ""} items={projects} onChange={switchProject} />
      )}
      {atlases.length > 1 && (
        <Select id="atlas" label="Atlas" value={String(atlasIndex.value)} items={atlases}
          onChange={(index) => (chosenAtlas.value = Number(index))} />
      )}
    </>
  );
}

const templatePrefix = "template:";
const formatOption = optionTable.find(({ key }) => key === "format");
const formats = Object.entries(engines).map(([format, { title }]): Item => [format, title]);

/** The formats, and the Mustache templates that are among the files. */
export function EngineField() {
  const { format = "json", template } = atlasKeys.value;
  const dropped = useComputed(() =>
    [...files.value.keys()].filter((path) => /\.mustache$/i.test(path)).map(fromProject));
  const paths = new Set([...dropped.value, ...(template === undefined ? [] : [String(template)])]);
  const templates = Array.from(paths, (path): Item => [templatePrefix + path, `Template: ${path}`]);
  const choose = (value: string) =>
    value.startsWith(templatePrefix)
      ? changeOption("template", value.slice(templatePrefix.length))
      : changeOption("format", value);
  return (
    <Select id="option-format" label="Engine" help={formatOption && helpOf(formatOption).text} onChange={choose}
      items={[...formats, ...templates]}
      value={template === undefined ? String(format) : templatePrefix + String(template)} />
  );
}
