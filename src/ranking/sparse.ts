/** A value for a few documents; the others have 0. */
export type Sparse = Map<number, number>;

export function raise(values: Sparse, document: number, value: number): void {
  if (value > (values.get(document) ?? 0)) values.set(document, value);
}

export function add(values: Sparse, document: number, value: number): void {
  values.set(document, (values.get(document) ?? 0) + value);
}

/** The documents with the highest positive values, best first. Ties go by document, and so by path. */
export function top(values: Sparse | Float32Array, limit: number, allows?: (document: number) => boolean): number[] {
  let kept: [document: number, value: number][] = [];
  let floor = 0;
  const trim = (): void => {
    kept = kept.sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, limit);
    if (kept.length === limit) floor = kept.at(-1)?.[1] ?? 0;
  };
  const offer = (value: number, document: number): void => {
    if (value <= 0 || value < floor || (allows && !allows(document))) return;
    if (kept.push([document, value]) > 4 * limit) trim();
  };
  if (values instanceof Map) values.forEach(offer);
  else {
    for (let document = 0; document < values.length; document++) {
      const value = values[document] ?? 0;
      if (value > floor) offer(value, document);
    }
  }
  trim();
  return kept.map(([document]) => document);
}
