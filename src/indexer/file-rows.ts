// The rows of a file's nodes, which rest on its path as well as its content.
import { posix } from "node:path";
import { at } from "../graph/collections.ts";
import type { Role } from "../graph/types.ts";
import { fileFeatures, fileTitle } from "../hierarchy/features.ts";
import { roleOf } from "../languages/roles.ts";
import { type NewNode, packNodes } from "../store/nodes.ts";
import type { Described } from "../store/parses.ts";

export interface FileRows {
  role: Role;
  title: string;
  broken: number;
  generated: number;
  count: number;
  nodes: string;
}

/** Without `numbers`, the file's node is 0 and its definitions follow. */
export function fileRows(path: string, outline: Described, numbers?: number[]): FileRows {
  const numberAt = (index: number): number => (numbers ? at(numbers, index + 1) : index + 1);
  const own: NewNode = {
    n: numberAt(-1),
    localId: "",
    name: posix.basename(path),
    kind: "file",
    parent: undefined,
    lines: [1, outline.lineCount],
    hash: outline.hash,
    derived: fileFeatures(path, outline, outline.features),
  };
  const definitions = outline.entries.map(({ localId, name, kind, parent, lines, hash, isConstructor }, i): NewNode => {
    const derived = at(outline.features, i);
    return { n: numberAt(i), localId, name, kind, parent: numberAt(parent), lines, hash, derived, isConstructor };
  });
  return {
    role: roleOf(path, outline.entries),
    title: fileTitle(path, outline),
    broken: Number(outline.broken),
    generated: Number(outline.generated === true),
    count: 1 + definitions.length,
    nodes: packNodes([own, ...definitions]),
  };
}
