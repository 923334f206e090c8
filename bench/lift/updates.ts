// Replays a repository's last commits, and counts the prompt tokens of lifting after each: as an update, and anew.
// A script answers the prompts, so this measures what rpgraph sends and says nothing of any model's answers.
//
//   npx tsx bench/lift/updates.ts CLONE [COMMITS]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, posix, resolve } from "node:path";
import type { ModelOptions } from "../../src/models/options.ts";
import { openRepository, type Repository } from "../../src/repository.ts";
import { splitWords } from "../../src/words/words.ts";

const [source, count = "100"] = process.argv.slice(2);
if (!source) throw new Error("usage: npx tsx bench/lift/updates.ts CLONE [COMMITS]");
const git = (cwd: string, ...args: string[]): string => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
let step = 0;

/** The model `steady` never changes a description. With `drifting`, every edit changes the purpose: the dearest case. */
function answerFor(model: string, system: string, id: string): string[] {
  if (system.includes("functional areas")) return [1, 2, 3, 4, 5].map((n) => `Area ${n}: serve one purpose; serve two`);
  if (system.includes('"drifted"')) return [model === "steady" ? "same" : "drifted"];
  const name =
    splitWords(posix.basename(id).replace(/^.*:|\.\w+$/g, ""))
      .slice(0, 4)
      .join(" ") || "code";
  if (system.includes("Place each"))
    return [`Area ${(name.length % 5) + 1}/serve purpose ${id.length % 4}/serve part ${name.length % 3}`];
  const mark = String.fromCharCode(97 + (step % 26), 97 + (Math.floor(step / 26) % 26));
  return [
    model === "steady" ? `describe ${name}; support its callers` : `${mark}kind ${mark}job; ${mark}other ${mark}task`,
  ];
}

function scriptedServer(): Promise<Server> {
  const server = createServer(async (request, response) => {
    const { model, messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const units = [...String(messages[1].content).matchAll(/^=== (\d+) (.+)$/gm)];
    const lines = units.flatMap(([, key, id = ""]) =>
      answerFor(model, messages[0].content, id).map((line) => `${key} ${line}`),
    );
    // No usage is reported, so rpgraph counts tokens by the same rule as in a dry run.
    response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { content: lines.join("\n") } }] }));
  });
  return new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(server)));
}

const server = await scriptedServer();
const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
const options: ModelOptions = { provider: "openai", baseUrl, apiKey: "none", context: 64_000, maxTokens: Infinity };
const scratch = mkdtempSync(join(tmpdir(), "rpgraph-lift-"));
const commits = git(source, "rev-list", "--first-parent", `--max-count=${Number(count) + 1}`, "HEAD")
  .split("\n")
  .reverse();
const clones = new Map<string, Repository>();
const rows: Record<string, number>[] = [];
try {
  for (const model of ["anew", "steady", "drifting"]) {
    git(scratch, "clone", "--quiet", "--shared", resolve(source), model);
    clones.set(model, await openRepository(join(scratch, model)));
  }
  for (const commit of commits) {
    const row: Record<string, number> = {};
    for (const [model, repository] of clones) {
      git(repository.root, "checkout", "--quiet", "--force", "--detach", commit);
      const { usage, failed } = await repository.lift({ ...options, model, dryRun: model === "anew" });
      if (failed.length > 0) throw new Error(`${commit}: ${JSON.stringify(failed[0])}`);
      row[model] = usage.input;
    }
    rows.push(row);
    console.error(step++, commit.slice(0, 10), JSON.stringify(row));
  }
} finally {
  for (const repository of clones.values()) await repository.close();
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}

const [first, ...later] = rows;
console.log(`${later.length} commits up to ${commits.at(-1)}`);
console.log(
  `First lift: ${first?.steady} prompt tokens sent, ${first?.anew} by the dry run that stands for lifting anew`,
);
for (const [title, some] of [
  ["all commits", later],
  ["commits that sent anything", later.filter((row) => row.steady)],
] as const) {
  const sum = (key: string): number => some.reduce((total, row) => total + (row[key] ?? 0), 0);
  const saving = (key: string): string =>
    `${key} ${sum(key)} (${(100 * (1 - sum(key) / sum("anew"))).toFixed(2)}% less)`;
  console.log(`${title} (${some.length}): anew ${sum("anew")}, ${saving("steady")}, ${saving("drifting")}`);
}
