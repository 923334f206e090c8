// Finds what used to reach a node, so that the guard can say which edge was lost.
import { compare } from "../../graph/collections.ts";
import type { Context } from "../../indexer/query-context.ts";
import { atRevision } from "../../indexer/revision.ts";
import { runGit } from "../../workspace/git.ts";
import { checkoutOf } from "../../workspace/root.ts";
import type { ReachEdge } from "./why.ts";

const MAX_COMMITS = 200;

/** The edges into some nodes at the last commit, and then those at the commit that last moved the pin. */
export async function formerEdges(context: Context, ids: string[], logName: string): Promise<ReachEdge[]> {
  const { nodes, links } = context.store;
  const into = (to: string): ReachEdge[] => {
    const node = nodes.get(to);
    const edges = node ? links.to(node.n) : [];
    return edges
      .map(({ source, kind }) => ({ from: nodes.at(source).id, to, kind }))
      .sort((a, b) => compare(a.from, b.from));
  };
  const edges: ReachEdge[][] = [];
  for (const commit of await commitsToSearch(context.root, logName)) {
    edges.push(await atRevision(context, new Map([["", commit]]), async () => ids.flatMap(into)));
  }
  return edges.flat();
}

/** HEAD, and the oldest of its recent ancestors that has the same log. */
async function commitsToSearch(root: string, logName: string): Promise<Set<string>> {
  const revisions = Array.from({ length: MAX_COMMITS }, (_, back) => `HEAD~${back}`);
  const input = revisions.map((each) => `${each}\n${each}:./.rpgraph/${logName}\n`).join("");
  // Without git or without commits there is no history, and the edge stays unknown.
  const output = checkoutOf(root) ? await runGit(root, "cat-file", ["--batch-check"], input).catch(() => "") : "";
  const objects = output
    .toString()
    .split("\n")
    .map((line) => /^([0-9a-f]{40,64}) (?:commit|blob) /.exec(line)?.[1]);
  const [head, log] = objects;
  let oldest = 0;
  while (log !== undefined && objects[oldest + 3] === log) oldest += 2;
  return new Set([head, objects[oldest]].filter((commit) => commit !== undefined));
}
