// Asks `search` short questions in words that differ from the code's. docs/benchmarks.md has the method.
// It takes each index as it finds it, so it also measures what `lift` or `index --embeddings` adds.
import { parseArgs } from "node:util";
import { openRepository } from "../../src/index.ts";
import set from "./questions.json" with { type: "json" };

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const clones = new Map(positionals.map((word) => [word.split("=")[0], word.slice(word.indexOf("=") + 1)]));
const asked = set.repositories.filter(({ name }) => clones.has(name));
if (asked.length === 0 || asked.length < clones.size) {
  console.error("Usage: npx tsx bench/questions/run.ts NAME=CLONE... [--misses]");
  for (const { name, repo, commit } of set.repositories) console.error(`  ${name}: ${repo} at ${commit}`);
  process.exit(2);
}

function row(name: string, ranks: number[]): string {
  const shares = [1, 5, 10].map((limit) =>
    Math.round((100 * ranks.filter((rank) => rank <= limit).length) / ranks.length),
  );
  return `| ${name} | ${ranks.length} | ${shares.join(" / ")} |`;
}

console.log("| Repository | Questions | In the top 1 / 5 / 10, % |\n|---|---|---|");
const all: number[] = [];
for (const { name, questions } of asked) {
  const repository = await openRepository(clones.get(name));
  const ranks: number[] = [];
  for (const { text, answers } of questions) {
    // This fails if the clone is at another commit and an answer has gone.
    await repository.fetch(answers);
    const { results } = await repository.search(text, { limit: 100 });
    const rank = results.findIndex(({ id }) => answers.includes(id)) + 1 || Infinity;
    if (flags.misses && rank > 10) console.error(`${rank}\t${text}\t${results[0]?.id}`);
    ranks.push(rank);
  }
  await repository.close();
  console.log(row(name, ranks));
  all.push(...ranks);
}
console.log(row("all", all));
