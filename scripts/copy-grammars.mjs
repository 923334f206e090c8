// Copies the grammars into dist/, so that the installed package needs none of the large grammar packages.
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { tsImport } from "tsx/esm/api";

const { fromEach } = await tsImport("../src/languages/registry.ts", import.meta.url);

mkdirSync("dist/grammars", { recursive: true });
for (const grammar of fromEach((language) => language.grammar)) {
  const home = join("node_modules", grammar.package);
  copyFileSync(join(home, grammar.file), `dist/grammars/${grammar.name}.wasm`);
  // A package that bundles other people's grammars carries only its own licence, so theirs are kept here.
  const makers = `licenses/tree-sitter-${grammar.name}.txt`;
  if (existsSync(makers)) copyFileSync(makers, `dist/grammars/tree-sitter-${grammar.name}.LICENSE`);
  for (const licence of readdirSync(home).filter((file) => /^licen[sc]e/i.test(file))) {
    copyFileSync(join(home, licence), `dist/grammars/${grammar.package.split("/").pop()}.LICENSE`);
  }
}
