// Chooses the tests that may run a change, beyond those that the edges prove.
import { groupBy } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { isFunction } from "../observe/hashes.ts";
import type { Run } from "../observe/observations.ts";
import type { Change } from "./changes.ts";
import type { Code } from "./code.ts";
import type { Comparison } from "./compare.ts";
import type { Widening } from "./files.ts";
import { Observed } from "./observed.ts";
import { OnLoad } from "./on-load.ts";
import { TestFlow } from "./possible.ts";
import type { Suite } from "./suite.ts";

export interface Selection {
  /** Each with its reason, nearest first. */
  tests: Map<StoredNode, string>;
  /** The tests that only an observation keeps out. */
  ruledOut: StoredNode[];
  /** The changed functions that no test may run. */
  unreached: StoredNode[];
}

const BEYOND_DEPTH = "it depends on the change";

/** `dependent` are the tests that the edges lead to. */
export function selectTests(
  code: Code,
  suite: Suite,
  changes: Change[],
  comparison: Comparison,
  widenings: Widening[],
  runs: Run[],
  dependent: StoredNode[],
): Selection {
  const observed = new Observed(
    code,
    suite,
    runs,
    new Set(changes.flatMap(({ id, from, kind }) => (kind === "file" ? [] : [id, from ?? id]))),
  );
  const changed = changes.flatMap((change) => code.node(change.id) ?? []);
  const coverable = new Set(
    changes.flatMap(
      (change) => (runs.length > 0 && showsInCoverage(code, change, comparison) && code.node(change.id)) || [],
    ),
  );
  // A function whose local function alone has changed did nothing new when it ran on load.
  const ranOnLoad = [...coverable].filter((node) => observed.ranOutside(node) && !isShellUnchanged(node, comparison));
  const { starts, unexplained } = new OnLoad(code, suite, observed).explain(ranOnLoad);
  for (const node of unexplained) coverable.delete(node);
  const surrounding = [...new Set(changes.flatMap((change) => alsoTouched(code, change, comparison)))];
  const loaded = widenings.flatMap(({ nodes }) => nodes.filter((node) => !suite.has(node)));
  const flow = new TestFlow(code, suite, [...changed, ...surrounding, ...loaded], starts);

  const tests = new Map<StoredNode, string>();
  const add = (test: StoredNode, reason: string): unknown => tests.has(test) || tests.set(test, reason);
  for (const [id, reason] of observed.witnesses()) {
    const test = code.node(id);
    if (test && suite.has(test)) add(test, reason);
  }
  const coveringOf = (node: StoredNode): Run[] => (coverable.has(node) ? observed.runsCovering(node) : []);
  const dropped = new Set<StoredNode>();
  const groups = groupBy(changed, (node) =>
    coveringOf(node)
      .map((run) => runs.indexOf(run))
      .join(),
  );
  for (const nodes of groups.values()) {
    const covering = coveringOf(nodes[0] as StoredNode);
    for (const [test, guess = BEYOND_DEPTH] of flow.testsOf(nodes)) {
      const reason = covering.length > 0 ? observed.doubt(test, covering) : guess;
      if (reason) add(test, reason);
      else dropped.add(test);
    }
  }
  for (const [test, guess = BEYOND_DEPTH] of flow.testsOf(surrounding)) add(test, guess);
  for (const test of flow.testsOf(starts).keys()) add(test, "the changed code runs when it is loaded");
  for (const { nodes, reason } of widenings) {
    for (const test of nodes.filter((node) => suite.has(node))) add(test, reason);
    for (const test of flow.testsOf(nodes.filter((node) => !suite.has(node))).keys()) add(test, reason);
  }

  // The edges also lead through overrides whose class a test never uses.
  if (coverable.size === changes.length) {
    const coverings = [...groups.values()].map(([node]) => coveringOf(node as StoredNode));
    for (const test of dependent) if (coverings.every((some) => !observed.doubt(test, some))) dropped.add(test);
  }

  const wasThere = (node: StoredNode): boolean => comparison.before.has(node.id) && coveringOf(node).length > 0;
  const isReached = (node: StoredNode): boolean =>
    observed.wasRun(node.id) || (flow.isReached(node) && !wasThere(node));
  return {
    tests,
    ruledOut: [...dropped].filter((test) => !tests.has(test)),
    unreached: changed.filter(
      (node) => isFunction(node) && node.role === "source" && !suite.isTestCode(node) && !isReached(node),
    ),
  };
}

function isShellUnchanged({ id }: StoredNode, { before, after }: Comparison): boolean {
  const shell = after.get(id)?.shell;
  return shell !== undefined && shell === before.get(id)?.shell;
}

/**
 * Whether only the tests that ran changed code can notice a change. A decorator or a new override alters what runs, and a
 * framework may refuse a request by its handler's parameters.
 */
function showsInCoverage(code: Code, { id, kind, change }: Change, { before, after }: Comparison): boolean {
  const node = code.node(id);
  const definition = node && code.definition(node);
  if (!definition || !isFunction({ kind })) return false;
  if (change === "modified" || change === "drifted") return before.get(id)?.header === after.get(id)?.header;
  const { entry, tags } = definition;
  const { links } = code.store;
  const isPlain =
    entry.decorators.length === 0 && !entry.isConstructor && !tags.includes("special") && !tags.includes("override");
  return isPlain && links.to(node.n).length > 0 && !links.from(node.n).some((edge) => edge.kind === "overrides");
}

/** What else a change reaches: the former users of what is gone, and the file whose loading runs it. */
function alsoTouched(
  code: Code,
  { id, from, kind, change }: Change,
  { before, after, orphans }: Comparison,
): StoredNode[] {
  const formerUsers = [id, from].flatMap((each) => orphans.get(each ?? "") ?? []).map((edge) => edge.from);
  const gone = before.get(change === "removed" ? id : (from ?? ""));
  const now = after.get(id);
  const runsOnLoad =
    now && (kind === "class" || kind === "variable" || (before.has(id) && before.get(id)?.lead !== now.lead));
  // A new test, or a new class of tests, changes nothing for the tests beside it.
  const isNewTest = change === "added" && now?.node.role === "test" && kind === "class";
  const ids = [...formerUsers, gone?.parent, runsOnLoad && !isNewTest ? fileId(now.node.path) : undefined];
  return ids.flatMap((each) => (each === undefined ? [] : (code.node(each) ?? [])));
}
