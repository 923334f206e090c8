// Facts as bytes, which SQLite stores and threads share as they are. Terms and references, which are most of them, are
// variable-length integers. Names and traits are one JSON text, so a new trait needs no change here.
import { ByteReader, ByteWriter } from "../graph/bytes.ts";
import { type Definition, type Facts, REFERENCE_KINDS, type Reference, type TermId } from "../syntax/facts.ts";
import { TermList } from "../syntax/term-list.ts";

type Table = [names: string[], terms: TermId[]];
type Fixed = "name" | "localId" | "kind" | "parent";
/** `prefix` is what the local ID has before the name; failing that, the ID itself in a list. */
type PackedDefinition = [
  name: string,
  prefix: string | [localId: string],
  kind: Definition["kind"],
  parent: number,
  traits: Omit<Definition, Fixed>,
];
type Head = [
  atoms: TermList["atoms"],
  definitions: PackedDefinition[],
  scopes: [key: string, parent: number, opens: TermId[], bindings: Table][],
  symbols: Table,
  rest: Omit<Facts, "terms" | "definitions" | "scopes" | "symbols" | "references">,
];

const packTable = (table: ReadonlyMap<string, TermId>): Table => [[...table.keys()], [...table.values()]];

function unpackTable(table: Table): Map<string, TermId> {
  const { 0: names, 1: terms } = table;
  const map = new Map<string, TermId>();
  for (let index = 0; index < names.length; index++) map.set(names[index] as string, terms[index] as TermId);
  return map;
}

function packDefinition({ name, localId, kind, parent, ...traits }: Definition): PackedDefinition {
  const prefix = localId.slice(0, localId.length - name.length);
  return [name, prefix + name === localId ? prefix : [localId], kind, parent, traits];
}

function unpackDefinition({ 0: name, 1: prefix, 2: kind, 3: parent, 4: traits }: PackedDefinition): Definition {
  return { name, localId: typeof prefix === "string" ? prefix + name : prefix[0], kind, parent, ...traits };
}

export function packFacts({ terms, definitions, scopes, symbols, references, ...rest }: Facts): Uint8Array {
  const head: Head = [
    terms.atoms,
    definitions.map(packDefinition),
    scopes.map(({ key, parent, opens, bindings }) => [key, parent, opens, packTable(bindings)]),
    packTable(symbols),
    rest,
  ];
  const text = Buffer.from(JSON.stringify(head));
  const { words, starts, length } = terms;
  const wordCount = starts[length] as number;
  const out = new ByteWriter(text.length + 2 * wordCount + 7 * references.length + 32);
  out.number(text.length);
  out.copy(text, 0, text.length);
  out.number(length);
  out.number(wordCount);
  for (let id = 0; id < length; id++) out.number((starts[id + 1] as number) - (starts[id] as number));
  for (let index = 0; index < wordCount; index++) out.number(words[index] as number);
  out.number(references.length);
  for (const { kind, from, term, line } of references) {
    out.number((from + 1) * REFERENCE_KINDS.length + REFERENCE_KINDS.indexOf(kind));
    out.number(term);
    out.number(line);
  }
  return out.finish();
}

function unpackTerms(atoms: TermList["atoms"], reader: ByteReader): TermList {
  const length = reader.number();
  const wordCount = reader.number();
  if (length + wordCount > reader.bytes.length - reader.position) throw new RangeError("the terms are cut short");
  const both = new Int32Array(length + 1 + wordCount);
  for (let id = 0; id < length; id++) both[id + 1] = (both[id] as number) + reader.number();
  for (let index = length + 1; index < both.length; index++) both[index] = reader.number();
  return new TermList(atoms, both.subarray(length + 1), both.subarray(0, length + 1), length);
}

function unpackReferences(bytes: Uint8Array): Reference[] {
  const reader = new ByteReader(bytes);
  const references: Reference[] = [];
  for (let left = reader.number(); left > 0 && !reader.done; left--) {
    const both = reader.number();
    const kind = REFERENCE_KINDS[both % REFERENCE_KINDS.length] as Reference["kind"];
    const from = Math.floor(both / REFERENCE_KINDS.length) - 1;
    references.push({ kind, from, term: reader.number(), line: reader.number() });
  }
  return references;
}

/** Only a file's own link reads its references more than once, so one file's are kept. */
let unpacked: { bytes: Uint8Array; references: Reference[] } | undefined;

class UnpackedFacts {
  private readonly packedReferences: Uint8Array;

  constructor(packedReferences: Uint8Array) {
    this.packedReferences = packedReferences;
  }

  get references(): Reference[] {
    const bytes = this.packedReferences;
    if (unpacked?.bytes !== bytes) unpacked = { bytes, references: unpackReferences(bytes) };
    return unpacked.references;
  }
}

/** Throws if the bytes are not packed facts. */
export function decodeFacts(bytes: Uint8Array): Facts {
  const reader = new ByteReader(bytes);
  const start = reader.skipBlock();
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8", start, reader.position);
  const [atoms, definitions, scopes, symbols, rest]: Head = JSON.parse(text);
  const terms = unpackTerms(atoms, reader);
  const tail = bytes.subarray(reader.position);
  // A view would keep all the bytes alive, which costs nothing only where they are shared.
  const facts = new UnpackedFacts(bytes.buffer instanceof SharedArrayBuffer ? tail : new Uint8Array(tail));
  const parts = {
    terms,
    definitions: definitions.map(unpackDefinition),
    scopes: scopes.map(({ 0: key, 1: parent, 2: opens, 3: names }) => ({
      key,
      parent,
      bindings: unpackTable(names),
      opens,
    })),
    symbols: unpackTable(symbols),
  };
  return Object.assign(facts, parts, rest);
}
