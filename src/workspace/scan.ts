// Walks the folders to list the files that belong to the graph.
import type { Dirent } from "node:fs";
import { join } from "node:path";
import { cloneOf } from "../graph/clones.ts";
import { compare, ensure, groupBy } from "../graph/collections.ts";
import type { SkippedFile } from "../graph/types.ts";
import { fromEach, languageOf, mayAffectImports } from "../languages/registry.ts";
import { type Checkout, isWorktree, openCheckout } from "./checkout.ts";
import { cloneSettings } from "./clone-files.ts";
import { pathWithin } from "./paths.ts";
import { IgnoreRules, patternBelow, settingRules } from "./patterns.ts";
import { stampOf, unreadable } from "./read.ts";
import { checkoutOf, isCheckout } from "./root.ts";
import type { Selections, Settings } from "./settings.ts";
import { hiddenFiles } from "./sparse.ts";
import type { Watch } from "./watch.ts";

const MAX_DEPTH = 100;
const NEVER_LISTED = new Set([".git", ".hg", ".svn", ...fromEach(({ layout }) => layout.installFolder)]);
const ENVIRONMENT_MARKERS = fromEach(({ layout }) => layout.environmentMarker);

const OTHER_CLONE = "another git repository, which is not a submodule";

const IGNORES_ALL = /^\/?\*\r?$/gm;

interface Found {
  paths: string[];
  skipped: SkippedFile[];
  warnings: string[];
  clones: string[];
  selections: Selections;
}

/** A folder still to be read. Both paths are "" or end with `/`. */
interface Folder extends Checkout {
  /** From the root. */
  path: string;
  /** From the top of the checkout, which rules and the index go by. */
  local: string;
  /** What the settings of the clone around it exclude. */
  excludedByClone?: IgnoreRules;
}

/**
 * Walks the folders itself, with or without git, because a listing can be reused only if every folder that might
 * gain a file is known. git adds what only it can say: which ignored files are tracked all the same.
 */
export async function scan(root: string, settings: Settings, watch: Watch): Promise<Found> {
  const found = await walk(root, settings, watch, (rules) => rules);
  if (found.paths.length > 0 || checkoutOf(root) !== undefined) return found;
  // A source archive may keep a rule that ignores everything, which in its checkout spared the tracked files.
  return walk(root, settings, watch, (rules) => rules?.replace(IGNORES_ALL, ""));
}

async function walk(
  root: string,
  settings: Settings,
  watch: Watch,
  atRoot: (rules: string | undefined) => string | undefined,
): Promise<Found> {
  const excluded = settingRules(settings.exclude);
  const paths: string[] = [];
  const skipped = hiddenFolders(root, settings);
  const warnings = new Set<string>();
  const clones: string[] = [];
  const selections: Selections = {};
  const isInCheckout = checkoutOf(root) !== undefined;
  const pending = [await rootFolder(root, watch)];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.path.split("/").length - 1 > MAX_DEPTH) {
      skipped.push({ path: next.path, reason: `more than ${MAX_DEPTH} folders deep` });
      continue;
    }
    let entries: Dirent[];
    try {
      entries = watch.folder(next.path);
    } catch (error) {
      skipped.push({ path: next.path || "./", reason: unreadable(error).skipped });
      continue;
    }
    const isEnvironment = ENVIRONMENT_MARKERS.some((name) => hasFile(entries, name));
    if (next.path && isEnvironment && !next.tracked?.has(next.local)) continue;
    const folder = entries.some((entry) => entry.name === ".git") ? await enterCheckout(root, next, watch) : next;
    if (!folder) {
      if (!isWorktree(join(root, next.path))) skipped.push({ path: next.path, reason: OTHER_CLONE });
      continue;
    }
    const isOutermost = folder !== next && !isInCheckout && !cloneOf(clones, folder.path);
    let { excludedByClone } = next;
    if (isOutermost) {
      clones.push(folder.path);
      watch.text(join(root, folder.path, ".rpgraph", "config.toml"));
      const { include, exclude } = await cloneSettings(root, folder.path);
      if (include.length + exclude.length > 0) selections[folder.path] = { include, exclude };
      if (exclude.length > 0)
        excludedByClone = settingRules(exclude.flatMap((each) => patternBelow(folder.path, each)));
    }
    const ownRules = hasFile(entries, ".gitignore") ? watch.text(join(root, folder.path, ".gitignore")) : undefined;
    const rules = folder.rules.with(folder.local, folder.path ? ownRules : atRoot(ownRules));
    for (const entry of entries) {
      if (NEVER_LISTED.has(entry.name)) continue;
      const name = entry.isDirectory() ? `${entry.name}/` : entry.name;
      const path = folder.path + name;
      const local = folder.local + name;
      if ((settings.exclude.length > 0 && excluded.ignores(path)) || excludedByClone?.ignores(path)) continue;
      const tracked = folder.tracked?.has(local) || folder.tracked?.has(folder.local + entry.name);
      if (!tracked && rules.ignores(local)) {
        if (folder.failure)
          warnings.add(`Files that match .gitignore are left out, even tracked ones. ${folder.failure}`);
        continue;
      }
      // Node decodes a name as UTF-8, and cannot open the file by what comes of other bytes.
      if (name.includes("\ufffd") && !stampOf(root, path)) skipped.push({ path, reason: "its name is not UTF-8" });
      else if (entry.isDirectory()) pending.push({ ...folder, rules, path, local, excludedByClone });
      else paths.push(path);
    }
  }
  skipped.sort((a, b) => compare(a.path, b.path));
  const clone = skipped.find(({ reason }) => reason === OTHER_CLONE);
  if (clone && !paths.some((path) => languageOf(path, settings.extensions))) {
    warnings.add(
      `This repository has no source files of its own, and clones inside it, such as ${clone.path}, are not indexed. ` +
        "Name one with -C, or add them as submodules.",
    );
  }
  const chosen = included(selectedByClones(paths, selections), settings.include);
  return { paths: chosen.sort(), skipped, warnings: [...warnings], clones: clones.sort(), selections };
}

/** The outermost folders, or else the files, in which a sparse checkout hides source. */
function hiddenFolders(root: string, settings: Settings): SkippedFile[] {
  const sources = [...hiddenFiles(root)].filter((path) => languageOf(path, settings.extensions));
  const exists = new Map<string, boolean>();
  const outermost = selectPaths(sources, settings).map((path) => {
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
    return folders.find((folder) => !ensure(exists, folder, () => stampOf(root, folder) !== undefined)) ?? path;
  });
  return [...new Set(outermost)].map((path) => ({ path, reason: "outside the sparse checkout" }));
}

/** Like git, this does not follow a link. */
function hasFile(entries: Dirent[], name: string): boolean {
  return entries.some((entry) => entry.name === name && entry.isFile());
}

/** A root below the top of a checkout inherits the rules from above it, unless they ignore the root itself. */
async function rootFolder(root: string, watch: Watch): Promise<Folder> {
  const plain = { path: "", local: "", rules: IgnoreRules.none() };
  const top = checkoutOf(root);
  if (top === undefined || top === root) return plain;
  let { rules, tracked, failure } = await openCheckout(top, watch);
  let local = "";
  for (const part of pathWithin(top, root)?.split("/") ?? []) {
    rules = rules.with(local, watch.text(join(top, local, ".gitignore")));
    local += `${part}/`;
  }
  return rules.ignores(local) && !tracked?.has(local) ? plain : { path: "", local, rules, tracked, failure };
}

/** How to read a folder that has a `.git`, or undefined to leave it out. */
async function enterCheckout(root: string, folder: Folder, watch: Watch): Promise<Folder | undefined> {
  const top = join(root, folder.path);
  if (!isCheckout(top)) {
    watch.file(join(top, ".git", "HEAD"));
    return folder;
  }
  if (folder.path) {
    if (folder.tracked?.has(folder.local)) return folder;
    const submodule = folder.tracked?.has(folder.local.slice(0, -1));
    // git does not look into another clone. Without its index, a clone cannot be told from a submodule, and stays.
    if (!submodule && (folder.tracked || isWorktree(top))) return undefined;
  }
  return { ...(await openCheckout(top, watch)), path: folder.path, local: "" };
}

function included(paths: string[], patterns: string[]): string[] {
  if (patterns.length === 0) return paths;
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
  const rules = settingRules(wanted.length > 0 ? wanted : ["*"]);
  const exceptions = settingRules(
    patterns.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)),
  );
  const chosen = new Set(paths.filter((path) => rules.ignores(path) && !exceptions.ignores(path)));
  const above = new Set<string>();
  for (const path of chosen) {
    for (let folder = folderOf(path); !above.has(folder); folder = folderOf(folder)) above.add(folder);
  }
  // What says how imports resolve is kept in the folders above, unless it would be indexed as source.
  const isNeeded = (path: string): boolean => above.has(folderOf(path)) && mayAffectImports(path) && !languageOf(path);
  return paths.filter((path) => chosen.has(path) || isNeeded(path));
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Of the paths of a commit, those that a scan would list. */
export function selectPaths(paths: string[], settings: Selections[string], selections: Selections = {}): string[] {
  const excluded = settingRules(settings.exclude);
  const isListed = (path: string): boolean =>
    !path.split("/").some((part) => NEVER_LISTED.has(part) || part === ".rpgraph") && !excluded.ignores(path);
  return included(selectedByClones(paths.filter(isListed), selections), settings.include);
}

function selectedByClones(paths: string[], selections: Selections): string[] {
  const clones = Object.keys(selections);
  if (clones.length === 0) return paths;
  return [...groupBy(paths, (path) => cloneOf(clones, path))].flatMap(([clone, own]) => {
    const selection = selections[clone];
    if (!selection) return own;
    return selectPaths(
      own.map((path) => path.slice(clone.length)),
      selection,
    ).map((path) => clone + path);
  });
}
