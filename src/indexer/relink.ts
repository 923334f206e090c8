import { setImmediate as breathe } from "node:timers/promises";
import { compare, ensure } from "../graph/collections.ts";
import type { LanguageName } from "../languages/registry.ts";
import { loadRules } from "../languages/registry.ts";
import { type End, type Linked, linkFile } from "../link/link.ts";
import { changedByListing, lookup } from "../link/lookups.ts";
import { reviseAnswers } from "../link/questions.ts";
import { changedByEdit, symbolsOf, type Version } from "../link/surface.ts";
import { type SourceFile, Workspace } from "../link/workspace.ts";
import { answerStore } from "../store/answers.ts";
import { DamagedCache } from "../store/database.ts";
import type { StoredFile } from "../store/files.ts";
import type { FileLinks } from "../store/links.ts";
import type { ResourceFacts } from "../store/resources.ts";
import type { Rules } from "../syntax/rules.ts";
import type { Context } from "./context.ts";
import { type Differences, readManifest } from "./detect.ts";
import { Recent } from "./recent.ts";

/** Bounds on what is held in memory, in facts and in entries, however large the repository. */
const MAX_FACTS = 1_500_000;
const MAX_ENTRIES = 200_000;

/** A definition, with its binding and its symbol, takes the room of several terms. */
function countFacts(file: SourceFile | undefined): number {
  return file ? file.facts.terms.length + file.facts.references.length + 6 * file.facts.definitions.length : 1;
}

/** Keeps the stored edges true: it hears of each changed file, then links those and the files that asked about them. */
export class Relinker {
  private readonly context: Context;
  private readonly differences: Differences;
  private readonly rules: Map<LanguageName, Rules>;
  private isRoutingStale = false;
  private resources: Set<string> | undefined;
  private readonly edited = new Set<string>();
  private readonly changedLookups = new Set<number>();
  private readonly files = new Recent<string, SourceFile | undefined>(MAX_FACTS, countFacts);
  private readonly numbers = new Recent<string, Map<string, number>>(MAX_ENTRIES, (numbers) => numbers.size);

  private constructor(context: Context, differences: Differences, rules: Map<LanguageName, Rules>) {
    this.context = context;
    this.differences = differences;
    this.rules = rules;
  }

  static async start(context: Context, differences: Differences): Promise<Relinker> {
    const { files } = context.store;
    const languages = [
      ...files.languages(),
      ...files.resources.languages(),
      ...differences.suspects.map((each) => each.language),
    ];
    return new Relinker(context, differences, await loadRules(languages));
  }

  /** Call it once the new version is stored. */
  replace(path: string, before: StoredFile | undefined, after: StoredFile | undefined): void {
    const { links, parses, routes } = this.context.store;
    const version = (file: StoredFile, facts: Version["facts"]): Version => ({
      facts,
      rules: this.rules.get(file.language) as Rules,
    });
    const old = before && version(before, parses.facts(before.key));
    const fresh = after && version(after, (this.sourceFile(path) as SourceFile).facts);
    const keys = (each?: Version): string[] => (each ? [...symbolsOf(path, each.facts, each.rules).keys()] : []);
    links.replaceSymbols((after ?? before)?.n ?? 0, keys(old), keys(fresh));
    if (after) this.edited.add(path);
    // A route that has no lines of its own takes those of its handler, which an edit can move.
    if (before && (after ? routes.inFile(before.n).length > 0 : routes.putFacts(before.n, undefined))) {
      this.isRoutingStale = true;
    }
    // On the first run no file has asked anything yet.
    if (this.differences.before) for (const key of changedByEdit(path, old, fresh)) this.changedLookups.add(key);
  }

  /** The same for a resource, whose node has the number `n`. */
  async replaceResource(path: string, n: number, before?: ResourceFacts, after?: ResourceFacts): Promise<void> {
    const { links, routes } = this.context.store;
    const language = after?.code?.language;
    for (const [name, rules] of await loadRules(language && !this.rules.has(language) ? [language] : [])) {
      this.rules.set(name, rules);
    }
    const [old, fresh] = [before?.code, after?.code].map(
      (code): Version | undefined => code && { facts: code.facts, rules: this.rules.get(code.language) as Rules },
    );
    const [had, has] = [new Set(before?.names), new Set(after?.names)];
    const keys = (names: Set<string>, each?: Version): string[] => [
      ...names,
      ...(each ? symbolsOf(path, each.facts, each.rules).keys() : []),
    ];
    links.replaceSymbols(n, keys(had, old), keys(has, fresh));
    if (fresh) this.edited.add(path);
    else if (old) {
      links.remove(n);
      if (routes.putFacts(n, undefined)) this.isRoutingStale = true;
    }
    if (!this.differences.before) return;
    for (const key of changedByEdit(path, old, fresh)) this.changedLookups.add(key);
    for (const key of [...had, ...has]) if (had.has(key) !== has.has(key)) this.changedLookups.add(lookup.symbol(key));
    if (!before || !after) this.changedLookups.add(lookup.resource(path));
  }

  /** Returns how many files were linked. */
  async finish(): Promise<number> {
    const { root, store, progress } = this.context;
    const { before, listing, manifests, editedManifests, content } = this.differences;
    if (before && before.paths !== listing.paths) {
      for (const key of changedByListing(before.paths, listing.paths)) this.changedLookups.add(key);
    }
    if (before && before.clones.join() !== listing.clones.join()) {
      this.changedLookups.add(lookup.clones);
      this.isRoutingStale = true;
    }
    for (const path of editedManifests) this.changedLookups.add(lookup.read(path));

    const texts = new Map<string, string | undefined>();
    const providers = new Recent<string, string[]>(MAX_ENTRIES, (found) => found.length + 1);
    const answers = answerStore(store.sql);
    const workspace = new Workspace({
      paths: listing.paths,
      clones: listing.clones,
      rules: this.rules,
      answers,
      // A manifest that is already watched keeps its record, so an edit since the scan is seen next time.
      read: (path) => ensure(texts, path, () => readManifest(root, content, path, path in manifests ? {} : manifests)),
      file: (path) => this.sourceFile(path),
      isResource: (path) => this.isResource(path),
      providers: (key) => providers.get(key, () => store.links.providers(key)),
    });
    reviseAnswers(workspace, answers, this.changedLookups);
    const paths = [...new Set([...this.edited, ...store.links.askers(this.changedLookups)])].sort(compare);
    for (const [done, path] of paths.entries()) {
      progress({ stage: "linking", done, total: paths.length });
      const linked = linkFile(workspace, path);
      store.links.put(this.numberOf({ path }), this.toRows(path, linked));
      const untraced = linked.untraced.map(({ from, ...call }) => ({ ...call, source: this.numberAt(path, from) }));
      if (!this.isResource(path)) store.relations.put(this.numberOf({ path }), linked.relations, untraced);
      if (store.routes.putFacts(this.numberOf({ path }), linked.routing)) this.isRoutingStale = true;
      // A server must go on answering pings.
      if (done % 100 === 99) await breathe();
    }
    if (this.isRoutingStale) (await import("./reroute.ts")).reroute(store, listing.clones);
    store.links.ensureIndexes();
    return paths.length;
  }

  private sourceFile(path: string): SourceFile | undefined {
    const { files, parses } = this.context.store;
    return this.files.get(path, () => {
      const file = files.get(path);
      if (file) return { language: file.language, facts: parses.facts(file.key) };
      const resource = files.resources.get(path);
      return resource && files.resources.facts(resource).code;
    });
  }

  /** Only once all resources are stored. */
  private isResource(path: string): boolean {
    this.resources ??= new Set(this.context.store.files.resources.all().map((each) => each.path));
    return this.resources.has(path);
  }

  private numberOf({ path, localId = "" }: End): number {
    const { files, nodes } = this.context.store;
    const n = this.numbers
      .get(path, () => nodes.numbers((files.get(path) ?? files.resources.get(path))?.n ?? 0))
      .get(localId);
    if (n === undefined) throw new DamagedCache(`${path} has no node "${localId}"`);
    return n;
  }

  /** The number of a file's definition by its index, or with -1 that of the file. */
  private numberAt(path: string, index: number): number {
    return this.numberOf({ path, localId: this.sourceFile(path)?.facts.definitions[index]?.localId });
  }

  private toRows(path: string, { edges, unresolved, resolvedCalls, lookups }: Linked): FileLinks {
    // The share of resolved calls is a measure of source alone.
    const isSource = !this.isResource(path);
    return {
      edges: edges.map(({ from, to, kind, basis, sites }) => {
        const files: [number, number] = [this.numberOf({ path: from.path }), this.numberOf({ path: to.path })];
        return { source: this.numberOf(from), target: this.numberOf(to), kind, basis, sites, files };
      }),
      unresolved: unresolved.map(({ from, name, line, call }) => {
        return { source: this.numberAt(path, from), name, line, call: call && isSource };
      }),
      resolvedCalls: isSource ? resolvedCalls : 0,
      lookups,
    };
  }
}
