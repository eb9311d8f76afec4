// Anything else that the browsers in package.json lack needs a comment that says what they show instead.
const HARMLESS = ["properties.accent-color", "at-rules.page", "selectors.fullscreen", "properties.-webkit-tap-highlight-color"];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "property-no-unknown": true,
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // What the plugin does not look at.
    "declaration-property-value-disallowed-list": { "/^overflow/": ["clip"], "/^(float|clear)$/": ["/^inline-/"], "/^grid/": ["/subgrid/"] },
    "function-disallowed-list": ["color-mix", "light-dark", "color", "/^(ok)?l(ab|ch)$/", "hwb", "round", "mod"],
    "max-nesting-depth": [0, { ignore: ["blockless-at-rules"] }],
    "media-feature-range-notation": "prefix",
  },
};
