import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["site/**"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  // Some of their functions run in the page.
  { files: ["driver/**", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
