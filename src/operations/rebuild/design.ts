// Turns a stored blueprint into the tasks that a writer is given, one for each unit.
import { at } from "../../graph/collections.ts";
import { definitionId, fileId } from "../../graph/ids.ts";
import type { DependencyKind } from "../../graph/types.ts";
import type { Blueprint } from "./format.ts";

/** The tokens of the ID and the fence around each definition in a reply. */
const REPLY_OVERHEAD = 25;

export interface Task {
  id: string;
  features: string[];
  /** 0 if it has no body to write. */
  tokens: number;
  signature: string | undefined;
  path: string;
  localId: string;
  feature: { path: string; features: string[] } | undefined;
  uses: { kind: DependencyKind; task: Task }[];
}

/** A blueprint with its indexes followed. */
export interface Design {
  batches: Task[][];
  edges: { from: string; to: string; kind: DependencyKind }[];
}

export function designOf({ units, files, hierarchy, edges, batches }: Blueprint): Design {
  const tasks = units.flatMap(({ path, list }) =>
    list.map(([localId, , features, place, tokens, signature]): Task => {
      const id = definitionId(path, localId);
      return { id, path, localId, features, tokens, signature, feature: hierarchy[place], uses: [] };
    }),
  );
  const idOf = (end: number): string => (end < 0 ? fileId(at(files, -1 - end).path) : at(tasks, end).id);
  const design: Design = { batches: batches.map((batch) => batch.units.map((index) => at(tasks, index))), edges: [] };
  for (const [kind, pairs] of Object.entries(edges) as [DependencyKind, [number, number][]][]) {
    for (const [from, to] of pairs) {
      design.edges.push({ from: idOf(from), to: idOf(to), kind });
      if (from >= 0 && to >= 0) at(tasks, from).uses.push({ kind, task: at(tasks, to) });
    }
  }
  return design;
}

/** Splits tasks, in order, into parts whose source fits a budget. */
export function inParts(tasks: Task[], budget: number): Task[][] {
  const parts: Task[][] = [];
  let used = Infinity;
  for (const task of tasks) {
    const tokens = task.tokens + REPLY_OVERHEAD;
    if (used + tokens > budget) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(task);
    used += tokens;
  }
  return parts;
}
