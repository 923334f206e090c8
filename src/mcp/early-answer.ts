// What can be said of a call while the index is not ready: how far it is, and what the text of the files shows.
import { setImmediate } from "node:timers/promises";
import { compare, groupBy } from "../graph/collections.ts";
import type { Progress } from "../indexer/context.ts";
import { languageOf } from "../languages/registry.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, number } from "../operations/shared/format.ts";
import { listFiles } from "../workspace/list.ts";
import { readText } from "../workspace/read.ts";
import { loadSettings } from "../workspace/settings.ts";
import { progressText } from "./progress.ts";

const SCAN_MS = 4000;
const MAX_WORDS = 24;
const MAX_QUESTION = 10_000;
const SHOWN_FILES = 12;
const SHOWN_LINES = 3;
/** These parameters choose how to answer, and say nothing of the subject. */
const SWITCHES = /^(mode|direction|revision|shard|\w+_filter)$/;

export async function earlyAnswer(root: string, input: unknown, progress: Progress): Promise<string> {
  const settings = await loadSettings(root);
  const paths = (await listFiles(root, settings)).paths.filter((path) => languageOf(path, settings.extensions));
  const words = wordsOf(input);
  const known = words.length > 0 ? await textMatches(root, paths, words) : folders(paths);
  const state = `The index is not ready (${progressText(progress)}). Indexing goes on, so call again for the full answer.`;
  return fitting([state, ...known], DEFAULT_BUDGET).join("\n");
}

/** The longest words of the call, which are the likeliest to be names. */
function wordsOf(input: unknown): string[] {
  const texts = Object.entries(input ?? {}).flatMap(([name, value]) => (SWITCHES.test(name) ? [] : value));
  const question = texts.filter((text) => typeof text === "string").join(" ");
  const words = question
    .slice(0, MAX_QUESTION)
    .toLowerCase()
    .match(/[\p{L}\p{N}_]{3,}/gu);
  return [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, MAX_WORDS);
}

function folders(paths: string[]): string[] {
  const groups = groupBy(paths, (path) => path.split("/").slice(0, -1).slice(0, 2).join("/") || ".");
  const rows = [...groups].sort((a, b) => b[1].length - a[1].length || compare(a[0], b[0]));
  return [
    `Until then, these are the folders of the ${counted(paths.length, "source file")}:`,
    ...rows.map(([folder, files]) => `  ${folder}/  ${counted(files.length, "file")}`),
  ];
}

async function textMatches(root: string, paths: string[], words: string[]): Promise<string[]> {
  const wordsIn = (text: string): string[] => {
    const lower = text.toLowerCase();
    return words.filter((word) => lower.includes(word));
  };
  const end = performance.now() + SCAN_MS;
  const found = new Map<string, string[]>();
  for (const path of paths) {
    if (performance.now() > end) break;
    found.set(path, wordsIn(`${path}\n${readText(root, path) ?? ""}`));
    if (found.size % 100 === 0) await setImmediate();
  }
  // A word counts for more the fewer files hold it.
  const holders = groupBy([...found.values()].flat(), (word) => word);
  const weigh = (some: string[]): number =>
    some.reduce((sum, word) => sum + Math.log(1 + found.size / (holders.get(word)?.length ?? 1)), 0);
  const best = <T extends { score: number }>(all: T[], count: number): T[] =>
    all
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, count);

  const scored = [...found].map(([path, some]) => ({ path, score: weigh(some) + weigh(wordsIn(path)) }));
  const rows = best(scored, SHOWN_FILES).flatMap(({ path }) => {
    const lines = (readText(root, path) ?? "").split("\n").map((text, i) => ({ text, i, score: weigh(wordsIn(text)) }));
    return [path, ...best(lines, SHOWN_LINES).map(({ text, i }) => `  ${i + 1}  ${clip(text.trim(), 140)}`)];
  });
  const read = `${number(found.size)} of ${counted(paths.length, "source file")} read`;
  return [`Until then, ${rows.length > 0 ? "these lines hold" : "no file holds"} the call's words (${read}).`, ...rows];
}
