import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { nearest } from "../../graph/nearest.ts";
import { type ExactText, encode, exactText } from "../../workspace/exact-text.ts";
import { readRegular, readText } from "../../workspace/read.ts";
import { findRoot } from "../../workspace/root.ts";
import { confinedPath, writeAtomically } from "../../workspace/write.ts";
import { CLIENTS, type Client } from "./clients.ts";
import { launchFor, thisInstallation } from "./launch.ts";
import { withNote, withoutNote } from "./note.ts";
import { isRegistered, register, unregister } from "./register.ts";
import { isOwnSkill, withSkill } from "./skill.ts";

export interface SetupOptions {
  /** A folder of the project. By default, the working directory. */
  directory?: string;
  /** Only say what would change. */
  dryRun?: boolean;
  /** Take the server, the note and the skill out again. */
  remove?: boolean;
  /** Also add a note about the tools to the agent's instruction file. */
  note?: boolean;
  /** Also install a skill that says which questions the tools answer better than grep. */
  skill?: boolean;
}

export interface FileChange {
  path: string;
  action: "created" | "updated" | "deleted" | "unchanged";
  /** The lines that go and come, each after `-` or `+`. */
  diff: string[];
}

export interface SetupResult {
  client: string;
  root: string;
  dryRun: boolean;
  changes: FileChange[];
  /** What the user should know or do next. */
  advice: string[];
}

interface Plan {
  change: FileChange;
  file: string;
  bytes: Buffer;
}

/** Registers the MCP server with a client, for one project. Nothing is written unless every file can be edited. */
export async function setupClient(name: string, options: SetupOptions = {}): Promise<SetupResult> {
  const client = clientNamed(name);
  const root = findRoot(options.directory ?? ".", options.directory !== undefined);
  const plans: Plan[] = [];
  const advice: string[] = [];
  const skill = `${client.skills}/rpgraph/SKILL.md`;
  if (options.remove) {
    plans.push(plan(root, client.file, (text) => unregister(text, client)));
    if (readText(root, client.instructions) !== undefined && !isNoteShared(root, client)) {
      const note = plan(root, client.instructions, withoutNote);
      if (note.change.action !== "unchanged") plans.push(note);
    }
    if (isOwnSkill(readText(root, skill) ?? "")) plans.push(plan(root, skill, () => ""));
  } else {
    const { caveat, ...launch } = launchFor(root, client, thisInstallation());
    const entry = { ...(client.typed && { type: "stdio" }), ...launch };
    plans.push(plan(root, client.file, (text) => register(text, client, entry)));
    if (options.note) {
      // A link to another file must not import that file into itself.
      const isLink = confinedPath(root, client.instructions) !== join(root, client.instructions);
      plans.push(plan(root, client.instructions, (text) => withNote(text, isLink ? undefined : client.fallback)));
    }
    if (options.skill) plans.push(plan(root, skill, withSkill));
    if (caveat) advice.push(caveat);
    if (!options.dryRun) advice.push(client.nextStep);
  }
  for (const { change, file, bytes } of options.dryRun ? [] : plans) {
    if (change.action === "deleted") rmSync(file);
    else if (change.action !== "unchanged") writeAtomically(file, bytes);
    // A client would report a skill's folder without its file as broken.
    const folder = dirname(file);
    if (change.path === skill && change.action === "deleted" && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  return { client: name, root, dryRun: options.dryRun ?? false, changes: plans.map(({ change }) => change), advice };
}

function clientNamed(name: string): Client {
  const client = CLIENTS.get(name);
  if (client) return client;
  const near = nearest(name, CLIENTS.keys());
  throw new RpgraphError(
    "usage",
    `${JSON.stringify(name)} is not a client. ${near ? `Did you mean ${near}? ` : ""}The clients are ${[...CLIENTS.keys()].join(", ")}.`,
  );
}

/** Whether another client that is still set up reads the same instructions, perhaps through a link. */
function isNoteShared(root: string, client: Client): boolean {
  const own = confinedPath(root, client.instructions);
  return [...CLIENTS.values()].some(
    (other) =>
      other !== client &&
      isRegistered(readText(root, other.file) ?? "", other) &&
      readText(root, other.instructions) !== undefined &&
      confinedPath(root, other.instructions) === own,
  );
}

function plan(root: string, path: string, edit: (text: string) => string): Plan {
  const file = confinedPath(root, path);
  try {
    const old = readExisting(file);
    const before = old?.text ?? "";
    const text = edit(before);
    const bytes = encode({ encoding: "utf-8", bom: false, ...old, text });
    if (exactText(bytes).text !== text) throw new Error("its encoding cannot hold the new text");
    // Deleting what a link leads to would leave the link broken.
    const emptied = text === "" && file === join(root, path);
    const action = text === before ? "unchanged" : !old ? "created" : emptied ? "deleted" : "updated";
    return { change: { path, action, diff: diffOf(before, text) }, file, bytes };
  } catch (error) {
    throw new RpgraphError(
      "setup_failed",
      `Cannot edit ${path}: ${messageOf(error)}. Nothing was changed. Correct the file and run setup again, or edit it by hand.`,
    );
  }
}

function readExisting(file: string): ExactText | undefined {
  if (!existsSync(file)) return undefined;
  const content = readRegular(file);
  if ("skipped" in content) throw new Error(content.skipped);
  return exactText(content.bytes);
}

/** Only lines that differ, as their neighbours may hold other servers' keys. */
function diffOf(before: string, after: string): string[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const same = (a?: string, b?: string): boolean => a !== undefined && a.replace(/,$/, "") === b?.replace(/,$/, "");
  let head = 0;
  while (same(old[head], fresh[head])) head++;
  while (Math.min(old.length, fresh.length) > head && same(old.at(-1), fresh.at(-1))) {
    old.pop();
    fresh.pop();
  }
  return [...old.slice(head).map((line) => `- ${line}`), ...fresh.slice(head).map((line) => `+ ${line}`)];
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** The result as text. A dry run also shows the lines that would change. */
export function describeSetup({ changes, dryRun, advice }: SetupResult): string {
  const lines = changes.flatMap(({ path, action, diff }) => {
    if (action === "unchanged") return [`${path} needs no change.`];
    return dryRun ? [`${path} would be ${action}:`, ...diff] : [`${path} was ${action}.`];
  });
  return [...lines, ...advice].join("\n");
}
