// Lays out the treemap.
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { type Item, isGroup } from "./tree.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cell extends Box {
  item: Item;
  name: string;
  /** 0 for the children of the item in focus. */
  depth: number;
  /** Its own children are drawn inside it, below its name. */
  open: boolean;
}

const GAPS = [6, 3, 2, 2, 2];
const HEADERS = [28, 21, 20, 20];
const PADDING = 4;
/** The pixels that each child needs on average for a cell to open, by its depth. */
const ROOM_PER_CHILD = [700, 2000, 2400, 3200];
/** Below the second level, only folders open, and only with this many pixels. */
const LEAST_DEEP_ROOM = 36_000;
/** The least pixels of a cell, so that a tiny file beside a huge one is no sliver. */
const LEAST_ROOM = 600;

function tile(items: Item[], { x, y, width, height }: Box, gap: number): [Item, Box][] {
  type Part = { item?: Item; children?: Part[] };
  const lines = items.reduce((sum, item) => sum + item.lines, 0);
  const least = Math.max(1, lines * Math.min(LEAST_ROOM / (width * height), 0.2 / items.length));
  // Beside one huge cell, the rest keep a strip that is wide enough to see.
  const strip = Math.min(0.15, (5 * gap) / Math.min(width, height));
  const weight = ({ lines: own }: Item): number => Math.max(least, Math.min(own, Math.max(lines - own, least) / strip));
  const top = hierarchy<Part>({ children: items.map((item) => ({ item })) })
    .sum(({ item }) => (item ? weight(item) : 0))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  // Names are wide, so the cells are laid out in a narrower box and stretched.
  const stretch = 1.7;
  const laid = treemap<Part>()
    .tile(treemapSquarify.ratio(1))
    .size([(width + gap) / stretch, height + gap])(top);
  return (laid.children ?? []).flatMap(({ data: { item }, x0, x1, y0, y1 }): [Item, Box][] => {
    const [left, right, upper, lower] = [x0 * stretch, x1 * stretch, y0, y1].map(Math.round) as [
      number,
      number,
      number,
      number,
    ];
    const box = {
      x: x + left,
      y: y + upper,
      width: Math.max(2, right - left - gap),
      height: Math.max(2, lower - upper - gap),
    };
    return item ? [[item, box]] : [];
  });
}

/** A group with one group inside it would draw two frames round the same thing. */
function innermost(item: Item): Item {
  const [only, other] = item.children;
  return only && !other && isGroup(only) ? innermost(only) : item;
}

/** The cells inside `focus`, parents first. Only what is large enough to read is opened, so their number stays small. */
export function layOut(focus: Item, box: Box, depth = 0): Cell[] {
  return tile(focus.children, box, GAPS[depth] ?? 0).flatMap(([item, { x, y, width, height }]) => {
    const inner = innermost(item);
    const name = item.kind === "folder" ? item.name + inner.id.slice(item.id.length) : item.name;
    const header = HEADERS[depth] ?? 0;
    const room = { x: x + PADDING, y: y + header, width: width - 2 * PADDING, height: height - header - PADDING };
    const pixels = room.width * room.height;
    const roomy =
      room.width >= 70 && room.height >= 30 && (depth < 2 || (item.kind === "folder" && pixels >= LEAST_DEEP_ROOM));
    const open =
      roomy && inner.children.length > 0 && pixels / inner.children.length > (ROOM_PER_CHILD[depth] ?? Infinity);
    return [{ item, name, x, y, width, height, depth, open }, ...(open ? layOut(inner, room, depth + 1) : [])];
  });
}

/** The transform that puts what lies in `from` over `to`. */
export function transformOf(from: Box, to: Box): string {
  const [across, down] = [to.width / from.width, to.height / from.height];
  return `translate(${to.x - from.x * across}px, ${to.y - from.y * down}px) scale(${across}, ${down})`;
}
