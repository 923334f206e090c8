// `notes` on a repository. Nothing is stored for it: a file is split when it is asked about.
import { RpgraphError } from "../../graph/errors.ts";
import { splitId } from "../../graph/ids.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { StoredFile } from "../../store/files.ts";
import { decode } from "../../workspace/decode.ts";
import { graphPath } from "../../workspace/paths.ts";
import { resolveId } from "../shared/resolve.ts";
import { readIndexed } from "./indexed.ts";
import {
  type DocResult,
  docResult,
  type FormatResult,
  filesUnder,
  formatResult,
  type LineResult,
  lineResult,
} from "./query.ts";
import { type Split, splitSource } from "./split.ts";

/** Habits show long before this many files. */
const SAMPLE = 150;

function splitIndexed(context: Context, file: StoredFile): Promise<Split> {
  return splitSource(file.language, decode(readIndexed(context, file)));
}

async function fileNamed(context: Context, path: string): Promise<StoredFile> {
  const { files } = context.store;
  const file = files.get(path) ?? files.get(splitId(await resolveId(context, path)).path);
  if (file) return file;
  throw new RpgraphError("usage", `${path} is not a file. Name a source file.`);
}

export async function notesDoc(context: Context, text: string): Promise<DocResult> {
  const id = await resolveId(context, text);
  const node = context.store.nodes.get(id);
  const outline = node && context.store.outline(node.path);
  const entry = outline?.entries.find((each) => each.localId === node?.localId);
  return docResult(id, (entry ?? outline)?.doc ?? "");
}

export async function notesLine(context: Context, path: string, line: number): Promise<LineResult> {
  const file = await fileNamed(context, path);
  return lineResult({ path: file.path, notes: (await splitIndexed(context, file)).notes }, line);
}

export async function notesFormat(context: Context, path = "."): Promise<FormatResult> {
  const all = context.store.files.all();
  const under = filesUnder(all, graphPath(context.root, path));
  const files = under.length > 0 || path === "." ? under : [await fileNamed(context, path)];
  const step = Math.ceil(files.length / SAMPLE);
  const read: { language: string; habits: number }[] = [];
  for (const [index, file] of files.entries()) {
    if (index % step !== 0 && read.some(({ language }) => language === file.language)) continue;
    read.push({ language: file.language, habits: (await splitIndexed(context, file)).habits });
  }
  return formatResult(read, files.length);
}
