import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["src/**/*.ts"] })),
    {
        files: ["src/**/*.ts"],
        languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
        rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
    },
    // Tests run in Node, and hand some of their functions to the page.
    { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    {
        rules: {
            eqeqeq: "error",
            "max-lines": ["error", 400],
            // Text from a link must stay text.
            "no-eval": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
            ],
        },
    },
];
