// Lays out the diagram of dependencies: its boxes, and the arrows between them.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import { at, groupBy } from "../../graph/collections.ts";
import type { Tie } from "../../graph/strongest.ts";
import type { Box } from "./layout.ts";
import type { Item } from "./tree.ts";

export const NAME_LENGTH = 30;
const HEIGHT = 50;
const MARGIN = 12;
const ARROW = 9;
const PORT_GAP = 18;

/** A tie on its way from one box to another. */
export interface Arrow extends Tie {
  points: Point[];
}

export interface Arrangement {
  boxes: Map<string, Box>;
  arrows: Arrow[];
  bounds: Box;
}

/** Puts the parts in rows, with users above what they use. */
export function arrange(parts: Item[], ties: Tie[]): Arrangement {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ acyclicer: "greedy", nodesep: 30, edgesep: 14, ranksep: 50 });
  // Keyed by index, since the library keeps its nodes in plain objects and a name could be `constructor`.
  const key = (id: string): string => `n${parts.findIndex((part) => part.id === id)}`;
  for (const { id, name } of parts) {
    graph.setNode(key(id), { width: Math.max(140, 36 + 8 * Math.min(name.length, NAME_LENGTH)), height: HEIGHT });
  }
  for (const { from, to, weight } of ties) {
    graph.setEdge(key(from), key(to), { weight: Math.ceil(Math.log2(weight + 1)) });
  }
  layout(graph);
  const boxes = new Map(
    parts.map(({ id }) => {
      const { x = 0, y = 0, width, height } = graph.node(key(id));
      return [id, { x: x - width / 2, y: y - height / 2, width, height }];
    }),
  );
  // The library gives a point in each row that a tie passes and one in each gap. A tie runs straight past a row.
  const passes = ({ from, to }: Tie): Point[] => {
    const points = graph.edge(key(from), key(to)).points ?? [];
    const reach = (Math.sign(at(points, points.length - 1).y - at(points, 0).y) * HEIGHT) / 2;
    const inRows = points.slice(1, -1).filter((_, index) => index % 2 === 1);
    return inRows.flatMap(({ x, y }) => [-reach, reach].map((offset) => ({ x, y: y + offset })));
  };
  const arrows = connect(ties, boxes, passes);
  const corners = [...boxes.values()].flatMap(({ x, y, width, height }) => [
    { x, y },
    { x: x + width, y: y + height },
  ]);
  const all = [...corners, ...arrows.flatMap(({ points }) => points)];
  const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - 3 * MARGIN];
  return {
    boxes,
    arrows,
    bounds: { x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + 3 * MARGIN - y },
  };
}

/** Gives each tie a port of its own on the top or bottom of both its boxes, in an order that avoids crossings. */
export function connect(ties: Tie[], boxes: Map<string, Box>, passes: (tie: Tie) => Point[] = () => []): Arrow[] {
  const ends: { box: Box; port: Point; towards: number }[] = [];
  const arrows = ties.flatMap((tie): Arrow[] => {
    const [from, to] = [boxes.get(tie.from), boxes.get(tie.to)];
    if (!from || !to) return [];
    const between = passes(tie);
    const port = (box: Box, other: Box, next: Point | undefined): Point => {
      const point = { x: box.x + box.width / 2, y: other.y < box.y ? box.y : box.y + box.height };
      ends.push({ box, port: point, towards: next?.x ?? other.x + other.width / 2 });
      return point;
    };
    return [{ ...tie, points: [port(from, to, between[0]), ...between, port(to, from, between.at(-1))] }];
  });
  for (const side of groupBy(ends, ({ port }) => `${port.x} ${port.y}`).values()) {
    for (const [index, { box, port }] of side.sort((a, b) => a.towards - b.towards).entries()) {
      port.x += (index - (side.length - 1) / 2) * Math.min(PORT_GAP, (box.width - 20) / side.length);
    }
  }
  return arrows;
}

/** The line of an arrow, upright at every point, and its head. */
export function shapesOf({ points }: Arrow): [line: string, head: string] {
  const [before, tip] = [at(points, points.length - 2), at(points, points.length - 1)];
  const neck = tip.y + (before.y < tip.y ? -ARROW : ARROW);
  const line = [...points.slice(0, -1), { x: tip.x, y: neck }].map(({ x, y }, index) => {
    const last = points[index - 1];
    if (!last) return `M${x},${y}`;
    // Within one row, it hangs below both boxes.
    const middle = last.y === tip.y ? y + 3 * ARROW : (last.y + y) / 2;
    return `C${last.x},${middle} ${x},${middle} ${x},${y}`;
  });
  return [line.join(""), `${tip.x},${tip.y} ${tip.x - 5.5},${neck} ${tip.x + 5.5},${neck}`];
}
