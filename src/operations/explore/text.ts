import { groupBy } from "../../graph/collections.ts";
import { isRouteId } from "../../graph/ids.ts";
import type { GraphNode } from "../../graph/types.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, located, number, tokensOf } from "../shared/format.ts";
import type { Dependency } from "../shared/neighbors.ts";
import { chainText } from "./chain-text.ts";
import type { ExploreResult } from "./explore.ts";

interface Row {
  id: string;
  parent: Row | undefined;
  depth: number;
  text: string;
}

const TITLES = { dependencies: "Dependencies (what it uses)", dependents: "Dependents (what uses it)" };

export function exploreText(result: ExploreResult, budget: number = DEFAULT_BUDGET): string {
  const text = result.paths ? chainText(result, budget) : treeText(result, budget);
  return result.testsLeftOut ? `${text}\n${counted(result.testsLeftOut, "node")} of tests left out.` : text;
}

/** A tree for each direction. Where the budget runs out, the nearest nodes are kept. */
function treeText(result: ExploreResult, budget: number): string {
  const nodes = new Map(result.nodes.map((node) => [node.id, node]));
  const ways = result.direction === "both" ? (["dependencies", "dependents"] as const) : [result.direction];
  const possible = possibleLines(result, budget / 5);
  const trees = ways.map((way) => ({ way, rows: rowsOf(result, nodes, way) }));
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
          rows.map((row) => row.text),
          share,
        ).length,
      ),
    );
    for (const { id } of kept) shown.add(id);
    const children = groupBy(kept, (row) => row.parent);
    const stack = (children.get(undefined) ?? []).toReversed();
    const printed: string[] = [];
    for (let row = stack.pop(); row; row = stack.pop()) {
      printed.push(row.text);
      stack.push(...(children.get(row) ?? []).toReversed());
    }
    return [
      `${TITLES[way]}:`,
      ...printed,
      ...(rows.some((row) => row.parent) || (rows.length < nodes.size && ways.length === 1) ? [] : ["  none proved"]),
    ];
  });

  // With a filter on kinds, the nodes between these and the start are left out.
  const inTrees = new Set(trees.flatMap(({ rows }) => rows.map((row) => row.id)));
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
    ...(count < result.total ? [note] : []),
  ].join("\n");
}

/** Breadth first, so that a row's parent comes before it. */
function rowsOf({ starts, edges }: ExploreResult, nodes: Map<string, GraphNode>, way: keyof typeof TITLES): Row[] {
  const [near, far] = way === "dependencies" ? (["from", "to"] as const) : (["to", "from"] as const);
  const byEnd = groupBy(edges, (edge) => edge[near]);
  const label = (id: string): string => {
    const node = nodes.get(id);
    return node ? located(node) : id;
  };
  const rows = starts.map((id): Row => ({ id, parent: undefined, depth: 0, text: label(id) }));
  const seen = new Set(starts);
  for (const parent of rows) {
    for (const edge of byEnd.get(parent.id) ?? []) {
      const id = edge[far];
      if (seen.has(id)) continue;
      seen.add(id);
      const depth = parent.depth + 1;
      const feature = depth === 1 ? nodes.get(id)?.features[0] : undefined;
      const text = `${"  ".repeat(Math.min(depth, 12))}${arrow(edge, way)} ${label(id)}${feature ? `  ${clip(feature, 50)}` : ""}`;
      rows.push({ id, parent, depth, text });
    }
  }
  return rows;
}

function arrow({ kind, to, via, basis }: Dependency, way: keyof typeof TITLES): string {
  const notes = [via && `via ${via.slice(via.indexOf(":") + 1)}`, basis === "flow" && "inferred"].filter(Boolean);
  return `${way === "dependencies" ? "→" : "←"} ${isRouteId(to) && kind === "invokes" ? "requests" : kind}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function possibleLines({ possible }: ExploreResult, budget: number): string[] {
  if (possible.length === 0) return [];
  const lines = fitting(
    possible.map(({ from, sites }) => `  ? ${from} [${sites.slice(0, 4).join(", ")}]`),
    budget,
  );
  const count =
    lines.length < possible.length ? `${lines.length} of ${number(possible.length)} shown` : number(possible.length);
  return [
    `Possible (${possible.every(({ to }) => isRouteId(to)) ? "URL not fully known" : "same name, unresolved"}; ${count}):`,
    ...lines,
  ];
}
