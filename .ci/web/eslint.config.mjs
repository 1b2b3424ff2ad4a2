import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // A page's scripts share their top-level names. tsc sees them together, and so it is the one
    // to find a name that is not defined.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  {
    // Tests run in Node, and send functions to the browser.
    files: ["**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    // Write's modules use the top-level names of the page's scripts too.
    files: ["shared/site/write/*.mjs"],
    rules: { "no-undef": "off" },
  },
];
