import { sep } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { nearest } from "../graph/nearest.ts";
import { LANGUAGE_NAMES, type LanguageName } from "../languages/registry.ts";
import { type Selection, selectResources } from "../resources/catalog.ts";
import type { Store } from "../store/store.ts";
import { type Listing, listFiles, listingContext } from "../workspace/list.ts";
import { type Content, readSource, type Stamp, stampOf } from "../workspace/read.ts";
import type { Settings } from "../workspace/settings.ts";
import { type Expected, isProof } from "../workspace/watch.ts";
import type { Context } from "./context.ts";
import { type Manifests, provenStamp, readManifest } from "./manifests.ts";
import { type FirstLine, type Interpreters, interpretersIn, readFirstLines, sourceLanguage } from "./scripts.ts";

/** A source file whose stamp does not prove that it is unchanged. */
export interface UnprovenFile {
  path: string;
  language: LanguageName;
  size: number;
  /** The stamp to store. It was taken before the file is read, so no change can fall between the two. */
  stamp: string;
}

/** How the files on disk may differ from the index. */
export interface Differences {
  before: Listing | undefined;
  listing: Listing;
  suspects: UnprovenFile[];
  /** The same for the files that are not source. */
  resources?: Pick<UnprovenFile, "path" | "stamp">[];
  /** Source files and resources. */
  gone: string[];
  /** The manifests as they are now, and those of them whose content has changed. */
  manifests: Manifests;
  editedManifests: string[];
  /** Undefined where they are as stored. */
  firstLines?: FirstLine[];
  /** Reads a file, from disk or from a revision. */
  content(path: string): Content;
  isOnDisk?: true;
  /** There is nothing at all to store. */
  none: boolean;
}

interface Known {
  listing: Listing | undefined;
  settings: string | undefined;
  manifests: Manifests;
  stamps: Map<string, string>;
  firstLines: FirstLine[];
}

/** What the index last saw of the files. */
export function knownTo(store: Store): Known {
  return store.memo("known", () => ({
    listing: store.meta<Listing>("listing"),
    settings: store.meta<string>("settings"),
    manifests: store.meta<Manifests>("manifests") ?? {},
    stamps: store.files.stamps(),
    firstLines: store.meta<FirstLine[]>("first lines") ?? [],
  }));
}

/** The stamps which, if they all hold, prove that `detect` would find nothing. Undefined if no stamps could. */
export function expectedStamps({ root, settings, store }: Context): Expected[] | undefined {
  const { listing, manifests, stamps, firstLines, ...known } = knownTo(store);
  if (known.settings !== settings.text || listing?.context !== listingContext(root, settings)) return undefined;
  return store.memo("expected", () => {
    const inRoot = [
      ...stamps,
      ...firstLines,
      ...listing.inputs.folders,
      ...Object.entries(manifests).map(([path, [key]]) => [path, key]),
    ];
    const expected = [
      ...inRoot.map(([path, key = ""]): Expected => [root + sep + path, key]),
      ...listing.inputs.files.map(([file, key]): Expected => [file, key]),
    ];
    return expected.every(([, key]) => isProof(key)) ? expected : undefined;
  });
}

/** Compares stamps only, apart from manifests. It runs before every query. */
export async function detect({ root, settings, store }: Context): Promise<Differences> {
  checkExtensions(settings);
  const known = knownTo(store);
  const listing = await listFiles(root, settings, known.listing);
  const sameSettings = known.settings === settings.text;
  const now = Date.now();
  const firstLines = readFirstLines(root, listing.paths, known.firstLines);
  const [interpreters, former] = [interpretersIn(firstLines), interpretersIn(known.firstLines)];
  const languageOf = (path: string): LanguageName | undefined => sourceLanguage(path, settings, interpreters);
  // A new first line can give a file another language, or none.
  const retyped = new Set(firstLines.flatMap(([path]) => (interpreters.get(path) === former.get(path) ? [] : path)));
  const isUnchanged = (path: string, { key }: Stamp): boolean =>
    sameSettings && known.stamps.get(path) === key && !retyped.has(path);
  const suspects: UnprovenFile[] = [];
  const present = new Set<string>();
  for (const path of listing.paths) {
    const language = languageOf(path);
    const stamp = language && stampOf(root, path);
    if (!stamp) continue;
    present.add(path);
    if (isUnchanged(path, stamp)) continue;
    suspects.push({ path, language, size: stamp.size, stamp: provenStamp(stamp, now) });
  }
  const resources: Pick<UnprovenFile, "path" | "stamp">[] = [];
  // Choosing resources costs more than taking their stamps, and the same listing gives the same choice.
  const resourcePaths =
    sameSettings && listing.paths === known.listing?.paths && retyped.size === 0
      ? [...known.stamps.keys()].filter((path) => !present.has(path) && !languageOf(path))
      : resourcesAmong(listing.paths, settings, interpreters).paths;
  for (const path of resourcePaths) {
    const stamp = stampOf(root, path);
    if (!stamp) continue;
    present.add(path);
    if (!isUnchanged(path, stamp)) resources.push({ path, stamp: provenStamp(stamp, now) });
  }
  const gone = [...known.stamps.keys()].filter((path) => !present.has(path));

  const content = (path: string): Content => readSource(root, path, settings.maxFileBytes);
  const manifests = { ...known.manifests };
  const touched = Object.keys(manifests).filter((path) => manifests[path]?.[0] !== (stampOf(root, path)?.key ?? "-"));
  for (const path of touched) readManifest(root, content, path, manifests);
  const editedManifests = touched.filter((path) => manifests[path]?.[1] !== known.manifests[path]?.[1]);

  const changes = suspects.length + resources.length + gone.length + touched.length;
  const none = sameSettings && listing === known.listing && firstLines === known.firstLines && changes === 0;
  return {
    before: known.listing,
    listing,
    suspects,
    resources,
    gone,
    manifests,
    editedManifests,
    firstLines: firstLines === known.firstLines ? undefined : firstLines,
    content,
    isOnDisk: true,
    none,
  };
}

/** Which of a listing's paths are resources, and which are neither those nor source. */
export function resourcesAmong(paths: readonly string[], settings: Settings, interpreters: Interpreters): Selection {
  return selectResources(paths.filter((path) => !sourceLanguage(path, settings, interpreters)));
}

function checkExtensions({ extensions }: Settings): void {
  for (const [ending, language] of Object.entries(extensions)) {
    if ((LANGUAGE_NAMES as string[]).includes(language)) continue;
    const close = nearest(language, LANGUAGE_NAMES);
    const hint = close ? `Did you mean "${close}"?` : `Use one of ${LANGUAGE_NAMES.join(", ")}.`;
    throw new RpgraphError(
      "bad_settings",
      `.rpgraph/config.toml maps ${ending} to the unknown language "${language}". ${hint}`,
    );
  }
}
