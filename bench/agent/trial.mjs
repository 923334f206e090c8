// The only way in which an agent in the trial sees the code. It logs each call, and how much the agent was given to read.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";

const USAGE = `Usage: node trial.mjs RUN TASK ACTION...
  task                    print the question
  grep ARGUMENTS          git grep -n -I ARGUMENTS
  ls [PATTERN...]         git ls-files PATTERN...
  read PATH [FIRST:LAST]  a file or a part of it, with line numbers
  rpgraph ARGUMENTS       in a run that has it; locate takes its text as an argument
  answer PLACE...         each as PATH:NAME, or PATH for a whole file
RUN is a folder with a run.json: {"applications": FOLDER OF CLONES, "rpgraph": PATH OF cli.js, if this run has it}`;
/** As the tools of coding agents cut what they return. */
const MAX_OUTPUT = 30_000;
const MAX_LINE = 500;

function fail(message) {
  console.error(message);
  process.exit(2);
}

const [run, id, action, ...words] = process.argv.slice(2);
if (!action) fail(USAGE);
const settings = JSON.parse(readFileSync(join(run, "run.json"), "utf8"));
const { applications } = JSON.parse(readFileSync(new URL("tasks.json", import.meta.url), "utf8"));
const application = applications.find(({ tasks }) => tasks.some((task) => task.id === id));
if (!application) fail(`There is no task ${id}.`);
const cwd = join(settings.applications, application.name);

function outputOf(command, args, input = "") {
  const { stdout, stderr, error } = spawnSync(command, args, { cwd, input, encoding: "utf8", maxBuffer: 2 ** 28 });
  return error ? error.message : stdout + stderr;
}

function read([path, range = ""]) {
  const [first, last] = range.split(/[:,-]/).map(Number);
  const lines = readFileSync(join(cwd, path), "utf8").trimEnd().split("\n");
  return lines
    .map((line, index) => `${index + 1} ${line}`)
    .slice((first || 1) - 1, last || undefined)
    .join("\n");
}

/** With the code of the best hits, as over MCP. */
function rpgraph([command = "--help", ...args]) {
  if (!settings.rpgraph) fail("This run has no rpgraph.");
  const cli = (rest, input) => outputOf(process.execPath, [settings.rpgraph, command, ...rest], input);
  if (command === "locate") return cli(["--source", ...args.slice(1)], args[0]);
  return cli(command === "search" ? ["--source", ...args] : args);
}

const TOOLS = {
  grep: (args) => outputOf("git", ["grep", "-n", "-I", ...args]),
  ls: (args) => outputOf("git", ["ls-files", ...args]),
  read,
  rpgraph,
};

function use(tool) {
  try {
    const lines = tool(words).trimEnd().split("\n");
    const text = lines.map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line)).join("\n");
    return text.length > MAX_OUTPUT ? `${text.slice(0, MAX_OUTPUT)}\n(cut short)` : text || "(nothing)";
  } catch (error) {
    return error.message;
  }
}

const log = (entry) => appendFileSync(join(run, "log.jsonl"), `${JSON.stringify({ id, action, words, ...entry })}\n`);
if (action === "task") console.log(application.tasks.find((task) => task.id === id).text);
else if (action === "answer") log({});
else if (Object.hasOwn(TOOLS, action)) {
  const output = use(TOOLS[action]);
  log({ characters: output.length });
  console.log(output);
} else fail(USAGE);
