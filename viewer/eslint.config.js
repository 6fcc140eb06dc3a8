import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      complexity: ["error", 15],
    },
  },
  { files: ["src/main/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to the browser.
  { files: ["src/test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
