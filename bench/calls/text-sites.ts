// Prints random call sites of a clone, each with what it was linked to, so that both precision and recall can be labelled.
// Sites are found in the text, without the reader: they are what looks like a call of a name that the repository defines.
// usage: npx tsx bench/calls/text-sites.ts CLONE LANGUAGE [COUNT] [SEED]
import { hash } from "node:crypto";
import { compare, groupBy } from "../../src/graph/collections.ts";
import { readText } from "../../src/workspace/read.ts";
import { linkFolder } from "./graph.ts";

const [root, language, count = "80", seed = "1"] = process.argv.slice(2);
if (!root || !language) throw new Error("usage: text-sites.ts CLONE LANGUAGE [COUNT] [SEED]");

const CALLS = {
  swift: /\w+(?=\()|(?<=\.)[a-z]\w*(?= \{)/g,
  dart: /\w+(?=(<[\w<>, ?]+>)?\()/g,
  scala: /\w+(?=(\[[\w[\], ]+\])?\()|(?<=\.)[a-z]\w*(?= \{|:$)/g,
  lua: /\w+(?=\(| ?["'{])/g,
  shell: /(?<=(^|[;|&(!{]|\b(if|then|else|do|while|run))\s*)[\w:.-]+(?=[\s;)]|$)/g,
};
const COMMENT = /^\s*(\/\/|\/?\*|#|--)/;
const withoutStrings = (line) =>
  language === "shell"
    ? line
    : line.replace(/(["'])(.*?)\1/g, (_, quote, text) => quote + " ".repeat(text.length) + quote);

const { files, linked } = await linkFolder(root, [language]);
const definitions = [...files].flatMap(([path, { outline }]) => outline.entries.map((entry) => ({ path, ...entry })));
const byName = groupBy(
  definitions.filter(({ kind }) => kind !== "variable"),
  ({ name }) => name,
);

const sites = [...files].flatMap(([path, { outline }]) => {
  const declared = new Set(outline.entries.map(({ nameSpan }) => nameSpan?.[0]));
  let offset = 0;
  return readText(root, path)
    .split("\n")
    .flatMap((text, index) => {
      const matches = COMMENT.test(text) ? [] : [...withoutStrings(text).matchAll(CALLS[language])];
      const calls = matches.filter((match) => byName.has(match[0]) && !declared.has(offset + match.index));
      offset += text.length + 1;
      return calls.map(({ 0: name, index: column }) => {
        return { path, line: index + 1, name, text, key: hash("sha256", `${seed} ${path} ${index} ${column}`) };
      });
    });
});

const broken = [...files.values()].filter(({ outline }) => outline.broken).length;
console.log(`${files.size} files, ${broken} partly parsed, ${sites.length} sites`);
const idOf = ({ path, localId }) => `${path.split("/").at(-1)}:${localId}`;
/** A call may name the class, and lead to its constructor or its `apply`. */
const namesOf = ({ localId = "" }) =>
  localId
    .replace(/#\d+|\$/g, "")
    .split(".")
    .slice(-2);
const sample = sites.sort((a, b) => compare(a.key, b.key)).slice(0, Number(count));
for (const [index, { path, line, name, text }] of sample.entries()) {
  const targets = linked
    .get(path)
    .edges.filter(({ kind, sites }) => kind === "invokes" && sites.includes(line))
    .filter(({ to }) => namesOf(to).includes(name));
  const namesakes = byName.get(name);
  const result =
    targets.length > 0
      ? `-> ${targets.map(({ to }) => idOf(to)).join(" ")} (of ${namesakes.length})`
      : `NONE (${namesakes.slice(0, 2).map(idOf).join(" ")}, of ${namesakes.length})`;
  console.log(`${index + 1}. ${path}:${line} [${name}] ${text.trim().slice(0, 120)}  ${result}`);
}
