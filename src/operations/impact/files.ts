// What follows from a changed file that has no definitions to compare: a manifest, a resource, or a file that cannot be read.
import { ensure } from "../../graph/collections.ts";
import { fileId, splitId } from "../../graph/ids.ts";
import type { SkippedFile } from "../../graph/types.ts";
import { folderOf, foldersAround } from "../../languages/manifests.ts";
import { LANGUAGES, type LanguageName, languageFamily, languageOf } from "../../languages/registry.ts";
import { roleOf } from "../../languages/roles.ts";
import { isBelow } from "../../languages/testing.ts";
import { foldersOf } from "../../link/lookups.ts";
import { categoryOf, leftOutReason } from "../../resources/catalog.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { hasSecretValues } from "../../workspace/secrets.ts";
import type { Settings } from "../../workspace/settings.ts";
import type { PathChange } from "../../workspace/work-tree.ts";
import type { Change } from "./changes.ts";
import type { Code } from "./code.ts";
import type { Comparison } from "./compare.ts";
import type { Suite } from "./suite.ts";

/** Tests that a change may touch though no edge leads to them. */
export interface Widening {
  reason: string;
  /** Tests, or source files for all the tests that load them. */
  nodes: StoredNode[];
}

export class FileChanges {
  /** The changed resources. */
  readonly changed: Change[] = [];
  readonly notAnalysed: SkippedFile[] = [];
  /** By what they cover, so that a thousand files in one folder widen once. */
  readonly widenings = new Map<string, Widening>();
  private readonly code: Code;
  private readonly suite: Suite;
  private readonly sourceFolders: Set<string>;

  constructor(code: Code, suite: Suite, { changed, others, orphans }: Comparison, settings: Settings) {
    this.code = code;
    this.suite = suite;
    this.sourceFolders = foldersOf(code.stored.keys());
    // Some manifests and test settings are source.
    const sources = changed.flatMap(({ id, change }) => (change === "cosmetic" ? [] : [splitId(id).path]));
    for (const path of new Set(sources)) this.addSettings(path);
    for (const change of others) {
      const language = languageOf(change.path, settings.extensions);
      if (language) this.addSource(change, language);
      else this.addOther(change, orphans.get(fileId(change.path))?.length);
    }
  }

  private addSource(
    { path, obstacle = "left out by the settings or by git's ignore rules" }: PathChange,
    language: LanguageName,
  ): void {
    this.notAnalysed.push({ path, reason: obstacle });
    // A file under a filter has been compared, and at worst more of it seems changed than is.
    if (this.code.stored.has(path) || roleOf(path) === "example") return;
    const family = languageFamily(language);
    this.widen(`all ${family}`, `${path} changed, and could not be analysed`, () => this.suite.all(family));
  }

  /** `formerUsers` is how many nodes used a resource that is gone. */
  private addOther({ path, change, obstacle }: PathChange, formerUsers: number | undefined): void {
    const { store } = this.code;
    const resource = store.files.resources.get(path);
    const isResource = resource !== undefined || formerUsers !== undefined;
    if (isResource) this.changed.push({ id: fileId(path), change, kind: "resource" });
    if (this.addSettings(path)) {
      if (!isResource) this.notAnalysed.push({ path, reason: "a lock file or settings, which may affect any test" });
      return;
    }
    if (formerUsers || (resource && this.isUsed(resource.n))) return;
    const isInert = !obstacle?.includes("submodule") && affectsNoTest(path);
    if (isResource && isInert && categoryOf(path) === "docs") return;
    const leftOut = leftOutReason(path);
    const reason = isResource ? "no code is known to use it" : leftOut ? `${leftOut} are not indexed` : "not indexed";
    this.notAnalysed.push({ path, reason: obstacle ?? reason });
    if (!isInert) this.addNearby(path);
  }

  /** Whether code uses a resource, be it through other resources. */
  private isUsed(n: number): boolean {
    const reached = new Set([n]);
    for (const each of reached) {
      if (this.code.at(each).kind !== "resource") return true;
      for (const { source } of this.code.store.links.to(each)) reached.add(source);
    }
    return false;
  }

  /** Code that reads files by a pattern or a computed name usually lies beside them. */
  private addNearby(path: string): void {
    const folder = foldersAround(path).find((each) => this.sourceFolders.has(each)) ?? "";
    const reason = `${path} changed, and code near it may read it`;
    if (roleOf(path) === "test") this.widen(`tests ${folderOf(path)}`, reason, () => this.suite.around(path));
    else if (!folder) this.widen("all", `${path} changed, and any code may read it`, () => this.suite.all());
    else
      this.widen(`below ${folder}`, reason, () =>
        [...this.code.stored.values()].flatMap(({ n, path }) => (isBelow(folder)(path) ? [this.code.at(n)] : [])),
      );
  }

  /** Whether the path is a manifest or test settings. It then means every test of its languages. */
  private addSettings(path: string): boolean {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const languages = this.code.languages.filter(
      (language) =>
        LANGUAGES[language].manifests?.test(name) || this.code.conventionsOf(language).testing.settings.test(path),
    );
    for (const family of languages.map(languageFamily)) {
      this.widen(`all ${family}`, `${path} changed, which may affect any test`, () => this.suite.all(family));
    }
    return languages.length > 0;
  }

  private widen(key: string, reason: string, nodes: () => StoredNode[]): void {
    ensure(this.widenings, key, () => ({ reason, nodes: nodes() }));
  }
}

/** Docs, styles, scripts and the settings of other tools. Among the tests, any file may be an input. */
function affectsNoTest(path: string): boolean {
  const [role, category, isAtRoot] = [roleOf(path), categoryOf(path), !path.includes("/")];
  if (role === "test" || hasSecretValues(path)) return false;
  if (role === "example" || /(^|\/)\./.test(path)) return true;
  if (category === "docs") return isAtRoot || !path.endsWith(".txt");
  return /^(style|script|notebook)$/.test(category) || (category === "text" && isAtRoot && !/\.\w+$/.test(path));
}
