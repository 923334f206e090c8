// Loads the whole index into memory once, since `reach` visits all of it.
import { append, at, compare, ensure } from "../../graph/collections.ts";
import { definitionId, fileId } from "../../graph/ids.ts";
import { walk } from "../../graph/walk.ts";
import type { Context } from "../../indexer/query-context.ts";
import { Recent } from "../../indexer/recent.ts";
import { storedWorkspace } from "../../indexer/stored-workspace.ts";
import { folderOf } from "../../languages/manifests.ts";
import { LANGUAGES, type LanguageName, languageFamily } from "../../languages/registry.ts";
import type { RootFile, Roots } from "../../languages/roots.ts";
import { type Def, Link, type LinkerFile } from "../../link/file.ts";
import type { Place } from "../../link/questions.ts";
import type { Relations } from "../../link/relations.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { StoredCall } from "../../store/relations.ts";
import type { Store } from "../../store/store.ts";
import type { Framework, Frameworks } from "../../syntax/framework.ts";
import type { Tag } from "../../syntax/hints/types.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";
import type { Project } from "../../syntax/rules.ts";
import { readText } from "../../workspace/read.ts";
import type { ReachNode, Step } from "./graph.ts";

/** A bound on what is held of the linker's work, however large the repository. */
const MAX_LINKS = 100;

export interface CodeFile extends RootFile {
  id: string;
  family: LanguageName;
  roots: Roots;
  language: LanguageName;
  frameworks: readonly Framework[];
  relations: Relations;
  untraced: StoredCall[];
  /** Its node's number in the index. */
  n: number;
  /** Beside `entries`. */
  definitions: Definition[];
}

export interface Definition extends ReachNode {
  file: CodeFile;
  entry: OutlineEntry;
  parent: string;
  /** The definition that it is a member of, wherever that is written. */
  owner?: Definition;
  members: Definition[];
  bases: Definition[];
  /** The names of its bases outside the repository that may call its methods. One that is unknown is empty. */
  outsideBases: string[];
  tags: Tag[];
  /** The first of its decorators that may hand it to other code. */
  decorator: string | undefined;
}

/** The indexed code, with what the linker knows of it beyond the edges. */
export class IndexedCode {
  readonly files = new Map<string, CodeFile>();
  readonly definitions = new Map<string, Definition>();
  /** Dependency edges, by the node that they leave. */
  readonly edges = new Map<string, Step[]>();
  /** Uses of a name that the linker could not tie to a definition, by the node that they are in. */
  readonly unresolved = new Map<string, { name: string; line: number }[]>();
  readonly paths: readonly string[];
  readonly project: Project;
  private readonly workspace: Workspace;
  private readonly resourceIds = new Map<number, string>();
  /** The routes that each node sends a request to, by their numbers. */
  readonly requests = new Map<string, number[]>();
  private readonly byNumber = new Map<number, CodeFile | Definition>();
  private readonly linked = new Map<string, Set<string>>();
  private readonly used = new Map<CodeFile, Set<string>>();
  private readonly links = new Recent<string, Link>(MAX_LINKS, () => 1);

  private constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.paths = workspace.sources.paths;
    this.project = workspace.project(new Set());
  }

  static async load(context: Context, unread: ReadonlySet<string>): Promise<IndexedCode> {
    const { root, store } = context;
    const loaded = new Map<LanguageName, Promise<[Roots, Frameworks]>>();
    const code = new IndexedCode(await storedWorkspace(store, (path) => readText(root, path)));
    const stored = store.files.all().filter(({ path }) => !unread.has(path));
    for (const [done, { n, path, language, role, key }] of stored.entries()) {
      context.progress({ stage: "finding roots", done, total: stored.length });
      const { roots, frameworks } = LANGUAGES[language];
      const own = await ensure(loaded, language, () => Promise.all([roots(), frameworks()]));
      code.add(store, {
        n,
        id: fileId(path),
        path,
        role,
        language,
        family: languageFamily(language),
        roots: own[0],
        frameworks: own[1].frameworks,
        entries: store.parses.outline(key).entries,
        hints: store.parses.hints(key),
        relations: store.relations.of(n),
        untraced: store.relations.untracedIn(n),
        definitions: [],
        imported: false,
      });
    }
    const resources = store.files.resources.all().filter(({ path }) => !unread.has(path));
    for (const { n, path } of resources) code.resourceIds.set(n, fileId(path));
    for (const { n, path, role, language } of resources)
      if (language) code.addLinks(store, { n, id: fileId(path), role });
    for (const file of code.files.values()) {
      code.addLinks(store, file);
      code.relate(file);
    }
    // Node numbers depend on the order of past edits, and paths must not.
    for (const steps of code.edges.values()) steps.sort((a, b) => compare(a.to, b.to) || compare(a.kind, b.kind));
    return code;
  }

  /** The linker's view of a file. The files of a folder see the repository alike, so they share what is worked out. */
  linkerFile({ path, role }: CodeFile): LinkerFile {
    return this.links.get(`${role} ${folderOf(path)}`, () => new Link(this.workspace, path)).file(path) as LinkerFile;
  }

  /** The ID of a file or definition, by its number in the index. */
  idOf(n: number): string | undefined {
    return this.byNumber.get(n)?.id;
  }

  /** Whether a node has an edge to a definition of this name. */
  linksTo(id: string, name: string): boolean {
    const names = (): Set<string> =>
      new Set(this.edges.get(id)?.flatMap(({ to }) => this.definitions.get(to)?.entry.name ?? []));
    return ensure(this.linked, id, names).has(name);
  }

  /** All that a file, or anything in it, has an edge to. */
  usedBy(file: CodeFile): Set<string> {
    const edges = (): Step[] => [file, ...file.definitions].flatMap(({ id }) => this.edges.get(id) ?? []);
    return ensure(this.used, file, () => new Set(edges().map(({ to }) => to)));
  }

  /** The file that an import in another file would lead to, if there is one. */
  resolve(specifier: string, { path, language }: CodeFile): CodeFile[] {
    const module = this.workspace.sources.rules.get(language)?.resolve(specifier, path, this.project);
    const file = module && "file" in module ? this.files.get(module.file) : undefined;
    return file ? [file] : [];
  }

  definitionOf(def: Def | undefined): Definition | undefined {
    return def && this.files.get(def.file.path)?.definitions[def.index];
  }

  private add(store: Store, file: CodeFile): void {
    const numbers = store.nodes.numbers(file.n);
    this.byNumber.set(file.n, file);
    const { path, role, roots, hints } = file;
    const ignored = role === "vendored" || roots.stubs?.test(path);
    for (const entry of file.entries) {
      const test = role === "test" || role === "example" || entry.isTest === true;
      const definition: Definition = {
        id: definitionId(path, entry.localId),
        kind: entry.kind,
        path,
        lines: entry.lines,
        parent: file.definitions[entry.parent]?.id ?? file.id,
        test,
        ignored,
        file,
        entry,
        members: [],
        bases: [],
        owner: file.definitions[entry.parent],
        outsideBases: [],
        tags: [],
        decorator: undefined,
      };
      file.definitions.push(definition);
      this.definitions.set(definition.id, definition);
      this.byNumber.set(numbers.get(entry.localId) ?? 0, definition);
    }
    for (const [tag, indexes] of Object.entries(hints.tags)) {
      for (const index of indexes) at(file.definitions, index).tags.push(tag as Tag);
    }
    for (const { kind, from, texts } of hints.mentions) {
      if (kind === "decorator") at(file.definitions, from).decorator = texts[0];
    }
    this.files.set(path, file);
  }

  private addLinks(store: Store, file: Pick<CodeFile, "n" | "id" | "role">): void {
    for (const { source, target, kind, basis, sites } of store.links.fromFile(file.n)) {
      const [from, to] = [this.idOf(source) ?? file.id, this.byNumber.get(target)];
      const id = to?.id ?? this.resourceIds.get(target);
      if (id) append(this.edges, from, { to: id, kind, basis, sites });
      else append(this.requests, from, target);
      if (to && kind === "imports" && file.role !== "test") ("entry" in to ? to.file : to).imported = true;
    }
    for (const { source, name, line } of store.links.unresolvedIn(file.n)) {
      append(this.unresolved, this.idOf(source) ?? file.id, { name, line });
    }
  }

  private relate(file: CodeFile): void {
    const find = (place: Place | undefined): Definition | undefined =>
      place && this.definitions.get(definitionId(...place));
    for (const { index, owner } of file.relations.attached) at(file.definitions, index).owner = find(owner);
    for (const definition of file.definitions) definition.owner?.members.push(definition);
    for (const { index, inside, outside } of file.relations.bases) {
      const definition = at(file.definitions, index);
      definition.bases = inside.flatMap((place) => find(place) ?? []);
      definition.outsideBases = outside.filter((name) => !file.roots.outsideBases?.callNothing?.test(name));
    }
  }
}

/** A class and all that it inherits from. */
export function ancestry(type: Definition): Definition[] {
  if (type.bases.length === 0) return [type];
  return [...walk([type], ({ bases }) => bases.map((node) => ({ node, edge: undefined }))).keys()];
}

export function isVisible({ entry, tags }: Definition): boolean {
  return entry.public || tags.includes("visible");
}
