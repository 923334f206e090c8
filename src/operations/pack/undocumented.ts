// Derived features and names quote docs, so a pack without notes derives them again from names alone.
import { append, at, ensure } from "../../graph/collections.ts";
import { definitionId, featureId, featurePathOf, fileId } from "../../graph/ids.ts";
import { type GraphNode, isAbstract } from "../../graph/types.ts";
import { definitionFeatures, fileFeatures, fileWords } from "../../hierarchy/features.ts";
import { isApart, lineage, nameOf, parentOf } from "../../hierarchy/places.ts";
import { best } from "../../hierarchy/profile.ts";
import { type Member, summarize } from "../../hierarchy/summary.ts";
import type { SavedMap } from "../../store/saved-map.ts";
import type { Store } from "../../store/store.ts";
import { purposeStems } from "../../words/vocabulary.ts";
import { type Graph, respell } from "../export/export.ts";

function featuresFromNames(store: Store): Map<string, string[]> {
  const byId = new Map<string, string[]>();
  for (const path of store.files.paths()) {
    const full = store.outline(path);
    if (!full) continue;
    const outline = { ...full, doc: "", entries: full.entries.map((entry) => ({ ...entry, doc: "" })) };
    const features = definitionFeatures(outline);
    byId.set(fileId(path), fileFeatures(path, outline, features));
    for (const [i, { localId }] of outline.entries.entries()) byId.set(definitionId(path, localId), at(features, i));
  }
  return byId;
}

/** The graph, and the saved map if a model wrote one, with no text that was taken from docs. */
export function withoutDocs(store: Store, graph: Graph, saved?: SavedMap): { graph: Graph; saved?: SavedMap } {
  const plain = featuresFromNames(store);
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const members = new Map<string, Member[]>();
  for (const { from, to, kind } of graph.edges) {
    const node = nodes.get(to);
    if (kind !== "composes" || !node?.lines || !node.path) continue;
    const features = node.origin === "model" ? node.features : (plain.get(to) ?? []);
    const member = { path: node.path, lineCount: node.lines[1] - node.lines[0] + 1, features };
    for (const place of lineage(featurePathOf(from))) append(members, place, member);
  }

  const places = new Map([["", ""]]);
  const taken = new Set(members.keys());
  const nameFor = (place: string): string => {
    const own = members.get(place) ?? [];
    const isFixed = nodes.get(featureId(place))?.origin === "model" || (isApart(place) && !parentOf(place));
    const known = purposeStems(own.flatMap(({ path, features }) => [path, ...features]));
    if (isFixed || [...purposeStems([nameOf(place)])].every((word) => known.has(word))) return nameOf(place);
    return fileWords(best(own, (member) => member.lineCount)?.path ?? "").join(" ") || "other";
  };
  const rename = (place: string): string =>
    ensure(places, place, () => {
      const wanted = [rename(parentOf(place)), nameFor(place)].filter(Boolean).join("/");
      let free = wanted;
      for (let n = 2; free !== place && taken.has(free); n++) free = `${wanted} ${n}`;
      taken.add(free);
      return free;
    });

  const featuresOf = ({ id, kind, origin, features }: GraphNode): string[] => {
    if (origin === "model") return features;
    const place = featurePathOf(id);
    return isAbstract(kind) ? summarize(rename(place), members.get(place) ?? []) : (plain.get(id) ?? []);
  };
  const spell = (id: string): string =>
    isAbstract(nodes.get(id)?.kind ?? "") ? featureId(rename(featurePathOf(id))) : id;
  const stripped = { ...graph, nodes: graph.nodes.map((node) => ({ ...node, features: featuresOf(node) })) };
  if (saved?.origin !== "model") return { graph: respell(stripped, spell) };
  const written = [...saved.nodes].filter(([, node]) => node.origin === "model");
  const placed = [...saved.placements].filter(([, place]) => members.has(place));
  return {
    graph: respell(stripped, spell),
    saved: {
      origin: "model",
      nodes: new Map(written.filter(([place]) => members.has(place)).map(([place, node]) => [rename(place), node])),
      placements: new Map(placed.map(([id, place]) => [id, rename(place)])),
    },
  };
}
