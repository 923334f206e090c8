// The text that is embedded for a node, and the compact vectors that are stored and compared.
import { splitWords } from "./words.ts";

export interface Describable {
  path: string;
  /** "" for a file. */
  localId: string;
  features: string[];
  doc: string;
}

const MAX_DOC = 200;

/** What is embedded for a node. It is short prose, because that is what the models know, and their time goes by length. */
export function describe({ path, localId, features, doc }: Describable): string {
  const where = splitWords(
    path
      .replace(/\.\w+$/, "")
      .split("/")
      .slice(-2)
      .join(" "),
  ).join(" ");
  const name = splitWords(localId.replace(/#\d+/g, "").split(".").slice(-2).join(" ")).join(" ");
  const summary = doc
    .slice(0, 2 * MAX_DOC)
    .replace(/\s+/g, " ")
    .slice(0, MAX_DOC);
  return `${where}: ${[name, ...features.slice(0, summary && name ? 1 : 4), summary].filter(Boolean).join(". ")}`;
}

/** A vector in a byte for each dimension. Only its direction matters. */
export function quantize(vector: Float32Array): Int8Array {
  const most = vector.reduce((best, value) => Math.max(best, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((127 * value) / most));
}

export function cosine(a: Int8Array, b: Int8Array): number {
  let product = 0;
  let aa = 0;
  let bb = 0;
  for (let index = 0; index < a.length; index++) {
    const x = a[index] ?? 0;
    const y = b[index] ?? 0;
    product += x * y;
    aa += x * x;
    bb += y * y;
  }
  return product / (Math.sqrt(aa * bb) || 1);
}
