// Search in a shared page, which has no index: only names, features and paths.
import type { GraphNode } from "../../graph/types.ts";
import { isApart } from "../../hierarchy/places.ts";
import { FUNCTION_WORDS } from "../../words/lexicon.ts";
import { splitWords, stem } from "../../words/words.ts";
import type { Marks, Snapshot } from "../protocol.ts";
import { fileOf, isGroupId, labelOf } from "./tree.ts";

const HITS = 30;
/** What a word counts for, by where it stands. */
const WORTH = { name: 1, path: 0.7, features: 0.6 };
/** A group repeats the words of its members, and one of those is the better answer. */
const BOOST = { exactName: 3, test: 0.5, resource: 0.6, group: 0.6 };
/** Above any score that words alone can give. */
const PIECE_OF_PATH = 1000;

function stemsOf(text: string): string[] {
  return splitWords(text).map(stem);
}

function worthOfWords(node: GraphNode): Map<string, number> {
  const [name, path] = labelOf(node.id);
  const weighed = (text: string, worth: number): [string, number][] => stemsOf(text).map((word) => [word, worth]);
  return new Map([
    ...weighed(node.features.join(" "), WORTH.features),
    ...weighed(path, WORTH.path),
    ...weighed(name, WORTH.name),
  ]);
}

/** Ranks by the words that a node shares with the text, rare words counting most. */
export function searchSnapshot({ overview, files }: Snapshot, text: string): Marks {
  const words = splitWords(text);
  const telling = words.filter((word) => !FUNCTION_WORDS.has(word));
  const wanted = [...new Set((telling.length > 0 ? telling : words).map(stem))];
  const typed = text.trim();
  const isApartPlace = (place: number): boolean => isApart(overview.places[place]?.id.slice("feature:".length) ?? "");
  const apart = new Set(overview.placed.filter(({ place }) => isApartPlace(place)).map(({ id }) => id));
  const nodes: GraphNode[] = [...overview.places, ...files.flatMap((file) => [...file.nodes, ...file.routes])];
  const candidates = nodes.map((node) => ({ node, worths: worthOfWords(node) }));
  const rarities = wanted.map((word) => {
    const count = candidates.filter(({ worths }) => worths.has(word)).length;
    return { word, rarity: Math.log(1 + nodes.length / Math.max(1, count)) };
  });

  const matches = candidates.flatMap(({ node, worths }) => {
    const [name] = labelOf(node.id);
    const shared = rarities.reduce((sum, { word, rarity }) => sum + rarity * (worths.get(word) ?? 0), 0);
    const hasPath = node.kind === "file" || node.kind === "resource" || node.kind === "route";
    // A plain word that is part of a path is also found, but only after the nodes that have it whole.
    const inPath = hasPath && node.id.toLowerCase().includes(typed.toLowerCase().replaceAll("\\", "/"));
    const piece = inPath ? (/[/\\.]/.test(typed) ? PIECE_OF_PATH : 1) / node.id.length ** 0.2 : 0;
    const boost =
      (`.${name}`.endsWith(`.${typed}`) ? BOOST.exactName : 1) *
      (apart.has(fileOf(node.id)) ? BOOST.test : 1) *
      (node.kind === "resource" ? BOOST.resource : isGroupId(node.id) ? BOOST.group : 1);
    const score = boost * (piece + shared / (1 + splitWords(name).length) ** 0.2);
    return score > 0 ? [{ node, score }] : [];
  });
  const marks = matches
    .sort((a, b) => b.score - a.score)
    .slice(0, HITS)
    .map(({ node }) => ({ id: node.id, note: node.features.join("; ") }));
  const shown = matches.length > HITS ? `The best ${HITS} of ${matches.length.toLocaleString("en")} matches. ` : "";
  return {
    groups: [{ title: "Matches", tone: "hit", marks }],
    note: `${shown}A shared page searches names, paths and features only.`,
  };
}
