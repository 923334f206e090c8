import { at } from "../../graph/collections.ts";
import type { GraphNode } from "../../graph/types.ts";
import { isApart } from "../../hierarchy/places.ts";
import type { Link, Marks, Snapshot } from "../protocol.ts";
import type { Backend } from "./backend.ts";

const HITS = 30;
/** The start of a word stands in for its stem. */
const STEM = 5;

export async function openSnapshot(base64: string): Promise<Backend> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const snapshot: Snapshot = await new Response(stream).json();
  const files = new Map(snapshot.files.map((file) => [file.nodes[0]?.path, file]));
  const neighbors = new Map(snapshot.neighbors.map((entry) => [entry[0], entry]));
  const list = (index: number): Link[] => at(snapshot.lists, index).map((link) => at(snapshot.links, link));
  const missing = (id: string): never => {
    throw new Error(`${id} is not in this page.`);
  };
  return {
    overview: async () => snapshot.overview,
    fileLinks: async () => snapshot.fileLinks,
    file: async (path) => files.get(path) ?? missing(path),
    neighbors: async (id) => {
      const [, uses, users, possible] = neighbors.get(id) ?? missing(id);
      return { uses: list(uses), users: list(users), possible: list(possible) };
    },
    search: async (text) => search(snapshot, text),
    unreached: async () => {
      if ("error" in snapshot.unreached) throw new Error(snapshot.unreached.error);
      return snapshot.unreached;
    },
  };
}

function stemsOf(text: string): Set<string> {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(
    words.map((word) =>
      word
        .toLowerCase()
        .replace(/(...)s$/, "$1")
        .slice(0, STEM),
    ),
  );
}

/** Ranks by the words that a node's name and features share with the text, rare words counting most. */
function search({ overview, files }: Snapshot, text: string): Marks {
  const wanted = stemsOf(text);
  const apart = new Set(
    overview.placed
      .filter(({ place }) => isApart(overview.places[place]?.id.slice("feature:".length) ?? ""))
      .map(({ id }) => id),
  );
  const nodes: GraphNode[] = [...overview.places, ...files.flatMap((file) => file.nodes)];
  const counts = new Map<string, number>();
  const matches = nodes.flatMap((node) => {
    const name = node.id.split(/[/:]/).at(-1) ?? "";
    const stems = stemsOf(`${name} ${node.features.join(" ")}`);
    const shared = [...stems].filter((stem) => wanted.has(stem));
    for (const stem of shared) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const exact = `.${name}`.endsWith(`.${text.trim()}`);
    const boost = (exact ? 3 : 1) * (apart.has(node.id.split(":")[0] ?? "") ? 0.5 : 1);
    return shared.length > 0 ? [{ node, shared, boost: boost / stems.size ** 0.2 }] : [];
  });
  const rarity = (stem: string): number => Math.log(1 + nodes.length / (counts.get(stem) ?? 1));
  const marks = matches
    .map(({ node, shared, boost }) => ({ node, score: boost * shared.reduce((sum, stem) => sum + rarity(stem), 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, HITS)
    .map(({ node }) => ({ id: node.id, note: node.features.join("; ") }));
  const shown = matches.length > HITS ? `The best ${HITS} of ${matches.length.toLocaleString("en")} matches. ` : "";
  return {
    groups: [{ title: "Matches", tone: "hit", marks }],
    note: `${shown}A shared page searches names and features only.`,
  };
}
