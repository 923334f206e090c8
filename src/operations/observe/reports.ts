// Reads the reports of coverage tools that say which test ran which line: coverage.py's data file and JSON, and LCOV.
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { z } from "zod";
import { append, groupBy } from "../../graph/collections.ts";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { decode } from "../../workspace/decode.ts";
import { causeOf, unreadable } from "../../workspace/read.ts";

/** What one test ran of one file. Paths and names are as the tool wrote them. */
export interface Coverage {
  /** "" for code that ran outside any test, as on import. */
  test: string;
  path: string;
  lines: number[];
  /** The first lines of the functions that were entered, where the tool counts those apart from lines. */
  entered?: number[];
  /** It ran while the test was being set up. */
  inSetUp?: boolean;
  /** It is from coverage.py. */
  fromContexts?: true;
}

const MAX_TEXT_BYTES = 500 * 1024 * 1024;
const SQLITE = "SQLite format 3\0";
const JSON_REPORT = z.object({
  files: z.record(z.string(), z.object({ contexts: z.record(z.string(), z.array(z.string())).optional() })),
});

export function* readReport(file: string): Generator<Coverage> {
  try {
    const stats = statSync(file);
    if (stats.isFile() && startOf(file) === SQLITE) return yield* readDatabase(file);
    if (stats.isDirectory()) throw new Error("it is a folder, so name the reports in it");
    if (stats.size > MAX_TEXT_BYTES) throw new Error("it is over 500 MiB, so give it in parts");
    const text = decode(readFileSync(file));
    if (/^\s*\{/.test(text)) return yield* readJson(text);
    if (!/^\s*SF:/m.test(text)) throw new Error("it is neither LCOV nor coverage.py's data or JSON report");
    yield* readLcov(text);
  } catch (cause) {
    const why = (cause as NodeJS.ErrnoException).syscall ? causeOf(unreadable(cause)) : messageOf(cause);
    throw new RpgraphError("usage", `Cannot read the coverage in ${file}: ${why}.`, { cause });
  }
}

function startOf(file: string): string {
  const [descriptor, bytes] = [openSync(file, "r"), Buffer.alloc(SQLITE.length)];
  try {
    readSync(descriptor, bytes);
    return bytes.toString("latin1");
  } finally {
    closeSync(descriptor);
  }
}

/** A context is a test's name, after any label of the whole run and before pytest-cov's phase, with bars between. */
function fromContext(context: string, path: string, lines: number[]): Coverage {
  const [, name = context, phase] = /^(.*)\|(setup|run|teardown)$/s.exec(context) ?? [];
  return {
    test: name.replace(/\[.*/s, "").split("|").at(-1) ?? "",
    path,
    lines,
    inSetUp: phase === "setup",
    fromContexts: true,
  };
}

function* readDatabase(file: string): Generator<Coverage> {
  const db = new DatabaseSync(file, { readOnly: true });
  try {
    for (const { path } of db.prepare("SELECT path FROM file").all()) yield { test: "", path, lines: [] };
    const joined = "JOIN file ON file.id = file_id JOIN context ON context.id = context_id";
    for (const { path, context, numbits } of db
      .prepare(`SELECT path, context, numbits FROM line_bits ${joined}`)
      .iterate()) {
      const lines: number[] = [];
      for (let line = 0; line < numbits.length * 8; line++)
        if (numbits[line >> 3] & (1 << (line & 7))) lines.push(line);
      yield fromContext(context, path, lines);
    }
    // With branch coverage there are only jumps between lines. A negative number is the entry or exit of a function.
    const arcs = `SELECT path, context, json_group_array(DISTINCT tono) AS lines FROM arc ${joined}
      WHERE tono > 0 GROUP BY file_id, context_id`;
    for (const { path, context, lines } of db.prepare(arcs).iterate())
      yield fromContext(context, path, JSON.parse(lines));
  } finally {
    db.close();
  }
}

function* readJson(text: string): Generator<Coverage> {
  const report = JSON_REPORT.safeParse(JSON.parse(text)).data;
  if (!report) throw new Error("it is JSON, but no report of coverage.py");
  for (const [path, { contexts = {} }] of Object.entries(report.files)) {
    const lines = new Map<string, number[]>([["", []]]);
    for (const [line, names] of Object.entries(contexts)) for (const name of names) append(lines, name, Number(line));
    for (const [context, some] of lines) yield fromContext(context, path, some);
  }
}

function* readLcov(text: string): Generator<Coverage> {
  let test = "";
  let record: { path: string; fields: [tag: string, values: string[]][] } | undefined;
  for (const [, tag = "", value = ""] of text.matchAll(/^[ \t]*(TN:|SF:|DA:|FN[LA]?:|FNDA:|end_of_record)(.*)/gm)) {
    if (tag === "TN:") test = value.trim();
    else if (tag === "SF:") record = { path: value.trim(), fields: [] };
    else if (tag !== "end_of_record") record?.fields.push([tag, value.trim().split(",")]);
    else if (record) {
      yield { test, path: record.path, ...linesOf(record.fields) };
      record = undefined;
    }
  }
  // A test of which only a part was recorded would be left out of runs that need it.
  if (record) throw new Error(`it ends in the middle of the record for ${record.path}`);
}

function linesOf(fields: [string, string[]][]): Pick<Coverage, "lines" | "entered"> {
  const byTag = groupBy(fields, ([tag]) => tag);
  const all = (tag: string): string[][] => (byTag.get(tag) ?? []).map(([, values]) => values);
  const lines = all("DA:").flatMap(([line, count]) => (Number(count) > 0 ? [Number(line)] : []));
  // A function's line and count are tied by its name, which follows any last line, or in newer reports by its number.
  const starts = new Map<string, number[]>();
  for (const [line, ...name] of all("FN:")) append(starts, name.join().replace(/^\d+,/, ""), Number(line));
  for (const [number, line] of all("FNL:")) append(starts, `${number}`, Number(line));
  const counts = [...all("FNDA:").map(([count, ...name]) => [name.join(), count]), ...all("FNA:")];
  if (counts.length === 0) return { lines };
  return { lines, entered: counts.flatMap(([key = "", count]) => (Number(count) > 0 && starts.get(key)) || []) };
}
