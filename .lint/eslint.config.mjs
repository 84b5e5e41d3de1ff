import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Tests hand functions to a browser, so they may name its globals too.
  { files: ["sublang/**/*.js", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["sublang/**/*.js"], languageOptions: { globals: globals.node } },
];
