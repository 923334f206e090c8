import { DOC_BITS, IN_DOC, IN_FEATURES, IN_NAME, IN_TEXT, type Term } from "../words/terms.ts";
import type { Corpus } from "./corpus.ts";
import type { Layout, Lengths } from "./layout.ts";

/**
 * Where a term is looked for. `group` is the whole of a top-level definition and `file` the whole of a file: they, and
 * `path`, are scored on the document that opens them.
 */
export type Field = "text" | "name" | "features" | "doc" | "group" | "file" | "path";

const SATURATION = 1.5;
const FILE_SATURATION = 3;
const LENGTH_EFFECT = 0.85;
/** A report uses the words of the docs of the public function, and the fault more often lies below it. */
const DOC_DISCOUNT = 0.6;

/** The documents that hold a term in one field, in order, each with a count that `weigh` turns into a score. */
export class Hits {
  readonly documents: number[] = [];
  readonly scores: number[] = [];

  count(document: number, times: number): void {
    const { documents, scores } = this;
    const last = documents.length - 1;
    if (last >= 0 && documents[last] === document) scores[last] = (scores[last] ?? 0) + times;
    else {
      documents.push(document);
      scores.push(times);
    }
  }

  /** The inverse document frequency among `total` documents. */
  rarity({ tenths }: Layout, total: number): number {
    let sum = 0;
    for (const document of this.documents) sum += tenths[document] ?? 0;
    return Math.log(1 + (total - sum / 10 + 0.5) / (sum / 10 + 0.5));
  }

  /** Turns counts into BM25 scores. */
  weigh(rarity: number, lengths?: Lengths, saturation = SATURATION): void {
    const { documents, scores } = this;
    for (let index = 0; index < documents.length; index++) {
      const count = scores[index] ?? 0;
      const length = lengths ? (lengths.of[documents[index] ?? 0] ?? 0) / lengths.mean : 1;
      const damping = saturation * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length);
      scores[index] = (rarity * count * (saturation + 1)) / (count + damping);
    }
  }

  has(document: number): boolean {
    let low = 0;
    let high = this.documents.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.documents[middle] ?? 0) < document) low = middle + 1;
      else high = middle;
    }
    return this.documents[low] === document;
  }
}

export interface TermHits extends Record<Field, Hits> {
  rarity: number;
}

/** Visits each document that holds a term once, in order. */
function eachInOrder(
  { documents, postings, store }: Corpus,
  term: Term,
  visit: (document: number, counts: number) => void,
): void {
  const merged = store.memo("counts", () => new Uint32Array(documents.count));
  const holders: number[] = [];
  postings.each(term, documents, (document, counts) => {
    if (merged[document] === 0) holders.push(document);
    merged[document] = (merged[document] ?? 0) | counts;
  });
  for (const document of new Uint32Array(holders).sort()) {
    visit(document, merged[document] ?? 0);
    merged[document] = 0;
  }
}

/** A term's BM25 score for each document and field. */
export function readHits(corpus: Corpus, term: Term): TermHits {
  const { layout } = corpus;
  const [text, name, features, doc] = [new Hits(), new Hits(), new Hits(), new Hits()];
  const [group, file, path] = [new Hits(), new Hits(), new Hits()];
  eachInOrder(corpus, term, (document, counts) => {
    const start = layout.fileOf[document] ?? 0;
    if (counts & IN_NAME) (document === start ? path : name).count(document, 1);
    if (counts & IN_FEATURES) features.count(document, 1);
    const inDoc = (counts & DOC_BITS) / IN_DOC;
    if (inDoc > 0) doc.count(document, inDoc);
    // In most languages a definition's doc lies above its text.
    const times = Math.max(Math.floor(counts / IN_TEXT), inDoc) - DOC_DISCOUNT * inDoc;
    if (times === 0) return;
    text.count(document, times);
    group.count(layout.groupOf[document] ?? 0, times);
    file.count(start, times);
  });
  const rarity = text.rarity(layout, layout.documentCount);
  const fileRarity = file.rarity(layout, layout.fileCount);
  text.weigh(rarity, layout.textLength);
  group.weigh(rarity, layout.groupLength);
  file.weigh(fileRarity, layout.fileLength, FILE_SATURATION);
  name.weigh((rarity + name.rarity(layout, layout.documentCount)) / 2);
  features.weigh(rarity);
  doc.weigh(rarity);
  path.weigh((fileRarity + path.rarity(layout, layout.fileCount)) / 2);
  return { text, name, features, doc, group, file, path, rarity };
}
