import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["pages"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // A page's scripts are joined into one, and share their top-level names. tsc checks those of the live pages.
  {
    files: ["assets/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
