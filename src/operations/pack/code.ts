// The code channel's three sections: the list of files, their contents and the graph.
//
//   list      JSON: the canonical version, a digest of the restored files, and each file's path, stored length, language
//             and encoding
//   contents  each stream in UTF-8, every token after one of U+001C to U+001F: glued, spaced, a mark, never to be spaced.
//             Or a whole file
//   graph     the lines of `rpgraph export`
import { createHash, createHmac } from "node:crypto";
import { z } from "zod";
import { LANGUAGE_NAMES, LANGUAGES, type LanguageName } from "../../languages/registry.ts";
import { encode } from "../../workspace/exact-text.ts";
import { joinLayout } from "./layout.ts";
import { LINK_BYTES, readLayouts, readNotes } from "./ledger.ts";
import { render, type Style } from "./render.ts";
import {
  MAX_BYTES,
  MAX_FILE_BYTES,
  malformed,
  Reader,
  readJson,
  readSection,
  textOf,
  tooLarge,
  writeSection,
} from "./sections.ts";
import { parseStream } from "./stream.ts";

const CODE_LEVEL = 15;
const GRAPH_LEVEL = 9;
const SIZE = z.int().min(0).max(MAX_FILE_BYTES);

const ENTRY = z.object({
  path: z.string(),
  executable: z.boolean().optional(),
  /** What its content takes in the section. */
  stored: SIZE,
  /** Set if the content is a code stream. Otherwise the content is the file. `size` bounds the text's length. */
  stream: z
    .object({
      language: z.enum(LANGUAGE_NAMES),
      encoding: z.enum(["utf-8", "utf-16le", "utf-16be", "latin1"]),
      bom: z.boolean(),
      size: SIZE,
    })
    .optional(),
});
const MANIFEST = z.object({ canonical: z.int(), digest: z.string().optional(), files: z.array(ENTRY) });

export interface CodeFile extends Omit<z.infer<typeof ENTRY>, "stored"> {
  content: Buffer;
}

export interface CodeChannel {
  /** The version of the rules that made the streams. Reading them needs none. */
  canonical: number;
  /** Of all files as they are to be restored. A pack without notes has none, since it would confirm a guessed comment. */
  digest?: string;
  files: CodeFile[];
}

export interface RestoredFile {
  path: string;
  bytes: Buffer;
  executable?: boolean;
}

export function linkOf(key: Buffer, { path, content }: CodeFile): Buffer {
  return createHmac("sha256", key).update(`${path}\0`).update(content).digest().subarray(0, LINK_BYTES);
}

export function digestOf(files: RestoredFile[]): string {
  const hash = createHash("sha256");
  for (const { path, bytes } of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex");
}

function isOverLimit(files: z.infer<typeof ENTRY>[]): boolean {
  return files.reduce((sum, file) => sum + (file.stream?.size ?? file.stored), 0) > MAX_BYTES;
}

/** `graphBytes` is what the graph takes. */
export function writeCode({ files, ...rest }: CodeChannel, graph: Buffer): { bytes: Buffer; graphBytes: number } {
  const entries = files.map(({ content, ...entry }) => ({ ...entry, stored: content.length }));
  if (isOverLimit(entries) || !MANIFEST.safeParse({ ...rest, files: entries }).success) throw tooLarge();
  const graphSection = writeSection(graph, GRAPH_LEVEL);
  const bytes = Buffer.concat([
    writeSection(JSON.stringify({ ...rest, files: entries }), CODE_LEVEL),
    writeSection(Buffer.concat(files.map((file) => file.content)), CODE_LEVEL),
    graphSection,
  ]);
  return { bytes, graphBytes: graphSection.length };
}

export function readCode(bytes: Buffer): CodeChannel & { graph: Buffer } {
  const reader = new Reader(bytes);
  const { files, ...rest } = readJson(reader, MANIFEST);
  if (isOverLimit(files)) throw malformed("its files are over the size limit");
  const contents = new Reader(readSection(reader));
  const read = files.map(({ stored, ...entry }) => ({ ...entry, content: contents.take(stored) }));
  return { ...rest, files: read, graph: readSection(reader) };
}

export async function loadStyles(files: CodeFile[]): Promise<Map<LanguageName, Style>> {
  const names = new Set(files.flatMap(({ stream }) => stream?.language ?? []));
  return new Map(await Promise.all([...names].map(async (name) => [name, await LANGUAGES[name].tokens()] as const)));
}

/** The files as they were, or, without a ledger, as plain code in the `styles` of their languages. */
export function restoreFiles(
  files: CodeFile[],
  ledger: Buffer | undefined,
  linkKey: Buffer,
  styles?: Map<LanguageName, Style>,
): RestoredFile[] {
  const reader = ledger && new Reader(ledger);
  const contexts = reader ? readNotes(reader) : [];
  const layouts = reader ? readLayouts(reader, contexts) : [];
  const byLink = new Map(contexts.map((context, index) => [context.link.toString("hex"), index]));
  return files.map((file) => {
    const { path, executable, content } = file;
    if (!file.stream) return { path, executable, bytes: content };
    const { language, size, encoding, bom } = file.stream;
    const stream = parseStream(textOf(content));
    if (!ledger)
      return {
        path,
        executable,
        bytes: encode({ text: render(styles?.get(language) ?? {}, stream, size), encoding, bom }),
      };
    const index = byLink.get(linkOf(linkKey, file).toString("hex")) ?? -1;
    const [context, layoutOf] = [contexts[index], layouts[index]];
    if (!context || !layoutOf) throw malformed("its ledger belongs to other code");
    const notes = context.notes.map((note) => note.written);
    const text = joinLayout(stream, context.crlf, notes, layoutOf, size);
    return { path, executable, bytes: encode({ text, encoding, bom }) };
  });
}
