// Joins Prism and its grammar for each language into one script for the viewer. Prism's files are made to be joined.
import { readFileSync, writeFileSync } from "node:fs";
import components from "prismjs/components.js";
import getLoader from "prismjs/dependencies.js";
import { tsImport } from "tsx/esm/api";

const RESOURCE_FORMATS = [
  "markup",
  "css",
  "markdown",
  "json",
  "yaml",
  "toml",
  "ini",
  "properties",
  "sql",
  "graphql",
  "bash",
];

const { LANGUAGE_NAMES } = await tsImport("../src/languages/registry.ts", import.meta.url);
const wanted = [...LANGUAGE_NAMES, ...RESOURCE_FORMATS].filter((name) => name in components.languages);
const read = (file) => readFileSync(`node_modules/prismjs/${file}`, "utf8");
const parts = ["core", ...getLoader(components, wanted).getIds()].map((id) => read(`components/prism-${id}.min.js`));
// Unless it is told otherwise, Prism looks through the page for code by itself.
const script = `window.Prism={manual:true};(()=>{${parts.join(";\n")}})();`;
writeFileSync("dist/viewer/highlighter.js", `/*! prismjs\n\n${read("LICENSE")}*/\n${script}\n`);
