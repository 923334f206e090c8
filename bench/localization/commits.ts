// Chooses and scores what `locate` passes on to the files that change with its best hits. The cases are each clone's
// latest commits that changed 2 to 8 production files, with the message as the text. The index is that of the clone as
// it is, and so has seen each change; the history ends before the commit.
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { basename } from "node:path";
import type { Context } from "../../src/indexer/context.ts";
import { Session } from "../../src/indexer/session.ts";
import {
  type Companion,
  companionsOf,
  filesOf,
  type RankedFile,
  TIE_WORTH,
  withCompanions,
} from "../../src/ranking/companions.ts";
import { Corpus } from "../../src/ranking/corpus.ts";
import { gatherEvidence } from "../../src/ranking/evidence.ts";
import { readHistory } from "../../src/ranking/history.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { rankIssue } from "../../src/ranking/rank-issue.ts";

interface Sample {
  changed: string[];
  files: RankedFile[];
  companions: Companion[];
}

type Worths = typeof TIE_WORTH;

const CASES = 40;
const STEPS = [0, 0.1, 0.3, 1];

async function samplesOf(context: Context, clone: string): Promise<Sample[]> {
  const log = ["-C", clone, "log", "-400", "--no-merges", "--no-renames", "--name-only", "--format=%x01%H%x02%B%x02"];
  const commits = execFileSync("git", log, { encoding: "utf8", maxBuffer: 2 ** 28 })
    .split("\x01")
    .slice(1);
  const isSource = (path: string): boolean => context.store.files.get(path)?.role === "source";
  const samples: Sample[] = [];
  for (const [id, text, paths] of commits.map((commit) => commit.split("\x02"))) {
    const changed = paths.split("\n").filter(isSource);
    if (changed.length < 2 || changed.length > 8 || samples.length === CASES) continue;
    const corpus = new Corpus(context);
    const ranked = rankIssue(corpus, gatherEvidence(corpus, readIssue(text), "issue"));
    const companions = companionsOf(corpus, ranked, await readHistory(clone, `${id}^`));
    samples.push({
      changed,
      files: filesOf(corpus, ranked),
      companions: companions.filter(({ path }) => isSource(path)),
    });
  }
  return samples;
}

/** Recall at 5 and Acc@5, in percent. */
function scoreOf(samples: Sample[], worths: Worths): [recall: number, accuracy: number] {
  const recalls = samples.map(({ changed, files, companions }) => {
    const first = withCompanions(files, companions, worths).slice(0, 5);
    return first.filter(({ path }) => changed.includes(path)).length / changed.length;
  });
  const percent = (sum: number): number => (100 * sum) / samples.length;
  return [percent(recalls.reduce((sum, recall) => sum + recall, 0)), percent(recalls.filter(Boolean).length)];
}

const clones = process.argv.slice(2);
if (clones.length < 2) throw new Error("Usage: npx tsx bench/localization/commits.ts CLONE CLONE...");
const all: Sample[][] = [];
for (const clone of clones) {
  const session = new Session(realpathSync(clone), { progress: (): void => undefined, warn: console.error });
  all.push(await session.run((context) => samplesOf(context, clone)));
  await session.close();
}
const grid = Object.keys(TIE_WORTH)
  .reduce((partial, tie) => partial.flatMap((worths) => STEPS.map((step) => ({ ...worths, [tie]: step }))), [{}])
  .map((worths: Worths) => ({ worths, recalls: all.map((samples) => scoreOf(samples, worths)[0]) }));
const bestWithout = (held: number): Worths => {
  const total = ({ recalls }): number => recalls.reduce((sum, recall, index) => sum + (index === held ? 0 : recall), 0);
  return grid.reduce((a, b) => (total(b) > total(a) ? b : a)).worths;
};
console.log(
  "| Repository | Commits | R@5 / Acc@5 without ties | With worths chosen on the others | As committed |\n|---|---|---|---|---|",
);
for (const [index, samples] of all.entries()) {
  const cells = [grid[0].worths, bestWithout(index), TIE_WORTH].map((worths) =>
    scoreOf(samples, worths)
      .map((value) => value.toFixed(1))
      .join(" / "),
  );
  console.log(`| ${basename(clones[index])} | ${samples.length} | ${cells.join(" | ")} |`);
}
console.log(`\nThe best on all of them: ${JSON.stringify(bestWithout(-1))}`);
