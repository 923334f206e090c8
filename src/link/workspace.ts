import { ensure, groupBy } from "../graph/collections.ts";
import type { Role } from "../graph/types.ts";
import type { LanguageName } from "../languages/registry.ts";
import { isSurelyTest, roleOf } from "../languages/roles.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Project, Rules } from "../syntax/rules.ts";
import type { CallSite } from "./calls.ts";
import { type Census, censusOf } from "./census.ts";
import { folderOf, foldersOf, lookup } from "./lookups.ts";
import type { Answer, AnswerStore } from "./questions.ts";
import { familyKey } from "./surface.ts";
import type { Value } from "./values.ts";

export interface SourceFile {
  language: LanguageName;
  facts: Facts;
}

/** Where the linker gets the repository from: the store, or memory. */
export interface Sources {
  /** Every file, source or not, sorted. */
  paths: readonly string[];
  /** The clones, if the root is a folder of them. */
  clones?: readonly string[];
  rules: ReadonlyMap<LanguageName, Rules>;
  read(path: string): string | undefined;
  /** Undefined for a file that is not indexed. */
  file(path: string): SourceFile | undefined;
  /** The files that publish a key of `symbolsOf`, sorted. */
  providers(key: string): readonly string[];
  /** Whether a path is that of a resource. Of those, `file` gives only the ones that hold code. */
  isResource?(path: string): boolean;
  /** Without it, every answer is worked out anew. */
  answers?: Pick<AnswerStore, "get" | "put">;
  tracer?: Tracer;
}

/** Follows values that lie outside the repository further than edges need; see `outside.ts`. */
export interface Tracer {
  callResult(site: CallSite): Value[];
  memberOf(value: Value, name: string): Value[];
}

interface Counted {
  hash: number;
  all: Census;
  production: Census;
}

/** What the links of one update share. Nothing in it depends on the order in which files are linked. */
export class Workspace {
  readonly sources: Sources;
  readonly answers = new Map<string, string>();
  /** The answers that an update has changed. They are stored only if they are still asked for. */
  readonly revised = new Map<string, Answer>();
  private readonly paths: Set<string>;
  private readonly memos = new Map<string, { value: unknown; lookups: number[] }>();
  private readonly roles = new Map<string, Role>();
  private readonly production = new WeakMap<readonly string[], readonly string[]>();
  private readonly counted = new Map<Rules, Map<string, Counted>>();
  private byName: Map<string, string[]> | undefined;
  private byFolder: Map<string, string[]> | undefined;
  private folders: Set<string> | undefined;

  constructor(sources: Sources) {
    this.sources = sources;
    this.paths = new Set(sources.paths);
  }

  roleOf(path: string): Role {
    return this.roles.get(path) ?? ensure(this.roles, path, () => roleOf(path));
  }

  productionProviders(key: string): readonly string[] {
    // Kept only while the source keeps its own list, so that memory does not grow with the number of names.
    const all = this.sources.providers(key);
    const own = this.production.get(all) ?? all.filter((path) => this.roleOf(path) !== "test" || !isSurelyTest(path));
    this.production.set(all, own);
    return own;
  }

  census(rules: Rules, name: string): Counted {
    const byName = this.counted.get(rules) ?? ensure(this.counted, rules, () => new Map<string, Counted>());
    const known = byName.get(name);
    if (known) return known;
    const key = familyKey(rules, name);
    const [all, production] = [this.sources.providers(key).length, this.productionProviders(key).length];
    const counted = { hash: lookup.census(key), all: censusOf(all), production: censusOf(production) };
    byName.set(name, counted);
    return counted;
  }

  /** A view for module rules that records each question in `lookups`. */
  project(lookups: Set<number>): Project {
    const { paths } = this.sources;
    return {
      has: (path) => {
        lookups.add(lookup.has(path));
        return this.paths.has(path);
      },
      read: (path) => {
        lookups.add(lookup.read(path));
        return this.paths.has(path) ? this.sources.read(path) : undefined;
      },
      named: (baseName) => {
        lookups.add(lookup.named(baseName));
        this.byName ??= groupBy(paths, (path) => path.slice(path.lastIndexOf("/") + 1));
        return this.byName.get(baseName) ?? [];
      },
      filesIn: (folder) => {
        lookups.add(lookup.filesIn(folder));
        this.byFolder ??= groupBy(paths, folderOf);
        return this.byFolder.get(folder) ?? [];
      },
      hasFolder: (folder) => {
        lookups.add(lookup.hasFolder(folder));
        this.folders ??= foldersOf(paths);
        return this.folders.has(folder);
      },
      folders: () => {
        lookups.add(lookup.folders);
        this.folders ??= foldersOf(paths);
        return [...this.folders];
      },
      clones: () => {
        lookups.add(lookup.clones);
        return this.sources.clones ?? [];
      },
      memo: <T>(key: string, compute: (project: Project) => T): T => {
        const memo = ensure(this.memos, key, () => {
          const asked = new Set<number>();
          return { value: compute(this.project(asked)), lookups: [...asked] };
        });
        for (let i = 0; i < memo.lookups.length; i++) lookups.add(memo.lookups[i] as number);
        return memo.value as T;
      },
    };
  }
}
