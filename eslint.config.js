import js from "@eslint/js";

// The type checker reports undefined names. The tests' are globals of the pages that they drive.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
