// A blind comparison of the derived map and the quick map with a folder tree of the same length.
// Usage: npm run build && npx tsx bench/hierarchy/blind.ts prepare FOLDER KEY.json CLONE...
//        npx tsx bench/hierarchy/blind.ts score FOLDER KEY.json
// Each clone has the `.rpgraph/areas.toml` that `lift --quick` wrote. A judge gets FOLDER, and never the key.
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { groupBy } from "../../src/graph/collections.ts";
import { isApart } from "../../src/hierarchy/places.ts";
import { DEFAULT_BUDGET, tokensOf } from "../../src/operations/shared/format.ts";
import { placesIn, rpgraph } from "./clone.ts";
import { folderTree } from "./folder-tree.ts";

const COMMITS = 6;
const MAX_FILES = 4;
const LAST_LINE_TOKENS = 22;
const QUESTIONS = ["learning", "placing", "overall"] as const;
const CHORE =
  /\b(typos?|lint\w*|format\w*|bump|release|merge|revert|refactor\w*|clean ?up|style|chore|comments?|tests?|docs?|deps)\b/i;

type Side = "A" | "B";
type Key = Record<string, { repository: string; kind: "derived" | "quick"; map: Side }>;
type Verdicts = Record<string, Record<(typeof QUESTIONS)[number], Side | "tie">>;

const INSTRUCTIONS = `# Judging overviews of repositories

Each file \`pair-NN.md\` here shows two overviews, A and B, of one repository, at about the same length. Judge each pair on
its own, as a programmer who is about to join that project. The order of A and B is random. Read nothing outside this folder.

1. **learning**: which teaches you better what the system does, what its parts are and how they relate? A name, grouping or
   description that is wrong or misleading counts against an overview. Neither length nor polish counts for it.
2. **placing**: the pair lists the subjects of real commits. For each, decide from A alone, and then from B alone, which line
   you would open first. Only then read \`changes-NN.md\`, which has the files that the commits changed. Which overview led you
   to them more often and more narrowly?
3. **overall**: which would you rather be given?

Answer "A", "B" or "tie". Write \`verdicts.json\` in this folder, with an entry for every pair:

\`\`\`json
{ "pair-01": { "learning": "A", "placing": "tie", "overall": "A", "why": "One or two sentences." } }
\`\`\`
`;

/** Commits spread evenly over the recent ones that changed a few of the product's files, and are no chores. */
function commitsOf(root: string, product: Set<string>): { subject: string; files: string[] }[] {
  const args = ["log", "-1000", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s"];
  const all = execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 })
    .split("\0")
    .map((commit) => commit.split("\n"))
    .map(([subject = "", ...paths]) => ({ subject, files: paths.filter((path) => product.has(path)) }))
    .filter(({ files }) => files.length > 0 && files.length <= MAX_FILES)
    .filter(({ subject }) => subject.split(" ").length >= 5 && !CHORE.test(subject));
  const step = Math.max(1, Math.floor(all.length / COMMITS));
  return all.filter((_, index) => index % step === 0).slice(0, COMMITS);
}

/** Without the last line, which names the tool. */
function mapOf(root: string, budget: number): string {
  return rpgraph(root, "map", "--budget", String(budget + LAST_LINE_TOKENS))
    .replace(/\n+Open a part with .*\s*$/, "")
    .trimEnd();
}

function withoutAreas<T>(root: string, read: () => T): T {
  const areas = join(root, ".rpgraph", "areas.toml");
  renameSync(areas, `${areas}.aside`);
  try {
    return read();
  } finally {
    renameSync(`${areas}.aside`, areas);
  }
}

function prepare(folder: string, keyFile: string, clones: string[]): void {
  const pairs = clones.flatMap((root) => {
    const places = withoutAreas(root, () => placesIn(root));
    const files = [...places].map(([path, place]) => ({
      path,
      size: statSync(join(root, path)).size,
      isApart: isApart(place),
    }));
    const commits = commitsOf(root, new Set(files.filter((file) => !file.isApart).map(({ path }) => path)));
    // A small repository's tree names every file in less than the usual budget, and the map gets no more room than it.
    const budget = Math.min(DEFAULT_BUDGET - LAST_LINE_TOKENS, tokensOf(folderTree(files, Infinity)));
    const maps = [
      ["derived", withoutAreas(root, () => mapOf(root, budget))],
      ["quick", mapOf(root, budget)],
    ] as const;
    const repository = basename(resolve(root));
    return maps.map(([kind, map]) => ({
      repository,
      kind,
      map,
      tree: folderTree(files, map.length),
      commits,
      order: randomInt(2 ** 32),
    }));
  });
  const key: Key = {};
  mkdirSync(folder, { recursive: true });
  for (const [index, { repository, kind, map, tree, commits }] of pairs.sort((a, b) => a.order - b.order).entries()) {
    const number = String(index + 1).padStart(2, "0");
    const side = randomInt(2) === 0 ? "A" : "B";
    const [a, b] = side === "A" ? [map, tree] : [tree, map];
    const subjects = commits.map(({ subject }, n) => `${n + 1}. ${subject}\n`).join("");
    const changes = commits.map(({ files }, n) => `${n + 1}. ${files.join(", ")}\n`).join("");
    writeFileSync(
      join(folder, `pair-${number}.md`),
      `# ${repository}\n\n## A\n\n~~~\n${a}\n~~~\n\n## B\n\n~~~\n${b}\n~~~\n\n## Commits\n\n${subjects}`,
    );
    writeFileSync(join(folder, `changes-${number}.md`), changes);
    key[`pair-${number}`] = { repository, kind, map: side };
    console.log(`${repository}, ${kind}: ${map.length} characters against ${tree.length}`);
  }
  writeFileSync(join(folder, "JUDGE.md"), INSTRUCTIONS);
  writeFileSync(keyFile, JSON.stringify(key, null, 2));
}

function score(folder: string, keyFile: string): void {
  const key: Key = JSON.parse(readFileSync(keyFile, "utf8"));
  const verdicts: Verdicts = JSON.parse(readFileSync(join(folder, "verdicts.json"), "utf8"));
  console.log("| Map | Question | Map preferred | Tie | Folders preferred |\n|---|---|---|---|---|");
  for (const [kind, pairs] of groupBy(Object.entries(key), ([, pair]) => pair.kind)) {
    for (const question of QUESTIONS) {
      const outcomes = groupBy(pairs, ([name, { map }]) => {
        const verdict = verdicts[name]?.[question];
        if (!verdict || !["A", "B", "tie"].includes(verdict)) throw new Error(`${name} has no verdict on ${question}.`);
        return verdict === "tie" ? verdict : verdict === map ? "map" : "folders";
      });
      const lost = outcomes.get("folders")?.map(([, { repository }]) => repository) ?? [];
      const counts = [outcomes.get("map")?.length ?? 0, outcomes.get("tie")?.length ?? 0, lost.length];
      console.log(`| ${kind} | ${question} | ${counts.join(" | ")}${lost.length > 0 ? ` (${lost.join(", ")})` : ""} |`);
    }
  }
}

const [step, folder, keyFile, ...clones] = process.argv.slice(2);
if (step === "prepare" && folder && keyFile && clones.length > 0) prepare(folder, keyFile, clones);
else if (step === "score" && folder && keyFile) score(folder, keyFile);
else {
  console.error("Usage: npx tsx bench/hierarchy/blind.ts prepare FOLDER KEY.json CLONE... | score FOLDER KEY.json");
  process.exit(2);
}
