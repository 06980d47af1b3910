// Writes web/src/generated/options.ts from the C++ table of options, as the pipeline's module gives it.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { root, staged, version } from "./paths.js";

/** @typedef {import("../src/api/types.js").OptionInfo} OptionInfo */

/** The package's own code cannot ask, as it does not compile without the answer. */
async function readTables() {
  /** @type {typeof import("../wasm/pipeline.js")} */
  const { default: createPipeline } = await import(pathToFileURL(join(staged, "wasm/pipeline.js")).href);
  const code = new WebAssembly.Module(readFileSync(join(staged, "wasm/pipeline.wasm")));
  const module = await createPipeline({
    createHost: () => ({ isWindows: () => false }),
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(code, imports)),
  });
  const request = Buffer.from(JSON.stringify({ method: "describeOptions" }));
  request.copy(new Uint8Array(module.wasmMemory.buffer, module._inlay_reserve(request.length)));
  const size = module._inlay_call();
  /** @type {{value: {job: OptionInfo[], rule: OptionInfo[]}}} */
  const answer = JSON.parse(Buffer.from(module.wasmMemory.buffer, module._inlay_result(), size).toString());
  return answer.value;
}

/** The forms of several numbers, by what the help calls them. @type {Record<string, string>} */
const numberForms = {
  "N|WxH": "number | Size",
  "WxH": "number | Size",
  "WxH|strip": 'number | Size | "strip" | "none"',
  "X,Y": "readonly [x: number, y: number]",
  "L,T,R,B": "boolean | readonly [left: number, top: number, right: number, bottom: number]",
  "X,Y,W,H": "readonly [x: number, y: number, width: number, height: number]",
  "N,...": "number | readonly number[]",
  "SIZE": 'number | `${number}${"K" | "M" | "G"}`',
};

/** @param {OptionInfo} option */
function typeOf({ type, choices, valueName }) {
  const text = choices.length > 0 ? choices.map((choice) => JSON.stringify(choice)).join(" | ") : "string";
  if (type === "boolean" || type === "number") return type;
  if (type === "numbers") return numberForms[valueName] ?? "number | string | readonly number[]";
  return type === "text" || type === "path" ? text : `${text} | readonly (${text})[]`;
}

/** @param {OptionInfo[]} table */
function members(table) {
  return table
    .map((option) => {
      const comment = option.help.replace(/; repeatable$/, "")
        .replace(/ \(([^()]*)\)$/, ". Default: $1").replaceAll("*/", "*\\/");
      return `  /** ${comment}. */\n  ${option.property}${option.key === "match" ? "" : "?"}: ${typeOf(option)};`;
    })
    .join("\n");
}

export async function generateOptions() {
  const { job, rule } = await readTables();
  mkdirSync(join(root, "web/src/generated"), { recursive: true });
  writeFileSync(join(root, "web/src/generated/options.ts"), `// Generated from Inlay's table of options.

import type { OptionInfo } from "../api/types.js";

type Size = readonly [width: number, height: number] | \`\${number}x\${number}\`;

/** Each is a flag of \`inlay pack\`, in camelCase. */
export interface Options {
${members(job)}
  /** Exceptions for some sprites. A later rule wins. */
  rules?: readonly Rule[];
}

export interface Rule {
${members(rule)}
}

export const version: string = ${JSON.stringify(version)};

/** In the order of the command's help. */
export const optionTable: readonly OptionInfo[] = ${JSON.stringify(job)};

export const ruleOptionTable: readonly OptionInfo[] = ${JSON.stringify(rule)};
`);
}
