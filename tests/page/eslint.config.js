import css from "@eslint/css";
import js from "@eslint/js";
import supported from "./supported.js";

const forbid = (...selectors) => [
  "error",
  ...selectors.map((selector) => ({ selector, message: "Too new for iOS 15.0 or WebView 90" })),
];

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { browsers: { rules: { supported } } },
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's globals
      "browsers/supported": ["error", { safari_ios: 15, webview_android: 90 }],
      "no-restricted-syntax": forbid(
        // Syntax that ES2022 allows.
        "StaticBlock",
        "BinaryExpression > PrivateIdentifier",
        ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
        String.raw`Literal[regex.pattern=/\(\?<[=!]/]`,
        // What types cannot show: a value of type `any`, a bag of properties, an attribute's name.
        "CallExpression > MemberExpression.callee > .property[name=/^(at|showModal)$/]",
        ":matches(Identifier[name=inert], Literal[value=inert])",
      ),
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // Both browsers have all of Baseline 2020. Allow a later feature only if MDN gives it to both.
      "css/use-baseline": [
        "error",
        {
          available: 2020,
          // Where `:focus-visible` is unknown, `:focus` draws the ring.
          allowSelectors: ["is", "where", "focus-visible"],
          allowProperties: [
            "aspect-ratio",
            "color-scheme",
            "outline",
            "inset",
            ...["inset", "margin", "padding"].flatMap((box) => [`${box}-block`, `${box}-inline`]),
            "user-select", // beside its prefixed twin
            "text-wrap", // Without it, lines are only less even.
          ],
        },
      ],
      // That rule reads neither `(width < 20em)` nor the value of a custom property.
      "no-restricted-syntax": forbid(
        "FeatureRange",
        String.raw`Raw[value=/\b(color-mix|light-dark|(ok)?l(ab|ch))\(|\d([dsl]v|cq)[a-z]+\b/]`,
      ),
    },
  },
];
