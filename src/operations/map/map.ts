import { compare, groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { nearest } from "../../graph/nearest.ts";
import type { GraphNode } from "../../graph/types.ts";
import { folderSizes, mainFolders } from "../../hierarchy/main-folders.ts";
import { isApart, nameOf, parentOf } from "../../hierarchy/places.ts";
import { massOf, total } from "../../hierarchy/profile.ts";
import { type AbstractNode, type HierarchyStore, type Placement, toGraphNode } from "../../store/hierarchy.ts";

export interface MapOptions {
  /** The area, category or subcategory to show: its feature path, or the end of it if that is unique. */
  feature?: string;
  /** The number of levels to show, below `feature` if there is one. Files are the fourth level. By default, all. */
  depth?: number;
}

export interface MapNode extends GraphNode {
  /** An abstract node's own name, or the ID of a file or definition. */
  name: string;
  /** The number of files at or below it. */
  files: number;
  /** The few folders that hold most of those files. */
  folders: string[];
  /** Largest first. Empty past the depth asked for. */
  children: MapNode[];
}

export interface MapResult {
  /** The areas, or the one node that was asked for. */
  areas: MapNode[];
  files: number;
}

/** The feature path that `text` names, in any letter case, whole or by its last names. */
export function resolveFeature(places: string[], text: string): string {
  const typed = featurePathOf(text).replace(/^\/+|\/+$/g, "");
  if (places.includes(typed)) return typed;
  const lower = typed.toLowerCase();
  const whole = places.filter((place) => place.toLowerCase() === lower);
  const endings = whole.length > 0 ? whole : places.filter((place) => place.toLowerCase().endsWith(`/${lower}`));
  // "Tests/forms" does not make "forms" ambiguous, nor does a child that has its parent's name.
  const outer = endings.filter((place) => !endings.includes(parentOf(place)));
  const matches = outer.every(isApart) ? outer : outer.filter((place) => !isApart(place));
  const [only, ...others] = matches;
  if (only !== undefined && others.length === 0) return only;
  const quoted = (all: string[]): string =>
    all
      .slice(0, 8)
      .map((place) => JSON.stringify(place))
      .join(", ");
  if (only !== undefined) {
    throw new RpgraphError(
      "ambiguous_id",
      `${quoted([typed])} names ${matches.length} features: ${quoted(matches)}. Give one of them.`,
    );
  }
  const close = nearest(nameOf(typed), places.map(nameOf));
  const near = places.filter((place) => nameOf(place) === close || nameOf(place).toLowerCase().includes(nameOf(lower)));
  const hint = near.length > 0 ? `Did you mean ${quoted(near)}?` : "Run `rpgraph map` to see the features.";
  throw new RpgraphError("unknown_id", `There is no feature ${quoted([typed])}. ${hint}`);
}

interface Branch {
  node: MapNode;
  members: Placement[];
  mass: number;
}

function largestFirst(branches: Branch[]): MapNode[] {
  const apart = ({ node }: Branch): number => Number(node.kind === "area" && isApart(node.name));
  return branches
    .sort((a, b) => apart(a) - apart(b) || b.mass - a.mass || compare(a.node.id, b.node.id))
    .map((branch) => branch.node);
}

/**
 * The functional hierarchy. `nodeOf` gives the graph's node for a file or a definition, which may have lines and a
 * model's features.
 */
export function map(
  store: HierarchyStore,
  options: MapOptions = {},
  nodeOf?: (id: string) => GraphNode | undefined,
): MapResult {
  const { feature, depth = -1 } = options;
  if (!Number.isInteger(depth) || depth === 0 || depth < -1) {
    throw new RpgraphError("usage", `The depth must be a whole number from 1 up, or -1 for no limit, not ${depth}.`);
  }
  const nodes = store.nodes();
  const focus = feature
    ? resolveFeature(
        nodes.map((node) => node.place),
        feature,
      )
    : undefined;
  const children = groupBy(nodes, (node) => parentOf(node.place));
  const placed = groupBy(store.placements(focus), (placement) => placement.place);
  const sizes = folderSizes(store.places().keys());

  const leaf = (placement: Placement, shown: boolean): Branch => {
    const { id, kind, path, features, lineCount } = placement;
    const own = (shown && nodeOf?.(id)) || { id, kind, path, features, origin: "derived" };
    const node: MapNode = { ...own, name: id, files: Number(kind === "file"), folders: [], children: [] };
    return { node, members: [placement], mass: massOf(lineCount) };
  };
  const branch = (abstract: AbstractNode, levels: number): Branch => {
    const parts = [
      ...(children.get(abstract.place) ?? []).map((child) => branch(child, levels - 1)),
      ...(placed.get(abstract.place) ?? []).map((placement) => leaf(placement, levels > 0)),
    ];
    const members = parts.flatMap((part) => part.members);
    const node: MapNode = {
      ...toGraphNode(abstract),
      name: nameOf(abstract.place),
      files: total(parts, (part) => part.node.files),
      folders:
        levels >= 0
          ? mainFolders(
              members.map((member) => member.path),
              sizes,
            )
          : [],
      children: levels > 0 ? largestFirst(parts) : [],
    };
    return { node, members, mass: total(parts, (part) => part.mass) };
  };

  const levels = depth < 0 ? Infinity : focus ? depth : depth - 1;
  const tops = focus ? nodes.filter((node) => node.place === focus) : (children.get("") ?? []);
  const areas = largestFirst(tops.map((node) => branch(node, levels)));
  return { areas, files: total(areas, (area) => area.files) };
}
