// Prints the seconds that the grammars alone take over a repository's indexed files, with nothing read from the trees.
import { execFileSync } from "node:child_process";
import { LANGUAGES, languageOf, loadExtractor } from "../../src/languages/registry.ts";
import { parserFor } from "../../src/syntax/grammar.ts";
import { readText } from "../../src/workspace/read.ts";
import { CLI } from "./measure.ts";

const root = process.argv[2];
const exported = execFileSync(process.execPath, [CLI, "-C", root, "export"], { encoding: "utf8", maxBuffer: 1 << 29 });
let milliseconds = 0;
for (const line of exported.split("\n").filter((each) => each.includes('"kind":"file"'))) {
  const { path } = JSON.parse(line);
  // A script that is known by its first line is left out.
  if (!languageOf(path)) continue;
  const text = readText(root, path);
  const { pickGrammar, mask } = await loadExtractor(languageOf(path));
  const parser = await parserFor(pickGrammar ? { name: pickGrammar(text) } : LANGUAGES[languageOf(path)].grammar);
  const code = mask?.(text) ?? text;
  const start = performance.now();
  parser.parse(code).delete();
  milliseconds += performance.now() - start;
}
console.log(milliseconds / 1000);
