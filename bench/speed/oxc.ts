// Prints the CPU-seconds that one step takes over a clone's TypeScript, in a process of its own, warming up included.
//   npx tsx bench/speed/oxc.ts CLONE tree|all|oxc [OXC_PARSER_ENTRY]
// `tree` is tree-sitter with the tree as objects, `all` is everything that rpgraph reads from a file, and `oxc` is the
// syntax tree of oxc-parser, which must be installed elsewhere.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseFile } from "../../src/indexer/parse-file.ts";
import { parseSyntax } from "../../src/languages/parse.ts";
import { git } from "./measure.ts";

const [clone, step, entry] = process.argv.slice(2);
const files = git(clone, "ls-files", "*.ts")
  .split("\n")
  .map((path) => ({ path, language: "typescript", text: readFileSync(join(clone, path), "utf8") }));
const oxc = step === "oxc" && (await import(resolve(entry)));
const read = {
  tree: ({ language, text }) => parseSyntax(language, text),
  all: parseFile,
  oxc: ({ path, text }) => oxc.parseSync(path, text, { rawTransfer: oxc.rawTransferSupported() }).program,
}[step];

await read(files[0]);
const before = process.cpuUsage();
for (const file of files) await read(file);
const { user, system } = process.cpuUsage(before);
console.log(`${step}: ${((user + system) / 1e6).toFixed(2)} CPU-seconds for ${files.length} files`);
