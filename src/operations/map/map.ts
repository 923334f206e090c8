// `map`: the tree of areas, categories, subcategories and files, with what each is for and what it uses.
import { compare, groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { featureId } from "../../graph/ids.ts";
import { type GraphNode, isAbstract } from "../../graph/types.ts";
import { folderSizes, mainFolders } from "../../hierarchy/main-folders.ts";
import { isApart, isRest, nameOf, parentOf } from "../../hierarchy/places.ts";
import { massOf, total } from "../../hierarchy/profile.ts";
import type { Context } from "../../indexer/context.ts";
import { type AbstractNode, type Placement, toGraphNode } from "../../store/hierarchy.ts";
import { nodeOf } from "../shared/resolve.ts";
import { mainDefinitions, PLAIN_FILE } from "./definitions.ts";
import { Purposes } from "./purposes.ts";
import { resolveFeature } from "./resolve-feature.ts";
import { handledRoutes, tiesAt } from "./ties.ts";

const SURROUNDINGS =
  /^(top level|scripts?|build|bin|tools|ci|github|(dev )?docs?|fuzz|public|docker|packaging|deploy(ment)?)$/i;
/** Only so many of the longest files in view have their docs read. */
const DESCRIBED_FILES = 200;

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
  /** What its authors, `areas.toml` or a model say that it is for. Of the files, only the longest have one. */
  purpose?: string;
  /** For an area: the areas that it depends on, each with the number of pairs of files, the heaviest first. */
  uses?: { id: string; weight: number }[];
  /** For an abstract node: the number of routes that its code handles, if any. */
  routes?: number;
  /** For a file: the names of its main definitions, by how long they are and how many files use them. */
  defines?: string[];
  /** For a file: the number of the product's files that depend on it. */
  users?: number;
  /** Largest first. Empty past the depth asked for. */
  children: MapNode[];
}

export interface MapResult {
  /** The areas, or the one node that was asked for. */
  areas: MapNode[];
  files: number;
  /** What the repository says that it is. */
  purpose?: string;
}

interface Branch {
  node: MapNode;
  members: Placement[];
  mass: number;
}

/** The product's subjects come first, then what is left of their layers, what surrounds it, and what is set apart. */
function rank({ node: { kind, name }, members }: Branch): number {
  if (isAbstract(kind) && isApart(name)) return 3;
  // A folder of settings may also be the code that reads them.
  const isSettings = /^configs?$/i.test(name) && total(members, ({ title }) => Number(!title)) > members.length / 2;
  if (kind === "area" && (isSettings || SURROUNDINGS.test(name) || members.every(({ path }) => path.startsWith("."))))
    return 2;
  return Number(isAbstract(kind) && isRest(name));
}

function largestFirst(branches: Branch[]): MapNode[] {
  return branches
    .sort((a, b) => rank(a) - rank(b) || b.mass - a.mass || compare(a.node.id, b.node.id))
    .map((branch) => branch.node);
}

export function checkDepth(depth: number = -1): void {
  if (!Number.isInteger(depth) || depth === 0 || depth < -1) {
    throw new RpgraphError("usage", `The depth must be a whole number from 1 up, or -1 for no limit, not ${depth}.`);
  }
}

export function map(context: Context, options: MapOptions = {}): MapResult {
  const { feature, depth = -1 } = options;
  const store = context.store.hierarchy;
  checkDepth(depth);
  const nodes = store.nodes();
  const focus = feature
    ? resolveFeature(
        nodes.map((node) => node.place),
        feature,
      )
    : undefined;
  const children = groupBy(nodes, (node) => parentOf(node.place));
  const placements = store.placements(focus);
  const placed = groupBy(placements, (placement) => placement.place);
  const longest = new Set(
    placements
      .filter(({ kind, place }) => kind === "file" && !isApart(place))
      .sort((a, b) => b.lineCount - a.lineCount || compare(a.path, b.path))
      .slice(0, DESCRIBED_FILES),
  );
  const places = store.places();
  // Tests and generated code in a folder do not make it any less an area's own.
  const sizes = folderSizes(places.keys());
  const productSizes = folderSizes([...places].filter(([, place]) => !isApart(place)).map(([path]) => path));
  const purposes = new Purposes(context, productSizes);
  const ties = groupBy(focus?.includes("/") ? [] : tiesAt(context.store, places, 1), ({ from }) => from);

  const pairs = context.store.links.filePairs().filter(([user]) => !isApart(places.get(user) ?? ""));
  const users = groupBy(pairs, ([, used]) => used);
  const defined = mainDefinitions(context.store);
  const routes = groupBy(handledRoutes(context.store), ({ handlers }) => handlers[0]);

  const leaf = (placement: Placement, shown: boolean): Branch => {
    const { id, kind, path, features, lineCount } = placement;
    const own = (shown && nodeOf(context.store, id)) || { id, kind, path, features, origin: "derived" };
    const defines = kind === "file" ? (defined.get(path) ?? []) : undefined;
    const purpose = shown && longest.has(placement) ? purposes.ofFile(placement) : undefined;
    const files = Number(kind === "file");
    const used = defines && (users.get(path)?.length ?? 0);
    const node: MapNode = { ...own, name: id, files, folders: [], purpose, defines, users: used, children: [] };
    return { node, members: [placement], mass: massOf(lineCount) * (defines?.length === 0 ? PLAIN_FILE : 1) };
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
              isApart(abstract.place) ? sizes : productSizes,
            )
          : [],
      purpose: levels >= 0 ? purposes.of(abstract, members) : undefined,
      uses: ties.get(abstract.place)?.map(({ to, weight }) => ({ id: featureId(to), weight })),
      routes: total(members, ({ id }) => routes.get(id)?.length ?? 0) || undefined,
      children: levels > 0 ? largestFirst(parts) : [],
    };
    return { node, members, mass: total(parts, (part) => part.mass) };
  };

  const levels = depth < 0 ? Infinity : focus ? depth : depth - 1;
  const tops = focus ? nodes.filter((node) => node.place === focus) : (children.get("") ?? []);
  const areas = largestFirst(tops.map((node) => branch(node, levels)));
  return { areas, files: total(areas, (area) => area.files), purpose: focus ? undefined : purposes.ofRepository() };
}
