// Learns which words issues use whatever they are about, and writes src/ranking/template-words.json. It reads only the
// cases' texts, never their fixes. A word counts by its mean share of a repository's issues, without the repositories
// that use it most, so that no project's own subject is taken for a template.
import { writeFileSync } from "node:fs";
import { groupBy } from "../../src/graph/collections.ts";
import { isSearchable } from "../../src/words/terms.ts";
import { splitWords, stem } from "../../src/words/words.ts";
import { cloneName, readCases } from "./cases.ts";

const LEAST_CASES = 5;
const LEAST_SHARE = 0.02;
const LEFT_OUT = 0.15;
const CODE = /```[\s\S]*?```|`[^`\n]*`|\w+:\/\/\S+|^(?: {2}|\t|>>>).*$/gm;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npx tsx bench/localization/template-words.ts CASES");
const repositories = [...groupBy(readCases(folder), ({ repo }) => cloneName(repo)).values()]
  .filter((cases) => cases.length >= LEAST_CASES)
  .map((cases) => cases.map(({ text }) => new Set(splitWords(text.replace(CODE, " ")).filter(isSearchable).map(stem))));
const shares = [...new Set(repositories.flat().flatMap((stems) => [...stems]))].map((word): [string, number] => {
  const each = repositories.map((issues) => issues.filter((stems) => stems.has(word)).length / issues.length);
  const usual = each.sort((a, b) => b - a).slice(Math.ceil(each.length * LEFT_OUT));
  return [word, Number((usual.reduce((sum, share) => sum + share, 0) / usual.length).toFixed(2))];
});
const kept = shares.filter(([, share]) => share >= LEAST_SHARE).sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]));
writeFileSync(
  new URL("../../src/ranking/template-words.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(kept), null, 2)}\n`,
);
