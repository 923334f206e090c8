import { append, groupBy } from "../../graph/collections.ts";
import { isRouteId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import {
  clip,
  counted,
  DEFAULT_BUDGET,
  firstFew,
  fitting,
  located,
  number,
  shortened,
  tellingFeatures,
  tokensOf,
} from "../shared/format.ts";
import type { Dependency } from "../shared/neighbors.ts";
import { versionLines } from "../shared/versions-text.ts";
import { chainText } from "./chain-text.ts";
import type { ExploreResult } from "./explore.ts";
import { type Fold, foldingOf } from "./folds.ts";

interface Row {
  id: string;
  parent: Row | undefined;
  depth: number;
  /** What comes before the node's ID, the ID with its lines, and what follows. */
  parts: [arrow: string, label: string, note: string];
  /** The nodes that the row names and does not open, if it is no single node. */
  folded?: string[];
  isHelper?: boolean;
}

type Way = keyof typeof TITLES;

const MAX_NOTE = 100;
const NAMES_FOLDED = 12;
const LINKS_FOLDED = 4;

const TITLES = { dependencies: "Dependencies (what it uses)", dependents: "Dependents (what uses it)" };

export function exploreText(result: ExploreResult, budget: number = DEFAULT_BUDGET): string {
  const text = result.paths ? chainText(result, budget) : treeText(result, budget);
  const tests = result.testsLeftOut ? [`${counted(result.testsLeftOut, "node")} of tests left out.`] : [];
  return [text, ...tests, ...versionLines(result)].join("\n");
}

/** A tree for each direction. Where the budget runs out, the nearest nodes are kept. */
function treeText(result: ExploreResult, budget: number): string {
  const nodes = new Map(result.nodes.map((node) => [node.id, node]));
  const ways = result.direction === "both" ? (["dependencies", "dependents"] as const) : [result.direction];
  const possible = possibleLines(result, budget / 5);
  const trees = ways.map((way) => ({ way, rows: rowsOf(result, nodes, way, true) }));
  const share =
    (budget - tokensOf(possible.join("\n")) - 70) /
    Math.max(1, trees.filter(({ rows }) => rows.some((row) => row.parent)).length);

  const shown = new Set<string>();
  const lines = trees.flatMap(({ way, rows }) => {
    const kept = rows.slice(
      0,
      Math.max(
        result.starts.length,
        fitting(
          rows.map((row) => row.parts.join("")),
          share,
        ).length,
      ),
    );
    for (const id of kept.flatMap(idsOf)) shown.add(id);
    const children = groupBy(kept, (row) => row.parent);
    const stack = (children.get(undefined) ?? []).toReversed();
    const printed: string[] = [];
    let above: string | undefined;
    for (let row = stack.pop(); row; row = stack.pop()) {
      const [arrow, label, note] = row.parts;
      printed.push(`${arrow}${row.parent ? shortened(label, above) : label}${note}`);
      if (!row.folded) above = nodes.get(row.id)?.path;
      stack.push(...(children.get(row) ?? []).toReversed());
    }
    return [
      `${TITLES[way]}:`,
      ...printed,
      ...(rows.some((row) => row.parent) || (rows.length < nodes.size && ways.length === 1) ? [] : ["  none proved"]),
    ];
  });

  // With a filter on kinds, the nodes between these and the start are left out.
  const inTrees = new Set(ways.flatMap((way) => rowsOf(result, nodes, way, false).flatMap(idsOf)));
  const unopened = inTrees.size - new Set(trees.flatMap(({ rows }) => rows.flatMap(idsOf))).size;
  const loose = result.nodes.filter((node) => !inTrees.has(node.id));
  const further =
    loose.length > 0
      ? fitting(
          loose.map((node) => `  ${located(node)}`),
          budget - tokensOf([...lines, ...possible].join("\n")) - 50,
        )
      : [];
  const count = shown.size + further.length;
  const note = `${number(count)} of ${number(result.total)} nodes shown. Raise the budget, lower the depth, or filter by kind or edge.`;
  return [
    ...lines,
    ...(further.length > 0 ? ["Through nodes of other kinds:", ...further] : []),
    ...possible,
    ...(count + unopened < result.total ? [note] : []),
    ...(unopened > 0 ? [`Not opened: ${counted(unopened, "node")} behind helpers, types and links.`] : []),
  ].join("\n");
}

function idsOf({ id, folded }: Row): string[] {
  return folded ?? [id];
}

/** The branch that a call is in, the line on which a start node is used, or else what a direct neighbour does. */
function noteOn(
  { code, guard, sites = [] }: ExploreResult["edges"][0],
  node: GraphNode | undefined,
  depth: number,
  way: Way,
): string {
  if (guard && way === "dependencies") return `  ${guard}`;
  if (depth > 1) return "";
  const more = sites.length > 1 ? ` (and ${sites.slice(1, 6).join(", ")}${sites.length > 6 ? ", …" : ""})` : "";
  const note = code
    ? `${sites[0]}: ${clip(code, MAX_NOTE)}${more}`
    : node && node.origin !== "derived" && clip(tellingFeatures(node), 60);
  return note ? `  ${note}` : "";
}

/** Breadth first, so that a row's parent comes before it. With `fold`, what would bury the calls is not opened. */
function rowsOf(result: ExploreResult, nodes: Map<string, GraphNode>, way: Way, fold: boolean): Row[] {
  const { starts, edges } = result;
  const [near, far] = way === "dependencies" ? (["from", "to"] as const) : (["to", "from"] as const);
  const byEnd = groupBy(edges, (edge) => edge[near]);
  const label = (id: string): string => {
    const node = nodes.get(id);
    return node ? located(node) : id;
  };
  const folding = fold && way === "dependencies" ? foldingOf(result, nodes) : undefined;
  const rows = starts.map((id): Row => ({ id, parent: undefined, depth: 0, parts: ["", label(id), ""] }));
  const seen = new Set(starts);
  const isHandler = (row: Row): boolean => row.depth === 1 && isRouteId(row.parent?.id ?? "");
  for (const parent of rows) {
    const depth = parent.depth + 1;
    const indent = "  ".repeat(Math.min(depth, 12));
    const own = new Set(parent.parent ? [] : starts);
    const folded = new Map<Fold, string[]>();
    for (const edge of (!parent.folded && !parent.isHelper && byEnd.get(parent.id)) || []) {
      const id = edge[far];
      // Each start lists all its own neighbours, even those that another start has too.
      if (parent.parent ? seen.has(id) : own.has(id)) continue;
      const fold = folding?.foldOf(edge, depth);
      // Further out, types and constants are only counted.
      if (fold === "uses" && depth > 1 && !isHandler(parent)) continue;
      // What is only named here may be called further on, and gets its row there.
      if (fold !== "uses" || !folding?.called.has(id)) seen.add(id);
      own.add(id);
      if (fold && (depth > 1 || (folded.get(fold)?.length ?? 0) < NAMES_FOLDED)) append(folded, fold, id);
      else {
        const closed = folding?.callsHelper(edge) ?? false;
        const note = closed ? "  (helper)" : noteOn(edge, nodes.get(id), depth, way);
        rows.push({ id, parent, depth, isHelper: closed, parts: [`${indent}${arrow(edge, way)} `, label(id), note] });
      }
    }
    for (const [fold, ids] of folded) {
      const names = firstFew(
        ids.map((id) => id.slice(id.indexOf(":") + 1)),
        fold === "links to" ? LINKS_FOLDED : NAMES_FOLDED,
      );
      rows.push({ id: "", parent, depth, folded: ids, parts: [`${indent}→ ${fold} `, names, ""] });
    }
  }
  return rows;
}

function arrow({ kind, to, via, basis }: Dependency, way: Way): string {
  const notes = [via && `via ${via.slice(via.indexOf(":") + 1)}`, basis === "flow" && "inferred"].filter(Boolean);
  return `${way === "dependencies" ? "→" : "←"} ${isRouteId(to) && kind === "invokes" ? "requests" : kind}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function possibleLines({ possible }: ExploreResult, budget: number): string[] {
  if (possible.length === 0) return [];
  const lines = fitting(
    possible.map(
      ({ from, sites, code }) =>
        `  ? ${from} [${sites.slice(0, 4).join(", ")}]${code ? `  ${clip(code, MAX_NOTE)}` : ""}`,
    ),
    budget,
  );
  const count =
    lines.length < possible.length ? `${lines.length} of ${number(possible.length)} shown` : number(possible.length);
  return [
    `Possible (${possible.every(({ to }) => isRouteId(to)) ? "URL not fully known" : "same name, unresolved"}; ${count}):`,
    ...lines,
  ];
}
