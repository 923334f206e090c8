// Asks the built command about a clone.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { featurePathOf } from "../../src/graph/ids.ts";
import type { MapNode, MapResult } from "../../src/operations/map/map.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export function rpgraph(root: string, ...args: string[]): string {
  return execFileSync(process.execPath, [CLI, "-C", root, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
}

function filePlaces(node: MapNode): [string, string][] {
  return node.children.flatMap((child): [string, string][] =>
    child.kind === "file" && child.path ? [[child.path, featurePathOf(node.id)]] : filePlaces(child),
  );
}

/** The feature path of each file. */
export function placesIn(root: string): Map<string, string> {
  const { areas }: MapResult = JSON.parse(rpgraph(root, "map", "--json"));
  return new Map(areas.flatMap(filePlaces));
}
