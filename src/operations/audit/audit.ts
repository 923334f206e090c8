// Holds the code against its design: what `areas.toml` allows, and the shape that any map should have.
import { append, compare, groupBy } from "../../graph/collections.ts";
import { nearest } from "../../graph/nearest.ts";
import { dependencyOrder } from "../../graph/order.ts";
import type { Tie } from "../../graph/strongest.ts";
import type { GraphEdge } from "../../graph/types.ts";
import { areaApart } from "../../hierarchy/apart.ts";
import { claim, type DeclaredArea } from "../../hierarchy/declared.ts";
import { isInside } from "../../hierarchy/ground.ts";
import { folderSizes, holders } from "../../hierarchy/main-folders.ts";
import { isApart, lineage, prefix } from "../../hierarchy/places.ts";
import type { Context } from "../../indexer/context.ts";
import { parseAreas } from "../../store/areas-file.ts";
import { readAreasText } from "../../store/areas-text.ts";
import type { Placement } from "../../store/hierarchy.ts";
import { isWritten } from "../../store/links.ts";
import type { Store } from "../../store/store.ts";
import { tiesAt } from "../map/ties.ts";

/** An area is scattered if it lies in this many folders, and none has half of it. */
const SCATTERED_FOLDERS = 3;

/** A dependency that `may_use` forbids. */
export interface Violation {
  /** The entry that has the rule, and the area that it must not use. */
  from: string;
  to: string;
  edges: GraphEdge[];
}

/** Areas that all depend on each other, directly or not. */
export interface AreaCycle {
  areas: string[];
  /** The dependencies among them, counted in pairs of files, the lightest first. */
  dependencies: { from: string; to: string; weight: number }[];
}

export interface ScatteredArea {
  area: string;
  files: number;
  /** The largest first. */
  folders: { folder: string; files: number }[];
}

export interface AuditResult {
  /** There is an `areas.toml`, and this many of its entries have `may_use`. */
  declared: boolean;
  rules: number;
  violations: Violation[];
  cycles: AreaCycle[];
  scattered: ScatteredArea[];
  /** The patterns that match no file. */
  unmatched: { area: string; pattern: string }[];
  /** The names in `may_use` that are no part of the map. */
  unknown: { area: string; name: string; suggestion?: string }[];
  /** The product's files that no entry matches. They lie in derived areas. */
  unclaimed: string[];
  /** The number of source files that were skipped or partly parsed, and whose dependencies may be missing. */
  unread: number;
  /** There are no violations, unmatched patterns or unknown names. */
  passed: boolean;
}

function violationsOf(store: Store, files: Placement[], areas: DeclaredArea[]): Violation[] {
  const rules = new Map<string, string[]>();
  for (const { name, mayUse } of areas) if (mayUse) rules.set(name, [...(rules.get(name) ?? []), ...mayUse]);
  const declared = new Set(areas.flatMap(({ name }) => lineage(name)));
  const entryOf = (place: string): string | undefined => lineage(place).findLast((node) => declared.has(node));
  // Each rule on the way down to a file must allow the use. An entry may use itself, and what its parents hold directly.
  const brokenRule = (from: string, to: string): string | undefined =>
    lineage(from).findLast((node) => {
      const allowed = rules.get(node);
      return allowed && !isInside(node, entryOf(to) ?? to) && ![node, ...allowed].some((place) => isInside(to, place));
    });
  // Tests, generated and bundled code are outside the design, unless an entry takes them in.
  const judged = files.filter(({ place }) => !isApart(place) || entryOf(place));
  const places = new Map(judged.map(({ path, place }) => [path, place]));
  const suspects = store.links.filePairs("written").filter(([user, used]) => {
    const [from, to] = [places.get(user), places.get(used)];
    return from && to && brokenRule(from, to);
  });
  const found = new Map<string, GraphEdge[]>();
  for (const [path, pairs] of groupBy(suspects, ([user]) => user)) {
    const from = places.get(path) ?? "";
    const used = new Set(pairs.map(([, other]) => other));
    for (const { source, target, kind, basis, sites } of store.links.fromFile(store.files.get(path)?.n ?? -1)) {
      const node = store.nodes.at(target);
      const to = used.has(node.path) && isWritten({ kind, basis }) ? places.get(node.path) : undefined;
      const rule = to && brokenRule(from, to);
      if (!to || !rule) continue;
      // Inside one area, the part that is used says more than the area does.
      const depth = lineage(to).findIndex((place) => !isInside(rule, place)) + 1;
      const edge = { from: store.nodes.at(source).id, to: node.id, kind, basis, sites };
      append(found, `${rule}\n${depth > 0 ? prefix(to, depth) : to}`, edge);
    }
  }
  return [...found]
    .sort((a, b) => compare(a[0], b[0]))
    .map(([key, edges]) => {
      const [from = "", to = ""] = key.split("\n");
      return { from, to, edges: edges.sort((a, b) => compare(a.from, b.from) || compare(a.to, b.to)) };
    });
}

function cyclesOf(ties: Tie[]): AreaCycle[] {
  const outgoing = groupBy(ties, ({ from }) => from);
  return dependencyOrder([...outgoing.keys()].sort(compare), (area) => (outgoing.get(area) ?? []).map(({ to }) => to))
    .filter(({ nodes }) => nodes.length > 1)
    .map(({ nodes: areas }) => ({
      areas: areas.toSorted(compare),
      dependencies: ties.filter(({ from, to }) => areas.includes(from) && areas.includes(to)).reverse(),
    }));
}

function scatteredAmong(files: Placement[]): ScatteredArea[] {
  const sizes = folderSizes(files.map(({ path }) => path));
  return [...groupBy(files, ({ place }) => prefix(place, 1))]
    .map(([area, members]) => {
      const folders = holders(
        members.map(({ path }) => path),
        sizes,
      );
      return {
        area,
        files: members.length,
        folders: folders.sort((a, b) => b.files - a.files || compare(a.folder, b.folder)),
      };
    })
    .filter(({ files: count, folders }) => folders.length >= SCATTERED_FOLDERS && (folders[0]?.files ?? 0) <= count / 2)
    .sort((a, b) => b.folders.length - a.folders.length || compare(a.area, b.area));
}

export function audit({ root, store }: Context): AuditResult {
  const text = readAreasText(root);
  const declaration = text === undefined ? undefined : parseAreas(text);
  const areas = declaration?.areas ?? [];
  const files = store.hierarchy.placements().filter(({ kind }) => kind === "file");
  const product = files.filter(({ place }) => !isApart(place));
  const claims = claim(root, areas, files);
  // A pattern may name a folder of templates or docs, which have no place in the map.
  const others = store.files.resources.all().map(({ path, role }) => ({ path, role, generated: false }));
  const unmatched = claims.unmatched.filter(
    ({ pattern }) => claim(root, [{ name: "", files: [pattern] }], others).unmatched.length > 0,
  );
  const known = [
    ...new Set([...store.hierarchy.nodes().map(({ place }) => place), ...areas.flatMap(({ name }) => lineage(name))]),
  ];
  const unknown = areas.flatMap(({ name: area, mayUse = [] }) =>
    mayUse.filter((name) => !known.includes(name)).map((name) => ({ area, name, suggestion: nearest(name, known) })),
  );
  const violations = violationsOf(store, files, areas);
  return {
    declared: declaration !== undefined,
    rules: areas.filter(({ mayUse }) => mayUse).length,
    violations,
    cycles: cyclesOf(tiesAt(store, store.hierarchy.places(), 1)),
    scattered: scatteredAmong(product),
    unmatched,
    unknown,
    unclaimed: declaration
      ? product.filter((file) => !claims.names.has(file.path) && !areaApart(file)).map(({ path }) => path)
      : [],
    unread: store.files.skipped().length + store.files.all().filter(({ broken }) => broken).length,
    passed: violations.length + unmatched.length + unknown.length === 0,
  };
}
