// The map as a reader should see it: without the levels that add nothing.
import { isAbstract } from "../../graph/types.ts";
import { isUnnamed } from "../../hierarchy/places.ts";
import type { MapNode } from "./map.ts";

export interface Part {
  node: MapNode;
  /** The files and definitions that lie in none of its parts. */
  own: MapNode[];
  parts: Part[];
  /** Its lines of text, in each layout that has been tried. */
  written: Map<string, string[]>;
}

export function partOf(node: MapNode): Part {
  const part: Part = { node, own: [], parts: [], written: new Map() };
  const add = ({ children }: MapNode, isAlone: boolean): void => {
    for (const child of children) {
      const isOnly = isAlone && children.length === 1;
      if (!isAbstract(child.kind)) part.own.push(child);
      else if (isUnnamed(child.name) || (isOnly && child.children.length > 0)) add(child, isOnly);
      else part.parts.push(partOf(child));
    }
  };
  add(node, true);
  return part;
}

/** The first file of each part comes before the second of any, so a short list shows every layer of a subject. */
export function leavesOf({ own, parts }: Part): MapNode[] {
  return [own, ...parts.map(leavesOf)]
    .flatMap((leaves) => [...leaves.entries()])
    .sort((a, b) => a[0] - b[0])
    .map(([, leaf]) => leaf);
}
