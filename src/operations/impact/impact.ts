// What a change touches, what depends on it, and which tests to run.
import { compare, ensure } from "../../graph/collections.ts";
import { messageOf } from "../../graph/errors.ts";
import { fileId, isRouteId } from "../../graph/ids.ts";
import { type Context, checkCount } from "../../indexer/query-context.ts";
import { atRevision } from "../../indexer/revision.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import { decode } from "../../workspace/decode.ts";
import { type Commits, History, resolveSides, type Sides } from "../../workspace/history.ts";
import { readText } from "../../workspace/read.ts";
import { type Run, readRuns } from "../observe/observations.ts";
import { UserFinder } from "../shared/neighbors.ts";
import { withVersions } from "../shared/versions.ts";
import type { Change } from "./changes.ts";
import { Code } from "./code.ts";
import { commandsFor } from "./commands.ts";
import { type Comparison, compareWith, type TextReader } from "./compare.ts";
import { docsNaming } from "./docs.ts";
import { FileChanges } from "./files.ts";
import { dependentsOfChange, provedTests, type Reached } from "./proved.ts";
import type { AffectedNode, ImpactResult, ListedNode } from "./result.ts";
import { selectTests } from "./selection.ts";
import { Suite } from "./suite.ts";

export type { ImpactResult };

export interface ImpactOptions {
  /** `REV`, `A..B` or `A...B`, as `git diff` reads them. By default, uncommitted work. In a folder of clones, `CLONE:` may go before it. */
  revision?: string;
  /** How many edges to follow from a change. By default, all. The tests beyond that become possible ones. */
  depth?: number;
}

/** The caller holds the write transaction, since other revisions are looked at through the index. */
export async function impact(context: Context, options: ImpactOptions = {}): Promise<ImpactResult> {
  const { root } = context;
  const depth = checkCount("depth", options.depth ?? -1, 0, true);
  const clones = context.store.clones();
  const range = await resolveSides(root, clones, options.revision, context.warn);
  const history = await History.open(root, clones, range.base);
  const result = await (range.head
    ? atRevision(context, range.head, ({ text }) => analyse(context, range, history, depth, text), history)
    : analyse(context, range, history, depth, (path) => readText(root, path)));
  const { changed, affected, tests, possibleTests } = result;
  return withVersions(context, result, () => [...changed, ...affected, ...tests, ...possibleTests].map(({ id }) => id));
}

/** The index holds the newer side. `manifestText` reads that side's manifests. */
async function analyse(
  context: Context,
  range: Sides,
  history: History,
  depth: number,
  manifestText: (path: string) => string | undefined,
): Promise<ImpactResult> {
  const { root, store, settings } = context;
  const textsOf = textReader(root, history, range.head);
  const comparison = await compareWith(context, range, history, textsOf);
  const code = await Code.load(store, manifestText);
  const suite = new Suite(code);
  const files = new FileChanges(code, suite, comparison, settings);
  const changed = [...comparison.changed, ...files.changed].sort((a, b) => compare(a.id, b.id));
  const real = changed.filter(({ change }) => change !== "cosmetic");
  const seeds = new Set(real.flatMap(({ id, from }) => (from ? [id, from] : [id])));

  const reached = dependentsOfChange(code, seeds, comparison.orphans, depth);
  const runs = observedRuns(context);
  const dependent = runs.length > 0 ? reached.flatMap(({ node }) => suite.standingFor(node)) : [];
  const dependentTests = [...new Set(dependent)].flatMap((holder) => suite.running(holder));
  const selection = selectTests(code, suite, real, comparison, [...files.widenings.values()], runs, dependentTests);
  const proved = provedTests(suite, reached, selection);
  const isProved = (test: StoredNode): boolean =>
    proved.has(test) || (test.parent !== undefined && isProved(code.at(test.parent)));
  const possibleTests = [...selection.tests].filter(([test]) => !isProved(test));

  const areas = new Map<string, string>();
  const describe = ({ node, chain }: Reached): AffectedNode => ({
    ...publicNode(node),
    area: ensure(areas, node.path, () => store.hierarchy.placeOf(fileId(node.path))?.split("/")[0] ?? ""),
    chain,
  });
  const product = reached.filter(({ node }) => !suite.isTestCode(node));
  const routes = product.filter(({ node }) => node.kind === "route");
  const affected = product.filter(
    ({ node }) => !seeds.has(node.id) && code.stored.has(node.path) && node.kind !== "route",
  );
  const finder = new UserFinder(store);
  const possible = reached.flatMap(({ node }) =>
    seeds.has(node.id) && code.definition(node) ? finder.possible(node) : [],
  );
  const [oldest] = runs.toSorted((a, b) => compare(a.time, b.time));
  return {
    changed,
    affected: affected.map(describe),
    tests: [...proved.values()].map(describe),
    possibleTests: possibleTests.map(([test, reason]) => ({ ...publicNode(test), reason })),
    ...commandsFor(code, suite, [...proved.keys(), ...possibleTests.map(([test]) => test)]),
    routes: routes.map(describe),
    resources: resourcesOf(code, reached, await docsNaming(context, namedInDocs(real, comparison), textsOf)),
    untested: selection.unreached.map(({ id }) => id),
    notAnalysed: files.notAnalysed,
    ...(history.absent.size > 0 && { absentFiles: history.absent.size }),
    ...(oldest && {
      observed: {
        time: oldest.time,
        commit: oldest.commit,
        ruledOut: selection.ruledOut.filter((test) => !isProved(test)).length,
      },
    }),
    possible: possible.sort((a, b) => compare(a.to, b.to)),
    lowerBound:
      possible.length + possibleTests.length + files.notAnalysed.length > 0 ||
      affected.some(({ node }) => finder.possible(node).length > 0),
  };
}

/** Observations only narrow the answer, so without them it is still right. */
function observedRuns({ root, warn }: Context): Run[] {
  try {
    return readRuns(root);
  } catch (error) {
    warn(messageOf(error));
    return [];
  }
}

/** What is gone or has another interface comes first. */
function namedInDocs(changes: Change[], { before, after }: Comparison): string[] {
  const isProduct = (id: string): boolean => isRouteId(id) || (before.get(id) ?? after.get(id))?.node.role === "source";
  return changes
    .filter(({ change, kind }) => change !== "added" && kind !== "file" && kind !== "resource")
    .toSorted((a, b) => Number(!a.api) - Number(!b.api))
    .map(({ id, from }) => from ?? id)
    .filter(isProduct);
}

function resourcesOf(code: Code, reached: Reached[], docs: Map<string, string[]>): ListedNode[] {
  const listed = new Map<string, ListedNode>();
  for (const { node, chain } of reached.filter(({ node }) => node.kind === "resource")) {
    listed.set(node.id, { ...publicNode(node), reason: chain.length > 1 ? `uses ${chain.at(-2)}` : "changed" });
  }
  for (const [path, names] of docs) {
    const node = code.node(fileId(path));
    if (node) ensure(listed, node.id, () => ({ ...publicNode(node), reason: `names ${names.join(", ")}` }));
  }
  return [...listed.values()];
}

function textReader(root: string, history: History, commits: Commits | undefined): TextReader {
  return async (paths) => {
    if (!commits || paths.length === 0) return (path) => readText(root, path);
    const wanted = new Set(paths);
    const entries = (await history.tree(commits)).filter(({ path, missing }) => wanted.has(path) && !missing);
    const blobs = await history.blobs(entries);
    const texts = new Map(entries.map(({ path, blob }) => [path, decode(blobs.get(blob) ?? Buffer.of())]));
    return (path) => texts.get(path);
  };
}
