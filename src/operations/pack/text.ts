import { groupBy } from "../../graph/collections.ts";
import { counted, firstFew, number } from "../shared/format.ts";
import type { Habits } from "./habits.ts";
import type { PackResult } from "./pack.ts";
import type { DocResult, FormatResult, LineResult } from "./query.ts";
import type { UnpackResult } from "./unpack.ts";

const SHOWN = 8;

export function docText({ id, blob, text }: DocResult): string {
  return blob ? `${id}  blob ${blob}\n${text}` : `${id} has no docs.`;
}

export function lineText({ path, line, notes }: LineResult): string {
  if (notes.length === 0) return `No comment covers ${path}:${line}.`;
  const blocks = notes.map(
    ({ type, blob, text, lines }) => `${path} [${lines.join("-")}] ${type}  blob ${blob}\n${text}`,
  );
  return blocks.join("\n\n");
}

function habitLines({ indent, quotes, braceStyle, trailingCommas, semicolons, lineEnds }: Habits): string[] {
  const named = { indent, quotes, "brace style": braceStyle, "trailing commas": trailingCommas, semicolons };
  return Object.entries({ ...named, "line ends": lineEnds?.toUpperCase() ?? null })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `  ${name}: ${value === true ? "yes" : value === false ? "no" : value}`);
}

export function formatText({ languages, files, total }: FormatResult): string {
  if (total === 0) return "There are no source files.";
  const lines = languages.flatMap((each) => [`${each.language} (${counted(each.files, "file")})`, ...habitLines(each)]);
  if (files < total) lines.push(`From a sample of ${number(files)} of ${number(total)} files.`);
  return lines.join("\n");
}

function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function some(paths: string[]): string {
  return firstFew(paths, SHOWN) + (paths.length > SHOWN ? " (--json lists all)" : "");
}

export function packText({ file, files, notes, notesPassphrase, bytes, leftOut, unsplit }: PackResult): string {
  const ledger = notes ? `notes ${size(bytes.ledger)}` : "no notes";
  const lines = [
    `Packed ${counted(files, "file")} into ${file}: ${size(bytes.pack)}`,
    `  code ${size(bytes.code)}, ${ledger}, graph ${size(bytes.graph)}`,
  ];
  if (notesPassphrase) lines.push("The notes passphrase opens the notes, and not the code.");
  if (!notes && unsplit.length > 0) {
    lines.push(`Not fully parsed, so they keep their layout and may keep a comment: ${some(unsplit)}`);
  }
  if (leftOut.length > 0) lines.push(`Left out ${counted(leftOut.length, "file")}:`);
  for (const [reason, group] of groupBy(leftOut, (each) => each.reason.replace(/:.*/, ""))) {
    lines.push(`  ${reason}: ${some(group.map(({ path }) => path))}`);
  }
  return lines.join("\n");
}

export function unpackText({ directory, files, notes, graphFiles }: UnpackResult): string {
  const how = notes ? "exactly as they were" : "without their comments and formatting, which the pack leaves out";
  return `Restored ${counted(files, "file")} in ${directory}, ${how}.\nAlso wrote ${graphFiles.join(", ")}.`;
}
