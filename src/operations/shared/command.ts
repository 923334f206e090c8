// What the commands have in common: flags, input and the printing of an answer.

import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { decode } from "../../workspace/decode.ts";
import { readNamed } from "../../workspace/input.ts";
import { causeOf } from "../../workspace/read.ts";
import type { GraphFile } from "../graph-file/graph-file.ts";
import type { Operations } from "../operations.ts";
import { clip } from "./format.ts";
import { printJson, printText, warn } from "./terminal.ts";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** The folder that `-C` names, if it was given. */
export function directoryOf(command: Command): string | undefined {
  return command.optsWithGlobals().C;
}

/** Opens the repository that the command is about, and closes it after the work. The front end supplies this. */
export type WithRepository = <T>(command: Command, work: (repository: Operations) => Promise<T>) => Promise<T>;

/** Prints a result as JSON if `--json` was given, or else as text. */
export async function answer(command: Command, result: unknown, text: () => string | Promise<string>): Promise<void> {
  if (command.optsWithGlobals().json) printJson(result);
  else printText(await text());
}

export function addGraphOptions(command: Command): Command {
  return command
    .option("--graph <file|dir>", "work on a graph made elsewhere, not on the repository")
    .option("--authority <host/owner/repo>", "the authority of URI IDs");
}

export async function openGraphFile(path: string, authority: string | undefined): Promise<GraphFile> {
  const graph = await (await import("../graph-file/graph-file.ts")).openGraph(path, { authority });
  graph.warnings.forEach(warn);
  return graph;
}

/** The text of a file that the user named, or of standard input for `-`. */
export async function readInput(file: string): Promise<string> {
  if (file !== "-") {
    const content = readNamed(resolve(file), MAX_INPUT_BYTES);
    if ("bytes" in content) return decode(content.bytes);
    throw new RpgraphError(
      "usage",
      `Cannot read ${clip(file, 200)}: ${causeOf(content)}. Name a file, or pipe the text in.`,
    );
  }
  if (process.stdin.isTTY) warn("Reading standard input. End it with Ctrl-D.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_INPUT_BYTES)
      throw new RpgraphError("usage", "The input is over 64 MiB. Give only the part that matters.");
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}

export function integer(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function positive(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

/** For an option that can be given more than once. */
export function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

export function budgetOption(): Option {
  return new Option("--budget <tokens>", "the most text to print; JSON is never cut").argParser(positive);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
