// Vite 5 takes what `import.meta.hot.accept` names for a URL, so a virtual module must be named by its URL there.

import { idOf, nameOf } from "./module.js";

const urlStart = "/@id/__x00__";

/** Returns nothing if the code accepts no atlas. */
export function rewriteAccepts(code: string): string | undefined {
  const accepted = /import\.meta\.hot\??\.accept\(\s*(\[[^\]]*\]|(["'`]).*?\2)/g;
  const rewritten = code.replace(accepted, (call) =>
    call.replace(/(["'`])virtual:inlay\/(.*?)\1/g, (_, _quote, name: string) => `"${urlStart}${idOf(name).slice(1)}"`));
  return rewritten === code ? undefined : rewritten;
}

export function resolveAccepted(url: string): string | undefined {
  const id = url.replace(urlStart, "\0");
  return nameOf(id) === undefined ? undefined : id;
}
