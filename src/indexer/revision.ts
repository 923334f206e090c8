import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { compare } from "../graph/collections.ts";
import { type LanguageName, mayAffectImports } from "../languages/registry.ts";
import { foldersOf } from "../link/lookups.ts";
import { selectResources } from "../resources/catalog.ts";
import { notFetched } from "../workspace/git.ts";
import { type Commits, History } from "../workspace/history.ts";
import type { Listing } from "../workspace/list.ts";
import { type Content, readSource, textOf } from "../workspace/read.ts";
import { isCheckout } from "../workspace/root.ts";
import { selectPaths } from "../workspace/scan.ts";
import type { Context } from "./context.ts";
import { type Differences, knownTo, type UnprovenFile } from "./detect.ts";
import { type Manifests, manifestDigest, manifestText } from "./manifests.ts";
import { blobKey } from "./read-files.ts";
import { interpreterOf, interpretersIn, mayBeScript, sourceLanguage } from "./scripts.ts";
import { updateCode } from "./update.ts";

/** Linking cannot wait for git, so whatever module rules might read is fetched beforehand. */
const MAX_MANIFEST_BYTES = 200_000;

export interface Revision {
  /** The source files that differ from what the index held before. */
  differing: string[];
  /** The text of one of those, or of a manifest. */
  text(path: string): string | undefined;
}

/**
 * Runs a query on the code of a commit in each clone, or of no commit at all. The index is updated to that code and then rolled back,
 * so the cost follows the difference, and neither the working tree nor other processes see anything.
 * The hierarchy stays that of the working tree, and what a sparse checkout leaves out stays out.
 * The caller holds the write transaction.
 */
export function atRevision<T>(
  context: Context,
  commits: Commits,
  query: (revision: Revision) => Promise<T>,
  history?: History,
): Promise<T> {
  return context.store.tentatively(async () => {
    const differences = await differencesTo(
      context,
      commits,
      history ?? (await History.open(context.root, [], commits)),
    );
    const { files } = await updateCode(context, differences);
    return query({
      differing: [...files.changed, ...files.removed],
      text: (path) => textOf(differences.content(path)),
    });
  });
}

async function differencesTo(
  { root, settings, store }: Context,
  commits: Commits,
  history: History,
): Promise<Differences> {
  const tree = (await history.tree(commits)).filter(({ path }) => !history.absent.has(path));
  const before = store.meta<Listing>("listing") as Listing;
  const manifests = store.meta<Manifests>("manifests") ?? {};
  const selected = new Set(
    selectPaths(
      tree.map((entry) => entry.path),
      settings,
      before.selections,
    ),
  );
  const entries = new Map(tree.filter((entry) => selected.has(entry.path)).map((entry) => [entry.path, entry]));
  const kept = new Set(
    outsideHistory(
      root,
      history,
      before.paths.filter((path) => !entries.has(path)),
    ),
  );

  const keys = new Map(store.files.all().map((file) => [file.path, file.key]));
  const resourceKeys = new Map(store.files.resources.all().map(({ path, key }) => [path, key]));
  const interpreters = new Map(interpretersIn(knownTo(store).firstLines));
  const scripts = [...entries.values()].filter(({ path, blob, size }) => {
    const isIndexed = (keys.get(path) ?? resourceKeys.get(path))?.endsWith(blob);
    return mayBeScript(path) && !isIndexed && size <= settings.maxFileBytes;
  });
  const scriptBlobs = await history.blobs(scripts);
  for (const { path, blob } of scripts) {
    if (scriptBlobs.has(blob)) interpreters.set(path, interpreterOf(scriptBlobs.get(blob)));
  }
  const languageOf = (path: string): LanguageName | undefined => sourceLanguage(path, settings, interpreters);
  const suspects = [...entries.values()].flatMap(({ path, blob, size }): UnprovenFile[] => {
    const language = languageOf(path);
    return language && keys.get(path) !== blobKey(language, blob) ? [{ path, language, size, stamp: "" }] : [];
  });
  const resourcePaths = new Set(selectResources([...entries.keys()].filter((path) => !languageOf(path))).paths);
  const resources = [...resourcePaths].flatMap((path) =>
    resourceKeys.get(path) === entries.get(path)?.blob ? [] : [{ path, stamp: "" }],
  );
  const wanted = new Set([...suspects, ...resources].map(({ path }) => path));
  const needed = [...entries.values()].filter(({ path, size }) =>
    wanted.has(path) || path in manifests
      ? size <= settings.maxFileBytes
      : mayAffectImports(path) && size <= MAX_MANIFEST_BYTES,
  );
  // A filter cannot be run, but the file on disk may already be what it makes of the blob.
  const onDisk = await history.filteredCopies(needed);
  const fromGit = needed.filter(({ path }) => !onDisk.has(path));
  const lacking = fromGit.find(({ path, missing }) => missing && (languageOf(path) || path in manifests));
  if (lacking) throw notFetched(commits.get(history.cloneOf(lacking.path) ?? "") ?? "", lacking.path);
  const blobs = await history.blobs(fromGit);
  const content = (path: string): Content => {
    if (kept.has(path) || onDisk.has(path)) return readSource(root, path, settings.maxFileBytes);
    const bytes = blobs.get(entries.get(path)?.blob ?? "");
    if (bytes) return { bytes };
    const size = entries.get(path)?.size ?? 0;
    const { maxFileBytes } = settings;
    return {
      skipped: size > maxFileBytes ? `oversized: ${size} bytes, and the limit is ${maxFileBytes}` : "not in this clone",
    };
  };

  const editedManifests: string[] = [];
  for (const [path, [, digest]] of Object.entries(manifests)) {
    manifests[path] = ["", manifestDigest(manifestText(path, content(path)))];
    if (manifests[path][1] !== digest) editedManifests.push(path);
  }
  const listing = { ...before, paths: [...entries.keys(), ...kept].sort(compare) };
  const isThere = (path: string): boolean =>
    kept.has(path) || resourcePaths.has(path) || (entries.has(path) && languageOf(path) !== undefined);
  const gone = [...store.files.stamps().keys()].filter((path) => !isThere(path));
  return { before, listing, suspects, resources, gone, manifests, editedManifests, content, none: false };
}

/** A commit's tree does not hold what links and submodules lead to, nor other clones, so those files stay as they are. */
function outsideHistory(root: string, history: History, paths: string[]): string[] {
  const submodules = [...foldersOf(paths)].filter(
    (folder) => folder && history.cloneOf(`${folder}/`) !== `${folder}/` && isCheckout(join(root, folder)),
  );
  return paths.filter(
    (path) =>
      history.cloneOf(path) === undefined ||
      submodules.some((folder) => path.startsWith(folder + posix.sep)) ||
      lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink(),
  );
}
