import type { Context } from "../../indexer/context.ts";
import { checkCount } from "../../indexer/query-context.ts";
import { listMatcher } from "../../workspace/path-matcher.ts";
import { chosenPaths } from "../lift/scope.ts";
import { orderBatches, type PlanBatch } from "./order.ts";
import { type PlannedDefinition, type Survey, survey } from "./survey.ts";

const DEFAULT_BUDGET = 4000;

export interface PlanOptions {
  /** Files, folders or globs from the root, or feature paths. By default, the whole repository. */
  scope?: string[];
  /** Patterns as in `.gitignore`. Files that match are not planned, and a blueprint holds them as they are. */
  keep?: string[];
  /** Files or folders from the root to leave out altogether. */
  exclude?: string[];
  /** The most tokens of source in a batch. */
  batchTokens?: number;
}

export interface Plan {
  batches: PlanBatch[];
  /** The numbers of files and definitions planned. */
  files: number;
  units: number;
}

export interface Planned extends Survey {
  paths: Set<string>;
  chosen: PlannedDefinition[];
  batches: PlanBatch[];
}

export function isExcluded(path: string, { exclude = [] }: PlanOptions): boolean {
  return exclude.some((each) => path === each || path.startsWith(each.replace(/\/*$/, "/")));
}

export function makePlan(context: Context, options: PlanOptions): Planned {
  const { scope, keep, batchTokens = DEFAULT_BUDGET } = options;
  checkCount("size of a batch", batchTokens, 1);
  const whole = survey(context);
  const isKept = listMatcher(context.root, keep ?? [], [...whole.code.files.keys()]);
  const inScope = [...chosenPaths(whole.code, { scope, all: true })];
  const paths = new Set(inScope.filter((path) => !isKept(path) && !isExcluded(path, options)));
  const chosen = [...whole.units.values()].filter((unit) => paths.has(unit.path));
  return { ...whole, paths, chosen, batches: orderBatches(chosen, whole.needs, batchTokens) };
}

export function plan(context: Context, options: PlanOptions = {}): Plan {
  const { batches, paths, chosen } = makePlan(context, options);
  return { batches, files: paths.size, units: chosen.length };
}
