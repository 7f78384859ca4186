import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // No syntax newer than the oldest browsers in docs/page.md can read.
    languageOptions: { ecmaVersion: 2020, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // These are globals of the window, so a local of that name that is missing would go unnoticed.
      "no-restricted-globals": [
        "error",
        "name",
        "length",
        "event",
        "open",
        "close",
        "status",
        "top",
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: [
            "ImportDefaultSpecifier",
            "ImportNamespaceSpecifier",
            "ImportExpression",
            "ExportDefaultDeclaration",
            "ExportAllDeclaration",
            "ExportSpecifier",
            "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
            "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
          ].join(),
          message:
            "linking.py joins only named imports, and exported constants, functions and classes.",
        },
      ],
    },
  },
  {
    files: ["**/service-worker.js"],
    languageOptions: { globals: { ...globals.serviceworker, SITE: "readonly" } },
  },
];
