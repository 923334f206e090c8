import { append, at, ensure } from "../graph/collections.ts";
import { isFiller, saysPurpose } from "../words/vocabulary.ts";
import { splitWords, stem } from "../words/words.ts";
import { fileWords } from "./features.ts";
import { folderOf } from "./ground.ts";
import { addTo, type FileProfile, type Item, massOf, rankOf, type Vector } from "./profile.ts";

/** Each kind of evidence: its share in the similarity of two files, and how many of its strongest entries count. */
const EVIDENCE = {
  words: { share: 0.25, keep: 30 },
  names: { share: 0.1, keep: 8 },
  links: { share: 0.4, keep: 24 },
  folders: { share: 0.25, keep: 6 },
};

type Counts = Map<string, number>;

function wordCounts(text: string): Counts {
  const words: Counts = new Map();
  for (const word of text.split(" ")) addTo(words, word, 1);
  const stems: Counts = new Map();
  for (const [word, count] of words) if (saysPurpose(word)) addTo(stems, stem(word), count);
  for (const [word, count] of stems) stems.set(word, 1 + Math.log(count));
  return stems;
}

function nameCounts(path: string): Counts {
  const counts: Counts = new Map();
  const folderWords = splitWords(path.split("/").slice(-3, -1).join(" "));
  for (const word of [...fileWords(path), ...folderWords]) if (saysPurpose(word)) counts.set(stem(word), 1);
  return counts;
}

function folderCounts(folder: string): Counts {
  const folders = folder.split("/");
  const counts: Counts = new Map([[`${folders.join("/")}/*`, 1]]);
  folders.forEach((name, index) => {
    if (!isFiller(name)) counts.set(folders.slice(0, index + 1).join("/"), 1);
  });
  return counts;
}

/** Adds one kind of evidence to each vector, weighted by rarity. Returns the next free dimension. */
function addEvidence(vectors: Vector[], counts: Counts[], kind: keyof typeof EVIDENCE, firstDimension: number): number {
  const { share, keep } = EVIDENCE[kind];
  const frequency: Counts = new Map();
  for (const own of counts) for (const key of own.keys()) addTo(frequency, key, 1);
  const dimensions = new Map<string, number>();
  counts.forEach((own, index) => {
    const entries: [string, number][] = [];
    for (const [key, count] of own) {
      const files = frequency.get(key) ?? 1;
      if (files > 1) entries.push([key, count * Math.log((counts.length + 1) / files)]);
    }
    if (entries.length > keep) entries.sort((a, b) => b[1] - a[1]).length = keep;
    const scale = Math.sqrt(share / entries.reduce((sum, entry) => sum + entry[1] ** 2, 0));
    const vector = at(vectors, index);
    for (const [key, value] of entries) {
      vector.dimensions.push(ensure(dimensions, key, () => firstDimension + dimensions.size));
      vector.values.push(value * scale);
    }
  });
  return firstDimension + dimensions.size;
}

/** Turns files into items whose vectors hold their vocabulary, names, dependencies and folders. */
export function toItems(files: FileProfile[]): Item[] {
  const known = new Set(files.map((file) => file.path));
  const users = new Map<string, string[]>();
  for (const file of files) for (const used of file.uses) if (known.has(used)) append(users, used, file.path);
  const links = (file: FileProfile): Counts => {
    const counts: Counts = new Map();
    for (const path of users.get(file.path) ?? []) counts.set(path, 0.7);
    for (const path of file.uses) counts.set(path, 1);
    return counts.set(file.path, 2);
  };
  const vectors = files.map((): Vector => ({ dimensions: [], values: [] }));
  const words = files.map((file) =>
    wordCounts(`${file.features.join(" ")} ${file.role === "source" ? file.text : ""}`),
  );
  const names = files.map((file) => nameCounts(file.path));
  const byFolder = new Map<string, Counts>();
  const folders = files.map(({ path }) => ensure(byFolder, folderOf(path), () => folderCounts(folderOf(path))));
  let next = addEvidence(vectors, words, "words", 0);
  next = addEvidence(vectors, names, "names", next);
  next = addEvidence(vectors, files.map(links), "links", next);
  addEvidence(vectors, folders, "folders", next);
  return files.map((file, index) => ({
    file,
    home: file.path.split("/").slice(0, -1),
    mass: massOf(file.lineCount),
    rank: rankOf(file.lineCount, users.get(file.path)?.length ?? 0),
    vector: at(vectors, index),
  }));
}

/**
 * The dot products of the groups' summed vectors, as a square matrix. What many of these files or groups have in
 * common does not tell them apart, and counts for little.
 */
export function dotProducts(groups: Item[][]): Float64Array[] {
  const columns = new Map<number, { files: number; groups: number[]; sums: number[] }>();
  let files = 0;
  groups.forEach((items, group) => {
    files += items.length;
    for (const { vector, mass } of items) {
      for (let index = 0; index < vector.dimensions.length; index++) {
        const column = ensure(columns, at(vector.dimensions, index), () => ({ files: 0, groups: [], sums: [] }));
        const value = at(vector.values, index) * mass;
        column.files++;
        if (column.groups.at(-1) === group) column.sums.push((column.sums.pop() ?? 0) + value);
        else {
          column.groups.push(group);
          column.sums.push(value);
        }
      }
    }
  });
  const matrix = groups.map(() => new Float64Array(groups.length));
  for (const column of columns.values()) {
    const weight = (1 - column.files / (files + 1)) / column.groups.length ** 0.6;
    column.groups.forEach((group, index) => {
      const row = at(matrix, group);
      const value = at(column.sums, index) * weight;
      for (let other = 0; other < column.groups.length; other++) {
        const target = column.groups[other] ?? 0;
        row[target] = (row[target] ?? 0) + value * (column.sums[other] ?? 0);
      }
    });
  }
  return matrix;
}
