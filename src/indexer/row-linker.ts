// Links files and makes their rows. It is the same on a worker and on the main thread, which differ only in `Inputs`.
import { ByteReader } from "../graph/bytes.ts";
import type { LanguageName } from "../languages/registry.ts";
import { type End, linkFile } from "../link/link.ts";
import { type SourceFile, type Sources, Workspace } from "../link/workspace.ts";
import { DamagedCache } from "../store/damage.ts";
import { type PackedLinks, packLinks } from "../store/links.ts";
import { type StoredCode, unpackFacts } from "../store/parses.ts";
import { type PackedRelations, packRelations } from "../store/relations.ts";
import { Recent } from "./recent.ts";

/** Bounds on what is held in memory, however large the repository: bytes of packed facts, and paths. */
const MAX_FACT_BYTES = 12_000_000;
const MAX_PROVIDERS = 200_000;

export interface Inputs extends Omit<Sources, "file" | "isResource"> {
  /** The number of each resource's node. */
  resources: ReadonlyMap<string, number>;
  code(path: string): StoredCode | undefined;
}

/** All that linking a file gives, ready to be stored or sent between threads. */
export interface LinkRows {
  file: number;
  links: PackedLinks;
  /** A resource has none. */
  relations: PackedRelations | undefined;
  routing: string | undefined;
}

interface Loaded extends SourceFile {
  language: LanguageName;
  /** The numbers of the file's node and then of its definitions'. */
  numbers: number[];
  bytes: number;
}

function load({ language, facts, nodes }: StoredCode): Loaded {
  const numbers: number[] = [];
  for (const reader = new ByteReader(nodes ?? new Uint8Array()); !reader.done; ) numbers.push(reader.number());
  return { language, facts: unpackFacts(facts), numbers, bytes: facts.length };
}

export class RowLinker {
  readonly workspace: Workspace;
  private readonly inputs: Inputs;
  private readonly files = new Recent<string, Loaded | undefined>(MAX_FACT_BYTES, (file) => 200 + (file?.bytes ?? 0));

  constructor(inputs: Inputs) {
    const providers = new Recent<string, readonly string[]>(MAX_PROVIDERS, (found) => found.length + 1);
    this.inputs = inputs;
    this.workspace = new Workspace({
      ...inputs,
      file: (path) => this.file(path),
      isResource: (path) => inputs.resources.has(path),
      providers: (key) => providers.get(key, () => inputs.providers(key)),
    });
  }

  link(path: string): LinkRows {
    const linked = linkFile(this.workspace, path);
    const numberAt = (index: number): number => this.numberOf({ path, index });
    const file = numberAt(-1);
    // The share of resolved calls is a measure of source alone.
    const isSource = !this.inputs.resources.has(path);
    const links = packLinks(file, {
      edges: linked.edges.map(({ from, to, kind, basis, sites }) => {
        const files: [number, number] = [this.numberOf(from, true), this.numberOf(to, true)];
        return { source: this.numberOf(from), target: this.numberOf(to), kind, basis, sites, files };
      }),
      unresolved: linked.unresolved.map(({ from, name, line, call }) => {
        return { source: numberAt(from), name, line, call: call && isSource };
      }),
      resolvedCalls: isSource ? linked.resolvedCalls : 0,
      lookups: linked.lookups,
    });
    const untraced = linked.untraced.map(({ from, name, line, types }) => ({
      name,
      line,
      types,
      source: numberAt(from),
    }));
    const relations = isSource ? packRelations(linked.relations, untraced) : undefined;
    return { file, links, relations, routing: linked.routing && JSON.stringify(linked.routing) };
  }

  private file(path: string): Loaded | undefined {
    return this.files.get(path, () => {
      const code = this.inputs.code(path);
      return code && load(code);
    });
  }

  private numberOf({ path, index = -1 }: End, ofFile = false): number {
    const n = this.inputs.resources.get(path) ?? this.file(path)?.numbers[ofFile ? 0 : index + 1];
    if (n === undefined) throw new DamagedCache(`${path} lacks a node`);
    return n;
  }
}
