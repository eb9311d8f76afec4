import js from "@eslint/js";
import parser from "@typescript-eslint/parser";
import browserSupport from "./browser-support.js";

const NEWER_SELECTOR = "/:(has|focus-visible|modal|popover-open|user-invalid)\\b/";

export default [
  { files: ["static/js/**"], rules: { ...js.configs.recommended.rules, "no-undef": "off", eqeqeq: "error" } },
  {
    files: ["static/js/**/*.js"],
    languageOptions: { parser, parserOptions: { project: "tsconfig.json" } },
    plugins: { podium: { rules: { "browser-support": browserSupport } } },
    rules: {
      "podium/browser-support": "error",
      "no-restricted-syntax": [
        "error",
        ...[`Literal[value=${NEWER_SELECTOR}]`, `TemplateElement[value.raw=${NEWER_SELECTOR}]`].map((selector) => (
          { selector, message: "The oldest supported browsers throw on this selector." })),
        { selector: "StaticBlock", message: "iOS 15 cannot parse a static block." },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "iOS 15 cannot parse a lookbehind." },
      ],
    },
  },
];
