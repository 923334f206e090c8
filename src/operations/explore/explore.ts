// Walks the graph out from some nodes, or from them to a target.
import { ensure, groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { type Direction, EDGE_KINDS, type GraphNode, NODE_KINDS } from "../../graph/types.ts";
import { walk } from "../../graph/walk.ts";
import { type Context, checkChoice, checkCount } from "../../indexer/query-context.ts";
import { readText } from "../../workspace/read.ts";
import type { Dependency, PossibleUse } from "../shared/neighbors.ts";
import { resolveMany } from "../shared/resolve-many.ts";
import { withVersions } from "../shared/versions.ts";
import type { WithVersions } from "../shared/versions-text.ts";
import { type GraphView, repositoryView } from "../shared/view.ts";
import { type ChainStep, findChains, findGuess, findReverse, type NearMiss, withMembers } from "./chains.ts";
import { guardOf } from "./guards.ts";
import { isHelper } from "./helpers.ts";

const DIRECTIONS = ["dependencies", "dependents", "both", "upstream", "downstream"] as const;
const DEFAULT_CHAINS = 5;
const MAX_CHAINS = 1000;
const MAX_CODE = 160;
/** Each may mean reading a file. */
const MAX_QUOTED = 40;
/** More calls than a text has room for. */
const MAX_JUDGED = 300;

export interface ExploreOptions {
  /** By default, both. `upstream` means dependencies, and `downstream` dependents. */
  direction?: (typeof DIRECTIONS)[number];
  /** 2 by default, -1 for no limit. With `to`, there is no limit by default. */
  depth?: number;
  /** The node kinds to report. The walk passes through the others. */
  kinds?: string[];
  /** The edge kinds to follow. */
  edges?: string[];
  /** The most nodes to report, nearest first. With `to`, the most chains: 5 by default. */
  limit?: number;
  /** Gives the shortest chains to this node. A class, file, folder or feature stands for all that it holds. */
  to?: string;
  /** `false` leaves out tests, and counts them. */
  tests?: boolean;
}

export interface ExploreResult extends WithVersions {
  direction: Direction;
  starts: string[];
  /** The start nodes, then the others, nearest first. */
  nodes: GraphNode[];
  /**
   * The first uses of the start nodes have `code`, the line of their first site. So have the first possible uses.
   * The first calls that lead away from them have `guard`, the opening of the branch that they are in, if there is one.
   */
  edges: (Dependency & { code?: string; guard?: string })[];
  /** The callees that many files call. Unless edge kinds were asked for, the text names them and does not open them. */
  helpers?: string[];
  /** Uses of a start node's name that could not be resolved. They are no edges. */
  possible: (PossibleUse & { code?: string })[];
  /** How many nodes were found, before `limit`. */
  total: number;
  /** With `tests: false`, how many nodes that left out. */
  testsLeftOut?: number;
  /** With `to`: the nodes that it names. */
  targets?: string[];
  /** With `to`: the IDs along each of the shortest chains, from a start to the target. */
  paths?: string[][];
  /** With `to`: the steps of each path, user before used. */
  steps?: ChainStep[][];
  /** With `to`: how many chains are that short, before `limit`. */
  totalPaths?: number;
  /** With `to`: no chain of calls exists, so the paths follow imports or overrides too. */
  onlyImports?: true;
  /** With `to`, where no chain of calls exists: the nearest thing to one. It is not proved. */
  nearMiss?: NearMiss;
}

export async function explore(context: Context, ids: string[], options: ExploreOptions = {}): Promise<ExploreResult> {
  for (const kind of options.kinds ?? []) checkChoice("node kind", kind, NODE_KINDS);
  for (const kind of options.edges ?? []) checkChoice("edge kind", kind, EDGE_KINDS);
  const starts = await resolveMany(context, ids, { folders: true });
  const targets = options.to === undefined ? undefined : await resolveMany(context, [options.to], { folders: true });
  const result = exploreView(repositoryView(context.store), starts, options, targets);
  const files = new Map<string, string[]>();
  const linesOf: LinesOf = (path) => ensure(files, path, () => readText(context.root, path)?.split("\n") ?? []);
  quoteLines(context, linesOf, [...(result.steps?.flat() ?? []), ...(result.nearMiss?.steps ?? [])]);
  if (!targets && result.direction !== "dependencies") {
    const isStart = new Set(starts);
    const uses = result.edges.filter(({ to, kind }) => isStart.has(to) && /invokes|references/.test(kind));
    quoteLines(context, linesOf, [...uses.slice(0, MAX_QUOTED), ...result.possible.slice(0, MAX_QUOTED)]);
  }
  const isForward = !targets && result.direction !== "dependents";
  const onward = isForward ? edgesFrom(starts, result.edges).slice(0, MAX_JUDGED) : [];
  addGuards(context, linesOf, onward);
  const callees = [
    ...onward.map(({ to }) => to),
    ...(result.steps?.[0]?.flatMap((step) => step.alsoCalls ?? []) ?? []),
  ];
  const helpers = options.edges?.length ? [] : [...new Set(callees)].filter((id) => isHelper(context.store, id));
  if (helpers.length > 0) result.helpers = helpers;
  return withVersions(context, result, () => result.nodes.map(({ path = "" }) => path));
}

type LinesOf = (path: string) => string[];

/** The edges that lead away from the starts, nearest first. */
function edgesFrom(starts: string[], edges: ExploreResult["edges"]): ExploreResult["edges"] {
  const byUser = groupBy(edges, ({ from }) => from);
  const reached = walk(starts, (id) => (byUser.get(id) ?? []).map((edge) => ({ node: edge.to, edge })));
  return [...reached.keys()].flatMap((id) => byUser.get(id) ?? []);
}

function addGuards({ store }: Context, linesOf: LinesOf, edges: ExploreResult["edges"]): void {
  for (const edge of edges) {
    const user = store.nodes.get(edge.from);
    if (!edge.sites || (user?.kind !== "function" && user?.kind !== "method")) continue;
    if (edge.kind !== "invokes" && store.nodes.get(edge.to)?.kind !== "resource") continue;
    const guard = guardOf(linesOf(user.path), edge.sites, user.lines[0]);
    if (guard) edge.guard = guard;
  }
}

function quoteLines(context: Context, linesOf: LinesOf, steps: Pick<ChainStep, "from" | "sites" | "code">[]): void {
  for (const step of steps) {
    const [line] = step.sites ?? [];
    const node = context.store.nodes.get(step.from);
    if (line === undefined || !node) continue;
    step.code = linesOf(node.path)[line - 1]?.trim().slice(0, MAX_CODE);
  }
}

export function exploreView(
  view: GraphView,
  starts: string[],
  options: ExploreOptions,
  targets?: string[],
): ExploreResult {
  if (starts.length === 0) throw new RpgraphError("usage", "Give at least one node to start from.");
  const named = checkChoice("direction", options.direction ?? "both", DIRECTIONS);
  const direction = named === "upstream" ? "dependencies" : named === "downstream" ? "dependents" : named;
  const unique = [...new Set(starts)];
  const edges = options.edges?.length ? options.edges : undefined;
  if (targets) return chainsBetween(view, unique, targets, direction, { ...options, edges });
  return surroundings(view, unique, direction, { ...options, edges });
}

interface Reached {
  distances: Map<string, number>;
  edges: Map<string, Dependency>;
}

/** Each direction is walked on its own, so that `both` never strays to a callee's other callers. */
function reachFrom(
  view: GraphView,
  starts: string[],
  direction: Direction,
  options: ExploreOptions,
  admits: (id: string) => boolean,
): Reached {
  const depth = checkCount("depth", options.depth ?? 2, 0, true);
  const distances = new Map<string, number>();
  const edges = new Map<string, Dependency>();
  for (const way of direction === "both" ? (["dependencies", "dependents"] as const) : [direction]) {
    // By default the walk opens the start nodes, but not each class or file that they merely use.
    const opened = new Set(starts);
    const next = (id: string): { node: string; edge: Dependency }[] =>
      view.edges(id, way, options.edges).flatMap((edge) => {
        const node = way === "dependencies" ? edge.to : edge.from;
        if (!admits(node)) return [];
        if (!options.edges && /^(contains|composes)$/.test(edge.kind)) {
          if (!opened.has(id)) return [];
          opened.add(node);
        }
        edges.set(`${edge.from}\0${edge.kind}\0${edge.to}`, edge);
        return [{ node, edge }];
      });
    for (const [id, visit] of walk(starts, next, depth))
      distances.set(id, Math.min(visit.depth, distances.get(id) ?? Infinity));
  }
  return { distances, edges };
}

function surroundings(view: GraphView, starts: string[], direction: Direction, options: ExploreOptions): ExploreResult {
  const limit = checkCount("limit", options.limit ?? -1, 1, true);
  const isStart = new Set(starts);
  const admits = (id: string): boolean => options.tests !== false || isStart.has(id) || !view.isTest(id);
  const reported = ({ distances }: Reached): GraphNode[] =>
    [...distances]
      .sort((a, b) => a[1] - b[1])
      .map(([id]) => view.node(id))
      .filter(({ id, kind }) => isStart.has(id) || !options.kinds?.length || options.kinds.includes(kind));

  const reached = reachFrom(view, starts, direction, options, admits);
  const found = reported(reached);
  const nodes = found.slice(0, limit);
  const shown = new Set(nodes.map((node) => node.id));
  const followsUses =
    direction !== "dependencies" && (options.edges?.some((kind) => /invokes|references/.test(kind)) ?? true);
  const result: ExploreResult = {
    direction,
    starts,
    nodes,
    edges: [...reached.edges.values()].filter(({ from, to }) => shown.has(from) && shown.has(to)),
    possible: followsUses ? starts.flatMap((id) => view.possible(id)).filter(({ from }) => admits(from)) : [],
    total: found.length,
  };
  if (options.tests !== false) return result;
  const withTests = reported(reachFrom(view, starts, direction, options, () => true));
  return { ...result, testsLeftOut: withTests.length - found.length };
}

function chainsBetween(
  view: GraphView,
  starts: string[],
  targets: string[],
  direction: Direction,
  options: ExploreOptions,
): ExploreResult {
  if (options.kinds?.length) {
    throw new RpgraphError("usage", "A chain shows every node on it. Leave out the node kinds, or the target.");
  }
  const isBackward = direction === "dependents";
  const [users, used] = isBackward ? [targets, starts] : [starts, targets];
  const ends = withMembers(view, used);
  const origins = withMembers(view, users);
  // Where one holds the other, the question is how the rest of it gets there.
  const [outer, inner] = used.some((id) => origins.has(id)) ? [origins, ends] : [ends, origins];
  for (const id of inner.keys()) outer.delete(id);
  if (outer.size === 0) throw new RpgraphError("usage", "The start and the target are the same. Name two nodes.");

  const skipped = new Set<string>();
  const limits = {
    depth: checkCount("depth", options.depth ?? -1, 0, true),
    count: Math.min(checkCount("limit", options.limit ?? DEFAULT_CHAINS, 1, true), MAX_CHAINS),
    edges: options.edges,
    admits: (id: string): boolean => {
      if (options.tests === false && view.isTest(id)) skipped.add(id);
      return !skipped.has(id);
    },
  };
  const [from, to] = [new Set(origins.keys()), new Set(ends.keys())];
  const { chains, total, onlyImports } = findChains(view, from, to, limits);
  const steps = chains.map((chain) =>
    [...(origins.get(chain[0]?.from ?? "") ?? []), ...chain].map((step) => ({ ...step })),
  );
  for (const step of steps[0] ?? []) {
    const others = view.edges(step.from, "dependencies", ["invokes"]).map(({ to }) => to);
    const calls = others.filter(
      (id) => id !== step.to && id !== step.via && /function|method/.test(view.node(id).kind),
    );
    if (step.kind !== "contains" && calls.length > 0) step.alsoCalls = calls;
  }
  const nearMiss =
    total > 0 && !onlyImports
      ? undefined
      : (findGuess(view, from, to, limits) ?? (total === 0 ? findReverse(view, from, to, limits) : undefined));
  const paths = steps.map((chain) => [chain[0]?.from ?? "", ...chain.map((step) => step.to)]);
  const ids = [
    ...starts,
    ...paths.flat(),
    ...(nearMiss?.steps.flatMap((step) => [step.from, step.to]) ?? []),
    ...targets,
  ];
  const nodes = [...new Set(ids)].map((id) => view.node(id));
  const edges = new Map(steps.flat().map((step) => [`${step.from}\0${step.to}`, { ...step } as Dependency]));
  return {
    direction: isBackward ? "dependents" : "dependencies",
    starts,
    nodes,
    edges: [...edges.values()],
    possible: [],
    total: nodes.length,
    targets,
    paths: isBackward ? paths.map((path) => path.toReversed()) : paths,
    steps,
    totalPaths: total,
    ...(onlyImports && { onlyImports }),
    ...(nearMiss && { nearMiss }),
    ...(options.tests === false && { testsLeftOut: skipped.size }),
  };
}
