import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["web/src/generated"] },
  js.configs.recommended,
  // The type checker reports undefined names. The tests' are globals of the pages that they drive.
  { rules: { "no-undef": "off" } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts", "**/*.cts", "**/*.tsx"] })),
  { files: ["**/*.cts"], rules: { "@typescript-eslint/no-require-imports": ["error", { allowAsImport: true }] } },
];
