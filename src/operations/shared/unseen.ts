// The files that the index does not see, so that an answer can say so.
import { compare, groupBy } from "../../graph/collections.ts";
import type { SkippedFile } from "../../graph/types.ts";
import { knownTo, resourcesAmong } from "../../indexer/detect.ts";
import type { Context } from "../../indexer/query-context.ts";
import { interpretersIn, sourceLanguage } from "../../indexer/scripts.ts";
import { roleOf } from "../../languages/roles.ts";
import { unreadLanguageOf } from "../../languages/unread.ts";
import type { Store } from "../../store/store.ts";

/** The paths that are neither source nor resources, by a plural such as "lock files". */
export function leftOutFiles({ store, settings }: Context): Map<string, string[]> {
  const { listing, firstLines } = knownTo(store);
  return store.memo(
    "left out",
    () => resourcesAmong(listing?.paths ?? [], settings, interpretersIn(firstLines)).leftOut,
  );
}

/** How many of the project's own files are code in each language that has no reader, the commonest first. */
export function unreadLanguages({ store, settings }: Context): Record<string, number> {
  const { listing, firstLines } = knownTo(store);
  const interpreters = interpretersIn(firstLines);
  const titles = (listing?.paths ?? []).flatMap((path) => {
    const title = unreadLanguageOf(path, interpreters.get(path));
    return title && !sourceLanguage(path, settings, interpreters) && roleOf(path) !== "vendored" ? title : [];
  });
  const counts = [...groupBy(titles, (title) => title)].map(([title, { length }]) => [title, length] as const);
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1] || compare(a[0], b[0])));
}

/** The files that are not source, and whose content kept their words out of the index. */
export function unsearchedFiles({ files: { resources } }: Store): SkippedFile[] {
  const byPathOnly = resources
    .all()
    .flatMap(({ path, unsearched }) => (unsearched ? { path, reason: unsearched } : []));
  return [...resources.skipped(), ...byPathOnly].sort((a, b) => compare(a.path, b.path));
}

/** Undefined for a path that has a node, is ignored or does not exist. */
export function whyNotIndexed(context: Context, path: string): string | undefined {
  const { files } = context.store;
  const skipped = [...files.skipped(), ...files.resources.skipped()].find((file) => file.path === path);
  const [kind] = [...leftOutFiles(context)].find(([, paths]) => paths.includes(path)) ?? [];
  return skipped?.reason ?? (kind && `${kind} are left out`);
}
