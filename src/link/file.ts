import { at, ensure } from "../graph/collections.ts";
import type { Definition, Facts, Scope, TermId } from "../syntax/facts.ts";
import type { Project, Rules } from "../syntax/rules.ts";
import { type Census, censusOf } from "./census.ts";
import { visibleFromClone } from "./clones.ts";
import { lookup } from "./lookups.ts";
import { familyKey, symbolsOf } from "./surface.ts";
import type { Value } from "./values.ts";
import type { Workspace } from "./workspace.ts";

/** Flow is followed through two questions. A third costs half as much again, and finds almost nothing. */
export const TOP_LEVEL = 2;

/** A definition, as one link sees it. There is one object for each, so they compare by identity. */
export interface Def {
  readonly file: LinkerFile;
  readonly index: number;
  /** Its value changes with most edits to its body and few links need it, so `LinkerFile.valueTerm` gives that. */
  readonly info: Omit<Definition, "value">;
  /** Filled in on demand by `inheritance.ts`, `evaluate.ts`, `members.ts` and `flow.ts`. */
  lineage: Value[] | undefined;
  contents: Value[] | undefined;
  members: Map<string, Value[]> | undefined;
  passed: Value[][] | undefined;
}

/**
 * The linking of one file, or the answering of one question. It shares nothing but whole answers with other links, so
 * its outcome is a function of its recorded lookups alone, whatever the order of files and wherever a search is cut short.
 */
export class Link {
  readonly lookups = new Set<number>();
  readonly path: string;
  /** How many evaluations are under way, one inside the other. */
  depth = 0;
  /** How many the current reference has cost. */
  steps = 0;
  /** It met a name that several clones offer. */
  isInDoubt = false;
  readonly workspace: Workspace;
  /** How deeply its questions may nest; see `questions.ts`. */
  readonly level: number;
  readonly answers = new Map<string, Value[]>();
  readonly isProduction: boolean;
  private readonly files = new Map<string, LinkerFile | undefined>();
  private view: Project | undefined;
  private readonly providerLists = new Map<string, readonly string[]>();

  constructor(workspace: Workspace, path: string, level: number = TOP_LEVEL) {
    this.workspace = workspace;
    this.level = level;
    this.path = path;
    this.isProduction = workspace.roleOf(path) === "source";
  }

  recorded(): Int32Array {
    const hashes = new Int32Array(this.lookups.size);
    let index = 0;
    for (const hash of this.lookups) hashes[index++] = hash;
    return hashes;
  }

  get project(): Project {
    this.view ??= this.workspace.project(this.lookups);
    return this.view;
  }

  file(path: string): LinkerFile | undefined {
    const known = this.files.get(path);
    if (known || this.files.has(path)) return known;
    const seed = lookup.facts(path);
    this.lookups.add(seed);
    const source = this.workspace.sources.file(path);
    const rules = source && this.workspace.sources.rules.get(source.language);
    const file = source && rules && new LinkerFile(this, path, source.facts, rules, seed);
    this.files.set(path, file);
    return file;
  }

  /** How many `providers` a key of `symbolKey` has. */
  census(rules: Rules, name: string): Census {
    // The changes of a census are worked out for all files and for production code, and for no narrower view.
    this.lookups.add(lookup.clones);
    if (rules.sees || this.workspace.sources.clones?.length) return censusOf(this.providers(rules, name).length);
    const { hash, all, production } = this.workspace.census(rules, name);
    this.lookups.add(hash);
    return this.isProduction ? production : all;
  }

  /** The files that publish a symbol. Production code never sees what tests publish. */
  providers(rules: Rules, name: string): readonly string[] {
    const key = familyKey(rules, name);
    return ensure(this.providerLists, key, () => {
      this.lookups.add(lookup.symbol(key));
      const all = this.isProduction ? this.workspace.productionProviders(key) : this.workspace.sources.providers(key);
      const paths = visibleFromClone(all, name, this.path, rules, this.project);
      return rules.sees ? paths.filter((path) => rules.sees?.(this.path, path, this.project)) : paths;
    });
  }
}

const definitionIndexes = new WeakMap<Facts, Map<string, number>>();
const symbolTables = new WeakMap<Facts, Map<string, Map<string, TermId[]>>>();

/** One file's facts, as one link sees them. Reading through it records the lookup. */
export class LinkerFile {
  readonly link: Link;
  readonly path: string;
  readonly facts: Facts;
  readonly rules: Rules;
  /** The value of each term that has been evaluated. */
  readonly values = new Map<TermId, Value[]>();
  /** Filled in on demand by `namesakes.ts`. */
  namesakes: Map<string, Def[][]> | undefined;
  private symbols: Map<string, TermId[]> | undefined;
  private foundNames: Map<string, Value[] | undefined> | undefined;
  private readonly defs = new Map<number, Def>();
  private readonly seed: number;
  /** A file that changes is relinked anyway, so its lookups into itself need no record. */
  private readonly lookups: Set<number> | undefined;

  constructor(link: Link, path: string, facts: Facts, rules: Rules, seed: number) {
    this.link = link;
    this.path = path;
    this.facts = facts;
    this.rules = rules;
    this.seed = seed;
    this.lookups = path === link.path && link.level === TOP_LEVEL ? undefined : link.lookups;
  }

  /** What each name was found to be in a scope's bindings and opens. */
  get found(): Map<string, Value[] | undefined> {
    this.foundNames ??= new Map();
    return this.foundNames;
  }

  def(index: number): Def {
    let def = this.defs.get(index);
    if (!def) {
      const info = at(this.facts.definitions, index);
      this.lookups?.add(lookup.definition(this.seed, info.localId));
      def = { file: this, index, info, lineage: undefined, contents: undefined, members: undefined, passed: undefined };
      this.defs.set(index, def);
    }
    return def;
  }

  /** What one of this file's definitions returns, holds or stands for. */
  valueTerm({ index, info }: Def): TermId | undefined {
    this.lookups?.add(lookup.value(this.seed, info.localId));
    return this.facts.definitions[index]?.value;
  }

  defNamed(localId: string): Def | undefined {
    let indexes = definitionIndexes.get(this.facts);
    if (!indexes) {
      indexes = new Map(this.facts.definitions.map((each, i) => [each.localId, i]));
      definitionIndexes.set(this.facts, indexes);
    }
    const index = indexes.get(localId);
    if (index !== undefined) return this.def(index);
    this.lookups?.add(lookup.definition(this.seed, localId));
    return undefined;
  }

  scope(index: number): Pick<Scope, "parent" | "opens"> {
    const scope = at(this.facts.scopes, index);
    this.lookups?.add(lookup.scope(this.seed, scope.key));
    return scope;
  }

  binding(index: number, name: string): TermId | undefined {
    const scope = at(this.facts.scopes, index);
    this.lookups?.add(lookup.binding(this.seed, scope.key, name));
    return scope.bindings.get(name);
  }

  memberNames({ info }: Def): string[] {
    const scope = this.facts.scopes[info.members ?? -1];
    if (scope) this.lookups?.add(lookup.names(this.seed, scope.key));
    return [...(scope?.bindings.keys() ?? [])];
  }

  /** What this file publishes under a name. */
  published(name: string): TermId[] {
    this.symbols ??= this.symbolTable();
    const key = familyKey(this.rules, name);
    this.lookups?.add(lookup.published(this.seed, key));
    return this.symbols.get(key) ?? [];
  }

  private symbolTable(): Map<string, TermId[]> {
    const byPath = symbolTables.get(this.facts) ?? new Map<string, Map<string, TermId[]>>();
    symbolTables.set(this.facts, byPath);
    return ensure(byPath, this.path, () => symbolsOf(this.path, this.facts, this.rules));
  }
}
