// What the texts of all operations share: the token budget, numbers, and how a node is named.
import type { GraphNode } from "../../graph/types.ts";

export const DEFAULT_BUDGET = 2000;
/** Code and paths take more tokens than prose does. */
const CHARACTERS_PER_TOKEN = 3.6;
/** A shorter folder costs too little to be worth looking up in the lines above. */
const LONG_FOLDER = 30;

/** Replaces whatever could act on a terminal: escape codes, other controls, and marks that reorder text. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function tokensOf(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** As many of the first lines as fit a budget of tokens, and at least one. */
export function fitting(lines: string[], budget: number): string[] {
  let left = budget * CHARACTERS_PER_TOKEN;
  const over = lines.findIndex((line) => {
    left -= line.length + 1;
    return left < 0;
  });
  return over < 0 ? lines : lines.slice(0, Math.max(1, over));
}

export function number(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** The first few items with commas between them, and how many more there are. */
export function firstFew(items: string[], limit: number): string {
  const more = items.length > limit ? ` and ${number(items.length - limit)} more` : "";
  return items.slice(0, limit).join(", ") + more;
}

export function percent(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A node's ID with its lines. A route's ID names no file, so that is added. */
export function located({ id, kind, path, lines }: GraphNode): string {
  if (kind === "route") return `${id} [${path}:${lines?.[0]}]`;
  return lines && kind !== "file" && kind !== "resource" ? `${id} [${lines[0]}-${lines[1]}]` : id;
}

export function featuresText({ features, stale }: GraphNode): string {
  return features.join("; ") + (stale ? " (written for older code)" : "");
}

/** The features that say more than the ID does: those with two words that it lacks, beside the opening verb. */
export function tellingFeatures(node: GraphNode): string {
  const id = node.id.toLowerCase();
  const isNew = (word: string): boolean => word.length > 3 && !id.includes(word.slice(0, 4).toLowerCase());
  const tells = (feature: string): boolean =>
    node.origin !== "derived" ||
    feature
      .replace(/^check whether|^\S+/, "")
      .split(" ")
      .filter(isNew).length > 1;
  const features = node.features.filter(tells);
  return features.length > 0 ? featuresText({ ...node, features }) : "";
}

/** An ID without its path, where that is the path of the line above, or with `…` for a long folder that the two share. */
export function shortened(id: string, path: string | undefined): string {
  if (path === undefined || path === "route") return id;
  if (id.startsWith(`${path}:`)) return id.slice(path.length);
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  return folder.length >= LONG_FOLDER && id.startsWith(folder) ? `…/${id.slice(folder.length)}` : id;
}

/** A whole ID with what the node does, as the localization agent is shown it. */
export function nodeLine({ id, features }: GraphNode): string {
  return `${id} - ${features.slice(0, 3).join("; ")}`;
}
