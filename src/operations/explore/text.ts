import { groupBy } from "../../graph/collections.ts";
import { isRouteId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import {
  clip,
  counted,
  DEFAULT_BUDGET,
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

interface Row {
  id: string;
  parent: Row | undefined;
  depth: number;
  /** What comes before the node's ID, the ID with its lines, and what follows. */
  parts: [arrow: string, label: string, note: string];
  /** The types and constants that the row stands for, if it is no single node. */
  folded?: string[];
}

type Way = keyof typeof TITLES;

const MAX_NOTE = 100;
const NAMES_FOLDED = 12;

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
    ...(unopened > 0
      ? [`${counted(unopened, "more node")} behind the names after "uses". Explore one to see them.`]
      : []),
  ].join("\n");
}

function idsOf({ id, folded }: Row): string[] {
  return folded ?? [id];
}

/** The line on which a start node is used, or else what a direct neighbour does. */
function noteOn({ code, sites = [] }: ExploreResult["edges"][0], node: GraphNode | undefined, depth: number): string {
  if (depth > 1) return "";
  const more = sites.length > 1 ? ` (and ${sites.slice(1, 6).join(", ")}${sites.length > 6 ? ", …" : ""})` : "";
  const note = code ? `${sites[0]}: ${clip(code, MAX_NOTE)}${more}` : node && clip(tellingFeatures(node), 60);
  return note ? `  ${note}` : "";
}

/**
 * Breadth first, so that a row's parent comes before it. With `fold`, the types and constants that a function names,
 * and the code that a template names, share one row and are not opened: they would bury the calls.
 */
function rowsOf({ starts, edges }: ExploreResult, nodes: Map<string, GraphNode>, way: Way, fold: boolean): Row[] {
  const [near, far] = way === "dependencies" ? (["from", "to"] as const) : (["to", "from"] as const);
  const byEnd = groupBy(edges, (edge) => edge[near]);
  const label = (id: string): string => {
    const node = nodes.get(id);
    return node ? located(node) : id;
  };
  const kindOf = (id: string): string => nodes.get(id)?.kind ?? "";
  const isCallable = (id: string): boolean => /function|method/.test(kindOf(id));
  const called = new Set(edges.filter(({ kind }) => kind === "invokes").map(({ to }) => to));
  const isOnlyNamed = ({ from, to, kind }: Dependency): boolean =>
    kind === "references" &&
    !called.has(to) &&
    (kindOf(from) === "resource"
      ? kindOf(to) !== "resource"
      : (isCallable(from) || (kindOf(from) === "class" && !starts.includes(from))) &&
        (kindOf(to) === "class" || (kindOf(to) === "variable" && !byEnd.get(to)?.some((edge) => isCallable(edge.to)))));
  const folds = fold && way === "dependencies" && called.size > 0;
  const rows = starts.map((id): Row => ({ id, parent: undefined, depth: 0, parts: ["", label(id), ""] }));
  const seen = new Set(starts);
  for (const parent of rows) {
    const depth = parent.depth + 1;
    const indent = "  ".repeat(Math.min(depth, 12));
    const own = new Set(parent.parent ? [] : starts);
    const folded: string[] = [];
    for (const edge of (!parent.folded && byEnd.get(parent.id)) || []) {
      const id = edge[far];
      // Each start lists all its own neighbours, even those that another start has too.
      if (parent.parent ? seen.has(id) : own.has(id)) continue;
      seen.add(id);
      own.add(id);
      if (folds && folded.length < NAMES_FOLDED && isOnlyNamed(edge)) folded.push(id);
      else {
        const note = noteOn(edge, nodes.get(id), depth);
        rows.push({ id, parent, depth, parts: [`${indent}${arrow(edge, way)} `, label(id), note] });
      }
    }
    const names = folded.map((id) => id.slice(id.indexOf(":") + 1)).join(", ");
    if (names) rows.push({ id: "", parent, depth, folded, parts: [`${indent}→ uses `, names, ""] });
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
