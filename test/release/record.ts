// Records what a release stores and offers, in fixtures/VERSION:
//   npx tsx test/release/record.ts PATH/TO/RELEASE/dist
// The build needs its type declarations, and its package.json in the folder above.
import { appendFileSync, chmodSync, cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { typeLines, valueLines } from "./library.ts";
import * as sample from "./sample.ts";
import { answerLines, commandLines, routeLines, toolLines } from "./surface.ts";
import { digests, FIXTURES, NOTES_PASSPHRASE, openWorkspace, readJson, writeFiles } from "./workspace.ts";

if (!process.argv[2]) throw new Error("Give the dist folder of a released build.");
const dist = resolve(process.argv[2]);
const target = join(FIXTURES, readJson(dist, "../package.json").version);
if (existsSync(target)) throw new Error(`${target} exists. A release is recorded once.`);
const library = await import(pathToFileURL(join(dist, "index.js")).href);
const asJson = (value) => `${JSON.stringify(value, null, 1)}\n`;

/** A script's answer for one unit. Each differs from the others, so that features on the wrong node would show. */
function answerFor(stage, id) {
  if (stage === "areas") return ["Selling: sell goods", "Samples: show languages"];
  if (stage === "drift") return ["same"];
  const isSample = /^(languages|encodings)/.test(id);
  if (stage === "places") return [isSample ? "Samples/show syntax/open boxes" : "Selling/take orders/sum prices"];
  return [
    `explain ${id
      .toLowerCase()
      .match(/[a-z]+/g)
      .slice(-6)
      .join(" ")}`,
  ];
}

async function liftAll(root) {
  const repository = await library.openRepository(root);
  for (;;) {
    const { stage, units } = await repository.liftNext({ all: true });
    if (units.length === 0) break;
    const lines = units.flatMap(({ id, revision }) => answerFor(stage, id).map((line) => `${revision} ${line}`));
    const { refused } = await repository.liftSubmit(lines.join("\n"));
    if (refused.length > 0) throw new Error(JSON.stringify(refused));
  }
  await repository.close();
}

async function recordStored({ folder, root, run, json }) {
  const keep = (from, to = from) => cpSync(join(folder, from), join(target, to), { recursive: true });

  json(["index", "--save-map"]);
  keep("project/.rpgraph/map.jsonl", "derived-map.jsonl");
  rmSync(join(root, ".rpgraph/map.jsonl"));

  // The log gets a row of growth and one of shrinkage, and the features get the lines of code that has since changed.
  appendFileSync(join(root, "shop/money.py"), "\n\ndef _dropped():\n    return 1\n");
  json(["reach", "--pin", "--reason", "first pin"]);
  await liftAll(root);
  writeFiles(root, { "shop/money.py": sample.FILES["shop/money.py"] });
  json(["reach", "--pin", "--reason", "drop dead code"]);
  await liftAll(root);

  writeFiles(folder, { "export.jsonl": run(["export"]).stdout });
  for (const style of ["compact", "uri"]) {
    writeFiles(folder, { [`export-${style}.jsonl`]: run(["export", "--ids", style]).stdout });
    keep(`export-${style}.jsonl`);
  }
  keep("export.jsonl");
  json(["reach", "--graph", "../export.jsonl", "--config", "../graph-settings.toml", "--pin", "--reason", "first pin"]);
  const { languages, skipped } = json(["status"]);
  const { unreached } = json(["reach"]);
  rmSync(join(root, ".rpgraph/cache"), { recursive: true });
  keep("project");

  writeFiles(root, sample.ARCHIVED_ONLY);
  json(["pack", "-o", "../plain.rpgpack"]);
  json(["pack", "-o", "../sealed.rpgpack"], { RPGRAPH_NOTES_PASSPHRASE: NOTES_PASSPHRASE });
  json(["pack", "-o", "../no-notes.rpgpack", "--no-notes"]);
  json(["plan", "-o", "../blueprint.json", "--keep", "tests"]);
  json(["plan", "shop", "-o", "../blueprint-kept.json", "--keep-rest"]);
  const restored = {};
  for (const name of ["plain.rpgpack", "sealed.rpgpack", "no-notes.rpgpack", "blueprint.json", "blueprint-kept.json"]) {
    const command = name.endsWith(".json") ? ["rebuild", "--skeleton", "--from"] : ["unpack"];
    json([...command, `../${name}`, "-o", `../from-${name}`]);
    restored[name] = digests(join(folder, `from-${name}`));
    keep(name);
  }
  const questions = ["doc round_price", "line shop/money.py:9", "format shop"].map((each) => each.split(" "));
  const notes = questions.map((args) => ({ args, answer: json(["notes", ...args, "--pack", "../sealed.rpgpack"]) }));
  return { languages, skipped, unreached, restored, notes };
}

async function recordOffered(workspace) {
  workspace.startWork();
  return {
    commands: commandLines(workspace),
    values: await valueLines(library, workspace.root),
    types: typeLines(join(dist, "index.d.ts")),
    tools: { calls: sample.TOOL_CALLS, lines: await toolLines(workspace, sample.TOOL_CALLS) },
    routes: { requests: sample.REQUESTS, lines: await routeLines(workspace, sample.REQUESTS) },
    answers: sample.COMMAND_LINES.map((args) => ({ args, lines: answerLines(workspace, args) })),
  };
}

writeFiles(join(target, "project"), sample.FILES);
chmodSync(join(target, "project/main.py"), 0o755);
writeFiles(target, {
  "graph-settings.toml": sample.GRAPH_SETTINGS,
  "model-settings.toml": sample.MODEL_SETTINGS,
  "issue.txt": 'round_price loses a cent\n  File "shop/money.py", line 9, in round_price\n',
  "answers.txt": "aaaaaaaa answer no unit\n",
});
for (const [name, record] of Object.entries({ "stored.json": recordStored, "offered.json": recordOffered })) {
  const workspace = openWorkspace(target, join(dist, "cli.js"));
  try {
    writeFiles(target, { [name]: asJson(await record(workspace)) });
  } finally {
    workspace.remove();
  }
}
