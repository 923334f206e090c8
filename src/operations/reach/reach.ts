// `reach`: finds the code that no entry point leads to.
import { compare, groupBy } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { Lines } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import { LATER_KINDS } from "../../languages/kinds.ts";
import { languageOf } from "../../languages/registry.ts";
import { markerWarnings } from "../../store/conflicts.ts";
import { PinFiles } from "../../store/pins.ts";
import { findRoot } from "../../workspace/root.ts";
import { selectPaths } from "../../workspace/scan.ts";
import { hiddenFiles } from "../../workspace/sparse.ts";
import type { ForeignGraph } from "../graph-file/foreign.ts";
import { counted } from "../shared/format.ts";
import { type Analysis, analyze } from "./analyze.ts";
import { withClones } from "./clones.ts";
import type { ReachGraph, ReachNode } from "./graph.ts";
import { checkPin, type Guard, type GuardResult, movePin } from "./guard.ts";
import type { Narrowed } from "./narrow.ts";
import type { ReachProblem } from "./select.ts";
import { type ReachSettings, reachSettings } from "./settings.ts";
import { type ReachWhy, why } from "./why.ts";

export interface ReachOptions {
  /** Compare with the pin. The verdict is `guard.ok`. */
  check?: boolean;
  /** Move the pin to what the code gives now. It needs a `reason`. */
  pin?: boolean;
  reason?: string;
  allowGrowth?: boolean;
  /** Explain one node. */
  why?: string;
  /** A TOML file whose `[reach]` table is used in place of the repository's. */
  config?: string;
  /** For a graph made elsewhere: a folder of the project that keeps its pin. By default, the working directory. */
  directory?: string;
}

export interface ReachFinding {
  id: string;
  kind: string;
  status: "unreached" | "testOnly" | "uncertain";
  lines?: Lines;
  /** The file or definition that holds it. */
  parent?: string;
}

export interface ReachResult {
  /** No channel reaches them, or may. */
  unreached: string[];
  /** No channel is proved to reach them, but reached code uses their name, or may. */
  uncertain: string[];
  /** Production misses them, and tests reach them. */
  testOnly: string[];
  missed: Record<string, string[]>;
  /** Nodes with no edge at all. */
  isolated: string[];
  /** The number of nodes, and how many of them are exempt. */
  total: number;
  exempt: number;
  channels: { name: string; roots: number; reached: number }[];
  /** The first three lists again, by functional area. */
  areas: { name: string; findings: ReachFinding[] }[];
  problems: ReachProblem[];
  notes: string[];
  why?: ReachWhy;
  /** With `check` or `pin`. */
  guard?: GuardResult;
}

/** Where a graph's pin lives, and what is known of its past. */
interface Home {
  root(): string;
  pinName: string;
  reads?: readonly string[];
  asPinned?(files: PinFiles): Promise<Narrowed | undefined>;
  hiddenSource(): Set<string>;
  formerEdges(ids: string[], files: PinFiles): ReturnType<Guard["formerEdges"]>;
}

export async function reach(context: Context, options: ReachOptions = {}): Promise<ReachResult> {
  checkOptions(options);
  const own = await reachSettings(options.config, context.settings.reach);
  const graph = await (await import("./repository.ts")).repositoryReachGraph(context, own);
  const settings = await withClones(context, graph, own);
  return report(graph, settings, options, {
    root: () => context.root,
    pinName: "reach",
    reads: LATER_KINDS,
    asPinned: async (files) => (await import("./narrow.ts")).graphAsPinned(context, settings, files.log()),
    hiddenSource: () => {
      const paths = selectPaths([...hiddenFiles(context.root)], context.settings);
      return new Set(paths.filter((path) => languageOf(path, context.settings.extensions)));
    },
    formerEdges: async (ids, files) => (await import("./history.ts")).formerEdges(context, ids, files.logName),
  });
}

export async function reachInGraph(foreign: ForeignGraph, options: ReachOptions = {}): Promise<ReachResult> {
  checkOptions(options);
  const settings = await reachSettings(options.config, undefined);
  const graph = (await import("./foreign.ts")).foreignReachGraph(foreign);
  if (!settings.channel?.length) {
    graph.notes.push("There are no channels, so only isolated nodes are found. Define some in a file for --config.");
  }
  return report(graph, settings, options, {
    root: () => findRoot(options.directory ?? ".", options.directory !== undefined),
    pinName: "graph",
    hiddenSource: () => new Set(),
    formerEdges: async () => [],
  });
}

function checkOptions({ check, pin, reason, allowGrowth }: ReachOptions): void {
  if (check && pin) throw new RpgraphError("usage", "Give --check or --pin, not both.");
  if (pin && !reason?.trim()) throw new RpgraphError("usage", "Say why the pin moves: add --reason TEXT.");
  if (!pin && (reason !== undefined || allowGrowth)) {
    throw new RpgraphError("usage", "--reason and --allow-growth go with --pin. Add it, or leave them out.");
  }
}

async function report(
  graph: ReachGraph,
  settings: ReachSettings,
  options: ReachOptions,
  home: Home,
): Promise<ReachResult> {
  const asked = options.why === undefined ? undefined : await graph.resolve(options.why);
  if (asked !== undefined && !graph.nodes.has(asked)) {
    throw new RpgraphError("usage", `${asked} is not code. Ask about a file or a definition.`);
  }
  const analysis = await analyze(graph, settings, home.root);
  const result = summarize(analysis);
  if (asked !== undefined) result.why = why(analysis, asked);
  if (options.check || options.pin) {
    const files = new PinFiles(home.root(), settings.guard?.name ?? home.pinName);
    if (options.check) result.notes.push(...markerWarnings(home.root(), [files.pinName, files.logName]));
    const hidden = home.hiddenSource();
    if (hidden.size > 0) {
      const cause = `This sparse checkout hides ${counted(hidden.size, "source file")}, which may use any of the rest.`;
      if (options.pin) throw new RpgraphError("usage", `${cause} Move the pin in a full checkout.`);
      result.notes.push(`${cause} Only the files that are here were checked.`);
    }
    const older = await home.asPinned?.(files);
    const narrowed = older && (await analyze(older.graph, settings, home.root));
    if (older && options.check) result.notes.push(older.note);
    const guard: Guard = {
      analysis: options.pin ? analysis : (narrowed ?? analysis),
      narrowed,
      reads: home.reads,
      settings,
      files,
      hidden,
      formerEdges: (ids) => home.formerEdges(ids, files),
    };
    result.problems = guard.analysis.problems;
    result.guard = options.pin
      ? await movePin(guard, options.reason?.trim() ?? "", options.allowGrowth === true)
      : await checkPin(guard);
  }
  return result;
}

function summarize({ graph, channels, exempt, unreached, uncertain, missed, problems }: Analysis): ReachResult {
  const others = channels.filter(({ name }) => name !== "tests");
  const tests = channels.find(({ name }) => name === "tests");
  const testOnly = (missed.production ?? []).filter(
    (id) => tests?.proven.has(id) && !others.some(({ maybe }) => maybe.has(id)),
  );
  const findings = (["unreached", "testOnly", "uncertain"] as const).flatMap((status) =>
    ({ unreached, testOnly, uncertain })[status].map((id) => ({ node: graph.nodes.get(id) as ReachNode, status })),
  );
  const ids = [...graph.nodes.keys()];
  return {
    unreached,
    uncertain,
    testOnly,
    missed,
    isolated: graph.isolated,
    total: ids.length,
    exempt: exempt.size,
    channels: channels.map(({ name, roots, proven }) => {
      return { name, roots: roots.size, reached: ids.filter((id) => proven.has(id)).length };
    }),
    areas: [...groupBy(findings, ({ node }) => graph.areaOf(node))]
      .sort(([a], [b]) => compare(a, b))
      .map(([name, some]) => ({
        name,
        findings: some.map(({ node: { id, kind, lines, parent }, status }) => ({ id, kind, status, lines, parent })),
      })),
    problems,
    notes: graph.notes,
  };
}
