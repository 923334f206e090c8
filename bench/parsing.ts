// The share of a project's files that are only partly parsed: npx tsx bench/parsing.ts CLONE [LANGUAGE,...] [--list]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseSource } from "../src/languages/parse.ts";
import { languageOf } from "../src/languages/registry.ts";
import { Unparsable } from "../src/syntax/grammar.ts";
import { listFiles } from "../src/workspace/list.ts";
import { readText } from "../src/workspace/read.ts";
import { loadSettings } from "../src/workspace/settings.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
const [folder, only] = positionals;
if (!folder) throw new Error("usage: parsing.ts CLONE [LANGUAGE,...] [--list]");
const root = resolve(folder);
const { paths } = await listFiles(root, await loadSettings(root));
let [all, partly] = [0, 0];
for (const path of paths) {
  const language = languageOf(path);
  const text = language && (only?.split(",").includes(language) ?? true) ? readText(root, path) : undefined;
  if (text === undefined) continue;
  const broken = await parseSource(language, text).then(
    ({ outline }) => outline.broken,
    (error) => (error instanceof Unparsable ? true : Promise.reject(error)),
  );
  all++;
  if (broken) partly++;
  if (broken && values.list) console.log(path);
}
console.log(`partly parsed: ${((100 * partly) / all).toFixed(1)}% (${partly} of ${all} files)`);
