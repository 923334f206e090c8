// Prints random call sites of a clone, each with its edge if it has one, so that both precision and recall can be labelled.
// The sites come from the syntax tree, not from the linker. A call of a name that the repository never defines is left out.
// usage: npx tsx bench/calls/sample-sites.ts CLONE csharp|kotlin [SEED]
import { hash } from "node:crypto";
import { compare } from "../../src/graph/collections.ts";
import { parseSyntax } from "../../src/languages/parse.ts";
import { readText } from "../../src/workspace/read.ts";
import { linkFolder } from "./graph.ts";

const SIZE = 50;
const CALLS = {
  csharp: new Set(["invocation_expression", "object_creation_expression"]),
  kotlin: new Set(["call_expression", "constructor_invocation"]),
};
const [root, language, seed = "1"] = process.argv.slice(2);
if (!CALLS[language]) throw new Error("usage: sample-sites.ts CLONE csharp|kotlin [SEED]");

const { files, linked } = await linkFolder(root, [language, "java"]);
const defined = new Set([...files.values()].flatMap(({ outline }) => outline.entries.map(({ name }) => name)));

/** The last name of a callee, before any type arguments. The call of a call has none. */
function nameIn(node) {
  if (!node || node.type === "identifier") return node;
  if (CALLS[language].has(node.type)) return undefined;
  return nameIn(node.parts.findLast(({ type }) => !type.startsWith("type_argument")));
}

const sites = [];
for (const [path, file] of files) {
  if (file.language !== language) continue;
  for (const call of (await parseSyntax(language, readText(root, path), CALLS[language])).picked) {
    const name = call.parent.type === "annotation" ? undefined : nameIn(call.parts[0]);
    if (!defined.has(name?.text)) continue;
    sites.push({ path, line: name.line, name: name.text, key: hash("sha256", `${seed} ${path} ${name.start}`) });
  }
}

console.log(`${sites.length} sites in ${files.size} files`);
for (const { path, line, name } of sites.sort((a, b) => compare(a.key, b.key)).slice(0, SIZE)) {
  const targets = linked.get(path).edges.flatMap(({ kind, to, sites: lines }) => {
    const entry = files.get(to.path).outline.entries.find(({ localId }) => localId === to.localId);
    return kind === "invokes" && lines.includes(line) && entry?.name === name
      ? `${to.path}:${to.localId}  ${entry.signature}`
      : [];
  });
  const source = readText(root, path).split("\n")[line - 1].trim();
  console.log(`${path}:${line} ${name}\n  ${source}\n  -> ${targets.join("\n  -> ") || "no edge"}`);
}
