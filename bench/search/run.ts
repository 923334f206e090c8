// Fits `search` on semble's benchmark and on bench/questions, and scores it with each repository held out in turn.
// docs/benchmarks.md has the method.
import { realpathSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Session } from "../../src/indexer/session.ts";
import { search } from "../../src/operations/search/search.ts";
import { WEIGHTS } from "../../src/ranking/ranking.ts";
import { fitTasks, measure, ndcgAt10, type Sample } from "./fit.ts";
import { copyOf, questionSubjects, type Subject, sembleSubjects } from "./sets.ts";

const USAGE = `Usage: npx tsx bench/search/run.ts SEMBLE CLONES CACHE [--write]
  SEMBLE   a checkout of pmbaumgartner/semble at 49bd6e2
  CLONES   a clone named owner__name for each repository to be scored
  CACHE    a folder for each repository's code and index
  --write  fit on every query, and write behaviour-weights.json and question-weights.json in src/ranking`;

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });
const [semble, clones, cache] = positionals;
if (!cache) {
  console.error(USAGE);
  process.exit(2);
}

const subjects: (Subject & { session: Session; samples: Sample[] })[] = [];
for (const subject of [...sembleSubjects(semble), ...questionSubjects()]) {
  const copy = copyOf(subject, clones, realpathSync(cache));
  if (!copy) continue;
  const session = new Session(copy, { progress: (): void => undefined, warn: console.error });
  const samples = await session.run((context) => subject.queries.map((query) => measure(context, query)));
  if (samples.some(({ candidates }) => candidates.length > 0)) subjects.push({ ...subject, session, samples });
  else {
    console.error(`${subject.name} is left out: rpgraph does not read its language.`);
    await session.close();
  }
}
const fitOn = (some: typeof subjects): ReturnType<typeof fitTasks> => fitTasks(some.flatMap(({ samples }) => samples));

/** `score` is NDCG@10 for files, and 1 for a right function in the top ten. `rank` is that of the first right result. */
const outcomes: { subject: Subject; score: number; rank: number; weak: boolean }[] = [];
for (const subject of subjects) {
  // The whole of `search` is scored, with names, literal text and resources, and so it takes the weights from here.
  Object.assign(WEIGHTS, fitOn(subjects.filter(({ repo }) => repo !== subject.repo)));
  await subject.session.run(async (context) => {
    for (const { text, files, functions } of subject.queries) {
      const { results, weak = false } = await search(context, text, { limit: 10 });
      const rank = results.findIndex(({ id, path }) => functions.includes(id) || files.includes(path)) + 1 || Infinity;
      const score =
        files.length > 0
          ? ndcgAt10(
              results.map(({ path }) => path),
              files,
            )
          : Number(rank <= 10);
      outcomes.push({ subject, score, rank, weak });
    }
  });
  await subject.session.close();
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const within = (some: typeof outcomes, limit: number): number =>
  Math.round(100 * mean(some.map(({ rank }) => Number(rank <= limit))));
console.log(
  "| Set | Repository | Queries | NDCG@10 | semble's | In the top 1 / 5 / 10, % |\n|---|---|---|---|---|---|",
);
for (const set of ["semble", "questions"]) {
  const ofSet = subjects.filter((subject) => subject.set === set);
  for (const group of [...ofSet.map((subject) => [subject]), ofSet]) {
    const own = group.map((subject) => outcomes.filter((outcome) => outcome.subject === subject));
    const ndcg = [own.map((some) => mean(some.map(({ score }) => score))), group.map(({ published }) => published)];
    const cells = ndcg.map((values) => (set === "semble" ? mean(values).toFixed(3) : ""));
    const tops = [1, 5, 10].map((limit) => within(own.flat(), limit)).join(" / ");
    console.log(
      `| ${set} | ${group === ofSet ? "all" : group[0].name} | ${own.flat().length} | ${cells.join(" | ")} | ${tops} |`,
    );
  }
}
for (const weak of [true, false]) {
  const some = outcomes.filter((outcome) => outcome.weak === weak);
  console.log(
    `\n${some.length} answers are ${weak ? "" : "not "}called weak. The first result is right in ${within(some, 1)}%.`,
  );
}
if (flags.write) {
  for (const [task, weights] of Object.entries(fitOn(subjects))) {
    const file = new URL(`../../src/ranking/${task}-weights.json`, import.meta.url);
    writeFileSync(file, `${JSON.stringify(weights, null, 2)}\n`);
  }
}
