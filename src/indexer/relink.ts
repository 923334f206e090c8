import { compare, ensure } from "../graph/collections.ts";
import type { LanguageName } from "../languages/registry.ts";
import { loadRules } from "../languages/registry.ts";
import { CensusChanges } from "../link/census.ts";
import { changedByListing, lookup } from "../link/lookups.ts";
import { reviseAnswers } from "../link/questions.ts";
import { changedByEdit, symbolKeys, type Version } from "../link/surface.ts";
import { answerStore } from "../store/answers.ts";
import type { StoredFile } from "../store/files.ts";
import type { ResourceFacts } from "../store/resources.ts";
import type { Rules } from "../syntax/rules.ts";
import type { Context } from "./context.ts";
import type { Differences } from "./detect.ts";
import { linkFiles } from "./link-files.ts";
import { readManifest } from "./manifests.ts";
import { RowLinker } from "./row-linker.ts";

/** Keeps the stored edges true: it hears of each changed file, then links those and the files that asked about them. */
export class Relinker {
  private readonly context: Context;
  private readonly differences: Differences;
  private readonly rules: Map<LanguageName, Rules>;
  private isRoutingStale = false;
  private readonly edited = new Set<string>();
  private readonly changedLookups = new Set<number>();
  private readonly census = new CensusChanges();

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

  /** Call it once the new version is stored. `symbols` are its keys in JSON, if they are at hand. */
  replace(path: string, before: StoredFile | undefined, after: StoredFile | undefined, symbols?: string): void {
    const { links, parses, routes } = this.context.store;
    const version = (file: StoredFile | undefined): Version | undefined =>
      file && { facts: parses.facts(file.key), rules: this.rules.get(file.language) as Rules };
    const old = version(before);
    const fresh = symbols && !this.differences.before ? undefined : version(after);
    const had = JSON.stringify(symbolKeys(path, old));
    links.replaceSymbols((after ?? before)?.n ?? 0, had, symbols ?? JSON.stringify(symbolKeys(path, fresh)));
    if (after) this.edited.add(path);
    // A route that has no lines of its own takes those of its handler, which an edit can move.
    if (before && (after ? routes.inFile(before.n).length > 0 : routes.putFacts(before.n, undefined))) {
      this.isRoutingStale = true;
    }
    // On the first run no file has asked anything yet.
    if (!this.differences.before) return;
    this.noteEdit(path, old, fresh);
    // Module rules may read a source file as they read a manifest.
    this.changedLookups.add(lookup.read(path));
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
    const keys = (names: Set<string>, each?: Version): string => JSON.stringify([...names, ...symbolKeys(path, each)]);
    links.replaceSymbols(n, keys(had, old), keys(has, fresh));
    if (fresh) this.edited.add(path);
    else if (old) {
      links.remove(n);
      if (routes.putFacts(n, undefined)) this.isRoutingStale = true;
    }
    if (!this.differences.before) return;
    this.noteEdit(path, old, fresh);
    for (const key of [...had, ...has]) if (had.has(key) !== has.has(key)) this.changedLookups.add(lookup.symbol(key));
    if (!before || !after) this.changedLookups.add(lookup.resource(path));
  }

  private noteEdit(path: string, old: Version | undefined, fresh: Version | undefined): void {
    for (const key of changedByEdit(path, old, fresh)) this.changedLookups.add(key);
    this.census.note(path, symbolKeys(path, old), symbolKeys(path, fresh));
  }

  /** Returns how many files were linked. `meanwhile` does the writes that linking does not wait for. */
  async finish(meanwhile: () => void): Promise<number> {
    const { root, store } = this.context;
    const { before, listing, manifests, editedManifests, content } = this.differences;
    if (before && before.paths !== listing.paths) {
      for (const key of changedByListing(before.paths, listing.paths)) this.changedLookups.add(key);
    }
    if (before && before.clones.join() !== listing.clones.join()) {
      this.changedLookups.add(lookup.clones);
      this.isRoutingStale = true;
    }
    for (const path of editedManifests) this.changedLookups.add(lookup.read(path));

    for (const key of this.census.lookups((each) => store.links.providers(each))) this.changedLookups.add(key);

    const texts = new Map<string, string | undefined>();
    const answers = answerStore(store.sql);
    const listed = { paths: listing.paths, clones: listing.clones, resources: store.files.resources.numbers() };
    const here = new RowLinker({
      ...listed,
      rules: this.rules,
      answers,
      // A manifest that is already watched keeps its record, so an edit since the scan is seen next time.
      read: (path) => ensure(texts, path, () => readManifest(root, content, path, path in manifests ? {} : manifests)),
      code: (path) => store.parses.code(path),
      providers: (key) => store.links.providers(key),
    });
    reviseAnswers(here.workspace, answers, this.changedLookups);
    const paths = [...new Set([...this.edited, ...store.links.askers(this.changedLookups)])].sort(compare);
    const request = { paths, here, listed, languages: [...this.rules.keys()], meanwhile };
    if (await linkFiles(this.context, this.differences, request)) this.isRoutingStale = true;
    if (this.isRoutingStale) (await import("./reroute.ts")).reroute(store, listing.clones);
    store.links.ensureIndexes();
    return paths.length;
  }
}
