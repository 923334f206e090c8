// Turns source files into the plaintexts of the two channels.
import { CANONICAL_VERSION } from "../../languages/canonical.ts";
import { LANGUAGES, type LanguageName } from "../../languages/registry.ts";
import type { Outline } from "../../syntax/outline.ts";
import { MARK } from "../../syntax/tokens/buffer.ts";
import { type ExactText, encode, exactText } from "../../workspace/exact-text.ts";
import { type CodeChannel, type CodeFile, digestOf, linkOf, type RestoredFile, restoreFiles } from "./code.ts";
import { joinLayout, splitLayout } from "./layout.ts";
import { type Layouts, LayoutTable, type LedgerFile, writeLedger } from "./ledger.ts";
import { docsOf } from "./notes.ts";
import { render } from "./render.ts";
import { type Split, splitSource } from "./split.ts";
import { formatStream, RESERVED } from "./stream.ts";

export interface Source extends RestoredFile {
  language: LanguageName;
  outline: Pick<Outline, "doc" | "entries">;
}

const NO_LAYOUTS: Layouts = { constructs: new Uint32Array(), layouts: new Uint32Array() };

function asStream({ path, executable, language }: Source, decoded: ExactText, split: Split, size: number): CodeFile {
  const stream = { language, encoding: decoded.encoding, bom: decoded.bom, size };
  return { path, executable, stream, content: Buffer.from(formatStream(split.stream)) };
}

const asBytes = ({ path, executable }: RestoredFile, content: Buffer): CodeFile => ({ path, executable, content });

/** The source with its own layout, less its notes. */
function withoutNotes(text: string, { stream, located }: Split): string {
  // A token without text in the source stands in for the note at its place.
  const standIns = new Map<number, string>();
  for (const [index, token] of stream.texts.entries()) {
    const start = located.starts[index] ?? 0;
    if (start === located.ends[index] && stream.joints[index] !== MARK) standIns.set(start, token);
  }
  let kept = "";
  let from = 0;
  for (const { start, end } of located.notes) {
    const breaks = text.startsWith("/*", start) && text.slice(start, end).includes("\n");
    const directive = /^\s*#/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
    kept += text.slice(from, start) + (standIns.get(start) ?? (breaks && !directive ? "\n" : " "));
    from = end;
  }
  return kept + text.slice(from);
}

/** Collects files. Each is checked as it is added, and one that would not come back right is kept as text. */
export class Encoder {
  /** The files that are not stored as streams. */
  readonly unsplit: string[] = [];
  /** What the notes take in the source. */
  noteBytes = 0;
  private readonly withNotes: boolean;
  private readonly linkKey: Buffer;
  private readonly originals: RestoredFile[] = [];
  private readonly code: CodeFile[] = [];
  private readonly contexts: (LedgerFile & Layouts)[] = [];
  private readonly table = new LayoutTable();

  constructor(withNotes: boolean, linkKey: Buffer) {
    this.withNotes = withNotes;
    this.linkKey = linkKey;
  }

  /** A file that is not source. */
  addPlain(file: RestoredFile): void {
    this.originals.push(file);
    this.code.push(asBytes(file, file.bytes));
  }

  async addSource(source: Source): Promise<void> {
    const decoded = exactText(source.bytes);
    const split = await splitSource(source.language, decoded.text);
    const file = this.withNotes ? this.keep(source, decoded, split) : await this.strip(source, decoded, split);
    if (!file.stream) this.unsplit.push(source.path);
    for (const note of split.notes) this.noteBytes += Buffer.byteLength(note.written);
    this.originals.push({ path: source.path, bytes: source.bytes });
    this.code.push(file);
  }

  finish(): { code: CodeChannel; ledger?: Buffer; textBytes: number } {
    const code: CodeChannel = { canonical: CANONICAL_VERSION, files: this.code };
    if (!this.withNotes) return { code, textBytes: 0 };
    const { bytes, textBytes } = writeLedger(this.contexts, this.table);
    code.digest = digestOf(this.originals);
    // A pack may be the only copy, so it is read back before it is written.
    if (digestOf(restoreFiles(this.code, bytes, this.linkKey)) !== code.digest) {
      throw new Error("the ledger does not restore the files, so no pack was written");
    }
    return { code, ledger: bytes, textBytes };
  }

  private keep(source: Source, decoded: ExactText, split: Split): CodeFile {
    const { text } = decoded;
    const crlf = text.includes("\r\n") && !/\r(?!\n)|(?<!\r)\n/.test(text);
    const constructs: number[] = [];
    const layouts: string[] = [];
    const report = (construct: number, layout: string): void => {
      constructs.push(construct);
      layouts.push(layout);
    };
    const stored = RESERVED.test(text) ? undefined : splitLayout(text, crlf, split.stream, split.located, report);
    let next = 0;
    const joined = stored && joinLayout(split.stream, crlf, stored, () => layouts[next++] ?? "", Infinity);
    const isExact = joined === text;
    const file = isExact ? asStream(source, decoded, split, text.length) : asBytes(source, source.bytes);
    const notes = split.notes.map((note, index) => ({
      ...note,
      written: (isExact && stored?.[index]) || note.written,
    }));
    const numbered = (): Layouts => ({
      constructs: Uint32Array.from(constructs),
      layouts: Uint32Array.from(layouts, (layout) => this.table.numberOf(layout)),
    });
    this.contexts.push({
      path: source.path,
      language: source.language,
      link: linkOf(this.linkKey, file),
      habits: split.habits,
      crlf,
      notes,
      docs: docsOf(source.outline, notes),
      ...(isExact ? numbered() : NO_LAYOUTS),
    });
    return file;
  }

  private async strip(source: Source, decoded: ExactText, split: Split): Promise<CodeFile> {
    const rules = await LANGUAGES[source.language].tokens();
    // Where the parser failed, the stream may not hold all that matters.
    if ((!split.broken || rules.lexical) && !RESERVED.test(decoded.text)) {
      const plain = render(rules, split.stream);
      const again = await splitSource(source.language, plain);
      const isSame = (split.broken || !again.broken) && formatStream(again.stream) === formatStream(split.stream);
      // The size leaves room for a later version to lay the code out more widely.
      if (isSame) return asStream(source, decoded, split, 2 * plain.length + 100);
    }
    return asBytes(source, encode({ ...decoded, text: withoutNotes(decoded.text, split) }));
  }
}
