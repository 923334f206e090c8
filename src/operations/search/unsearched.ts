// What an exact search did not read, so that its list of lines is not taken for more than it is.
import { groupBy } from "../../graph/collections.ts";
import type { Context } from "../../indexer/query-context.ts";
import { isScanned, ResourceCorpus } from "../../ranking/resources.ts";
import { leftOutFiles } from "../shared/unseen.ts";
import type { Filter } from "./filter.ts";

/**
 * How many text files within the filter were not read, by reason. Finding the lock files and translations means going
 * through every path, so that is done only with `thorough`.
 */
export function countUnsearched(
  context: Context,
  filter: Filter,
  thorough: boolean,
): Record<string, number> | undefined {
  const { files } = context.store;
  const resources = new ResourceCorpus(context).all;
  const unread = [
    ...files.skipped(),
    ...files.resources.skipped(),
    ...resources.flatMap((each) => (isScanned(each) ? [] : { path: each.path, reason: each.unsearched ?? "" })),
    ...(thorough
      ? [...leftOutFiles(context)].flatMap(([reason, paths]) => paths.map((path) => ({ path, reason })))
      : []),
  ].filter(({ path, reason }) => !/binary|link/.test(reason) && filter.resource(path));
  if (unread.length === 0) return undefined;
  return Object.fromEntries(
    [...groupBy(unread, ({ reason }) => reason)].map(([reason, { length }]) => [reason, length]),
  );
}
