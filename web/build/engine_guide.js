// What the studio says of each engine, taken from docs/engines.md so that it is written once.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./paths.js";

/** Blocks in these are examples of data, and not lines for a game. */
const dataLanguages = ["json", "text"];

/** @param {string} heading */
const anchorOf = (heading) => heading.toLowerCase().replace(/[^\p{L}\d -]/gu, "").replaceAll(" ", "-");

/** The text under each heading, by its anchor. @param {string} page */
function sectionsOf(page) {
  const sections = page.split(/^##+ /m).slice(1).map((text) => ({ heading: text.slice(0, text.indexOf("\n")), text }));
  return new Map(sections.map((section) => [anchorOf(section.heading), section]));
}

/** The block that follows a section's `inlay pack` command. @param {string} text */
function snippetIn(text = "") {
  const [, output, language, code] = /```sh\n[^`]*? -o (\S+)[^`]*```\s+```(\w+)\n(.*?)\n```/s.exec(text) ?? [];
  return code === undefined || dataLanguages.includes(language) ? undefined : { code, output };
}

/** Each format's row of the table at the top of the page, with the lines of its section. */
export function readEngineGuide() {
  const page = readFileSync(join(root, "docs/engines.md"), "utf8");
  const sections = sectionsOf(page);
  const [header, , ...rows] = (/(^\|.*\n)+/m.exec(page)?.[0] ?? "").trim().split("\n").map((row) => row.split("|"));
  /** @param {string[]} row @param {string} column */
  const cell = (row, column) => row[header.findIndex((name) => name.trim() === column)].trim();

  const engines = rows.flatMap((row) => {
    const [, names = "", anchor = ""] = /\[(.*)\]\(#(.*)\)/.exec(cell(row, "Format")) ?? [];
    const section = sections.get(anchor);
    if (!section) throw new Error(`docs/engines.md has no section for ${cell(row, "Format")}`);
    return names.replaceAll("`", "").split(", ").map((format) => ({
      format,
      title: section.heading,
      trims: cell(row, "Trim") === "on",
      hasPivots: cell(row, "Pivots") !== "",
      hasNineSlices: cell(row, "Nine-slices") !== "",
      loader: snippetIn(section.text),
      meshLoader: snippetIn(sections.get(`meshes-in-${anchor}`)?.text),
    }));
  });
  return Object.fromEntries(engines.map(({ format, ...engine }, index) => {
    const isFirstOfTitle = engines.findIndex(({ title }) => title === engine.title) === index;
    return [format, { ...engine, title: isFirstOfTitle ? engine.title : `${engine.title} (${format})` }];
  }));
}
