// Holds the pages to iOS 15, which came out in 2021. tsconfig.json does so for the built-in types.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";

// iOS 15 has these, though some other browser of its year did not.
const supported = ["outline", "color-scheme", "paint-order"];
// These only serve wide screens, print and forced colours; a phone that ignores them loses nothing.
const allowAtRules = ["container", "page"];
const allowProperties = [
  ...supported,
  "container-type",
  "print-color-adjust",
  "forced-color-adjust",
  "break-after",
];

export default [
  { ignores: [".venv/", "build/lib/", "tablelog/"] },
  {
    ...compat.configs["flat/recommended"],
    files: ["service/http/static/**/*.js", "build/viewer.js"],
    settings: { lintAllEsApis: true },
  },
  {
    files: ["{replays,service}/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "css/use-baseline": ["error", { available: 2021, allowAtRules, allowProperties }] },
  },
];
