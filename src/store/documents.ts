import { ByteReader } from "../graph/bytes.ts";

export interface DocumentRow {
  file: number;
  path: string;
  count: number;
  /** Each document's row number in `nodes`. */
  nodes: Uint8Array;
  /** The first block of the file's terms. */
  shapes: Uint8Array;
}

/** Every searchable document, numbered from 0 in the order of paths, so that equal content gives equal numbers. */
export class Documents {
  readonly count: number;
  readonly paths: string[] = [];
  /** Each file's own document, which its definitions follow; then `count`. */
  readonly starts: number[] = [];
  /** From a file's row number to its own document. */
  readonly startOfFile = new Map<number, number>();
  /** The row number in `nodes`. */
  readonly node: Uint32Array;
  /** An index into `paths`. */
  readonly file: Uint32Array;
  /** An index into `DOCUMENT_KINDS`. */
  readonly kind: Uint8Array;
  /** The enclosing document; a file's is itself. */
  readonly parent: Uint32Array;
  readonly lineCount: Uint32Array;
  /** The number of terms in the document's own text. */
  readonly length: Uint32Array;
  private lastNode = 0;
  private byNode: Int32Array | undefined;

  constructor(rows: DocumentRow[]) {
    this.count = rows.reduce((sum, row) => sum + row.count, 0);
    this.node = new Uint32Array(this.count);
    this.file = new Uint32Array(this.count);
    this.kind = new Uint8Array(this.count);
    this.parent = new Uint32Array(this.count);
    this.lineCount = new Uint32Array(this.count);
    this.length = new Uint32Array(this.count);
    let document = 0;
    for (const row of rows) {
      const start = document;
      const nodes = new ByteReader(row.nodes);
      const shapes = new ByteReader(row.shapes);
      for (; document < start + row.count; document++) {
        const node = nodes.number();
        if (node > this.lastNode) this.lastNode = node;
        this.node[document] = node;
        this.file[document] = this.paths.length;
        this.kind[document] = shapes.number();
        this.parent[document] = start + shapes.number();
        this.lineCount[document] = shapes.number();
        this.length[document] = shapes.number();
      }
      this.paths.push(row.path);
      this.starts.push(start);
      this.startOfFile.set(row.file, start);
    }
    this.starts.push(document);
  }

  /** The document of a row of `nodes`, or -1. */
  ofNode(node: number): number {
    if (!this.byNode) {
      const byNode = new Int32Array(this.lastNode + 1).fill(-1);
      for (let document = 0; document < this.count; document++) byNode[this.node[document] ?? 0] = document;
      this.byNode = byNode;
    }
    return this.byNode[node] ?? -1;
  }
}
