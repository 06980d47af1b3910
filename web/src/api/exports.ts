// What the entries for Node and for browsers share.

export { optionTable, ruleOptionTable, version, type Options, type Rule } from "../generated/options.js";
export type * from "../plan.js";
export { formatDiagnostic, InlayError } from "./error.js";
export type * from "./types.js";
