import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/", "**/node_modules/", "**/.venv/", "static/dist/", "bench/bin/", ".ci/tools/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      // One effect to a statement, and none inside a condition.
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-cond-assign": ["error", "always"],
      "no-return-assign": ["error", "always"],
      "no-multi-assign": "error",
      "no-unused-expressions": "error",
      "no-nested-ternary": "error",
      "no-void": "error",
      "one-var": ["error", "never"],
      "no-restricted-syntax": [
        "error",
        {
          selector: ":not(ExpressionStatement, ForStatement) > :matches(AssignmentExpression, UpdateExpression)",
          message: "Give this change a statement of its own.",
        },
        {
          selector:
            "CallExpression:matches([callee.name=/^(on|addEventListener|setTimeout|setInterval)$/], [callee.property.name=addEventListener]) > ArrowFunctionExpression > LogicalExpression.body",
          message: "Write an if statement.",
        },
      ],
    },
  },
  {
    files: ["*.config.js", "**/*.mjs", "**/*.test.js", "bench/**/*.js", "examples/tutorial/*.js"],
    languageOptions: { globals: globals.node },
  },
];
