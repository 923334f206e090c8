// Resolves the IDs and globs in the `[reach]` settings to nodes.
import { isUsageError } from "../../graph/errors.ts";
import { settingRules } from "../../workspace/patterns.ts";
import type { ReachGraph, ReachNode } from "./graph.ts";

/** A setting that no longer says something true. */
export interface ReachProblem {
  setting: "root" | "exempt" | "edge" | "disposition";
  /** The ID, glob or kind that the setting names. For an edge, both ends. */
  subject: string;
  problem: "missing" | "unneeded" | "unquoted";
  message: string;
}

/** The node that a setting names, if there is exactly one. */
export async function find(graph: ReachGraph, text: string): Promise<string | undefined> {
  if (graph.nodes.has(text)) return text;
  try {
    const id = await graph.resolve(text);
    return graph.nodes.has(id) ? id : undefined;
  } catch (error) {
    if (isUsageError(error)) return undefined;
    throw error;
  }
}

/** A node, and then each one around it. */
export function lineage(graph: ReachGraph, id: string): string[] {
  const parent = graph.nodes.get(id)?.parent;
  return parent === undefined ? [id] : [id, ...lineage(graph, parent)];
}

/** The nodes that each ID and glob stands for. With `deep`, an ID also stands for what its node holds. */
export async function select(
  graph: ReachGraph,
  { ids = [], globs = [] }: { ids?: string[]; globs?: string[] },
  deep: boolean,
): Promise<Map<string, string[]>> {
  const where = (test: (node: ReachNode) => boolean): string[] =>
    [...graph.nodes.values()].filter(test).map((node) => node.id);
  const selected = new Map<string, string[]>();
  for (const text of ids) {
    const id = await find(graph, text);
    const path = graph.nodes.get(id ?? "")?.path;
    if (id === undefined || !deep) selected.set(text, id === undefined ? [] : [id]);
    else
      selected.set(
        text,
        where((node) => node.path === path && lineage(graph, node.id).includes(id)),
      );
  }
  for (const glob of globs) {
    const rules = settingRules([glob]);
    selected.set(
      glob,
      where(({ id, path }) => rules.ignores(id) || Boolean(path && rules.ignores(path))),
    );
  }
  return selected;
}

export function missing(setting: ReachProblem["setting"], subject: string): ReachProblem {
  return { setting, subject, problem: "missing", message: `The ${NOUNS[setting]} ${subject} matches no node.` };
}

export function unneeded(setting: ReachProblem["setting"], subject: string, why: string): ReachProblem {
  return { setting, subject, problem: "unneeded", message: `The ${NOUNS[setting]} ${subject} is not needed: ${why}.` };
}

const NOUNS = { root: "root", exempt: "exemption", edge: "wired edge", disposition: "disposition for" };
