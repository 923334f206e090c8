import { at, ensure } from "../graph/collections.ts";
import { DEPENDENCY_KINDS, type DependencyKind } from "../graph/types.ts";
import { knownTo } from "../indexer/detect.ts";
import { Recent } from "../indexer/recent.ts";
import type { Documents } from "../store/documents.ts";
import type { StoredNode } from "../store/nodes.ts";
import type { Postings } from "../store/postings.ts";
import type { Store } from "../store/store.ts";
import { DOCUMENT_KINDS } from "../words/terms.ts";
import { readText } from "../workspace/read.ts";
import { Layout } from "./layout.ts";

export type Way = "out" | "in";

export interface Link {
  document: number;
  kind: DependencyKind;
}

const NEAR = { out: "source", in: "target" };
const FAR = { out: "target", in: "source" };
/** Beyond this, a count of edges tells nothing more. */
const MAX_DEGREE = 100;
/** A name that more definitions share points at none of them. */
const MAX_NAMESAKES = 200;
const MAX_KEPT_LENGTH = 20_000_000;
const keptTexts = new WeakMap<Store, Recent<string, string>>();

/** The index as one query sees it, by document number. It remembers what it has read. */
export class Corpus {
  readonly store: Store;
  readonly postings: Postings;
  readonly documents: Documents;
  readonly layout: Layout;
  private readonly root: string;
  private readonly nodes = new Map<number, StoredNode>();
  private readonly names = new Map<string, number[]>();
  private readonly places = new Map<number, string>();
  private readonly lines = new Map<number, string[]>();
  private readonly texts: Recent<string, string>;

  constructor({ root, store }: { root: string; store: Store }) {
    this.root = root;
    this.store = store;
    this.postings = store.postings;
    this.documents = store.postings.documents();
    this.layout = store.memo("layout", () => {
      const [roles] = store.sql.column<string>("SELECT json_group_array(json_array(path, role)) FROM files");
      return new Layout(this.documents, new Map(JSON.parse(roles ?? "[]")));
    });
    this.texts = keptTexts.get(store) ?? new Recent(MAX_KEPT_LENGTH, (text) => text.length);
    keptTexts.set(store, this.texts);
  }

  node(document: number): StoredNode {
    return ensure(this.nodes, document, () => this.store.nodes.at(at(this.documents.node, document)));
  }

  kind(document: number): StoredNode["kind"] {
    return at(DOCUMENT_KINDS, at(this.documents.kind, document));
  }

  /** A definition's own name; "" for a file. */
  name(document: number): string {
    return this.kind(document) === "file" ? "" : this.node(document).name;
  }

  /** The definitions with exactly this name. */
  named(name: string): number[] {
    return ensure(this.names, name, () => {
      const query = "SELECT json_group_array(n) FROM nodes WHERE name = ? AND kind NOT IN ('file', 'resource')";
      const nodes: number[] = JSON.parse(this.store.sql.column<string>(query, name)[0] ?? "[]");
      const documents = nodes.map((node) => this.documents.ofNode(node)).sort((a, b) => a - b);
      if (documents.length <= MAX_NAMESAKES) return documents;
      const own = documents.filter((document) => this.layout.roleOf(document) === "source");
      return own.length <= MAX_NAMESAKES ? own : [];
    });
  }

  /** A document's neighbours, or none if it has more than `limit`. */
  links(document: number, way: Way, limit: number): Link[] {
    const query = `SELECT json_group_array(json_array(far, kind)) FROM (
      SELECT DISTINCT ${FAR[way]} AS far, kind FROM edges WHERE ${NEAR[way]} = ? AND far > 0
        AND far NOT IN (SELECT n FROM resources) LIMIT ?)`;
    const [json] = this.store.sql.column<string>(query, at(this.documents.node, document), limit + 1);
    const rows: [node: number, kind: number][] = JSON.parse(json ?? "[]");
    if (rows.length > limit) return [];
    return rows
      .sort((a, b) => a[1] - b[1])
      .map(([node, kind]) => ({ document: this.documents.ofNode(node), kind: at(DEPENDENCY_KINDS, kind) }));
  }

  degree(document: number, way: Way): number {
    const query = `SELECT count(*) FROM (SELECT 1 FROM edges WHERE ${NEAR[way]} = ? LIMIT ${MAX_DEGREE})`;
    return this.store.sql.column<number>(query, at(this.documents.node, document))[0] ?? 0;
  }

  /** The subcategory of a file. */
  place(file: number): string {
    return ensure(this.places, file, () => this.store.hierarchy.placeOf(this.node(file).id) ?? "");
  }

  /** A file's text. A server keeps what it has read lately, for as long as the file keeps its stamp. */
  text(file: number): string {
    const path = this.layout.pathOf(file);
    const read = (): string => readText(this.root, path) ?? "";
    const stamp = knownTo(this.store).stamps.get(path);
    return stamp ? this.texts.get(`${stamp} ${path}`, read) : read();
  }

  /** For each line of a file, the innermost document around it. */
  ownersOfLines(file: number): Uint32Array {
    const query = `SELECT json_group_array(json_array(n, first, last) ORDER BY first, last DESC, localId)
      FROM nodes WHERE file = ?`;
    const [json] = this.store.sql.column<string>(query, at(this.documents.node, file));
    const owners = new Uint32Array(at(this.documents.lineCount, file) + 1).fill(file);
    for (const [node, first, last] of JSON.parse(json ?? "[]") as [number, number, number][]) {
      owners.fill(this.documents.ofNode(node), first, last + 1);
    }
    return owners;
  }

  /** The first lines of a document, up to its first child if it is a class or a file. */
  ownText(document: number, maxLines: number): string {
    const file = at(this.layout.fileOf, document);
    const lines = ensure(this.lines, file, () => this.text(file).split("\n"));
    const [first, last] = this.node(document).lines;
    const holds = /class|file/.test(this.kind(document)) && this.documents.parent[document + 1] === document;
    const end = holds ? Math.max(first, this.node(document + 1).lines[0] - 1) : last;
    return lines.slice(first - 1, Math.min(end, first + maxLines)).join("\n");
  }
}
