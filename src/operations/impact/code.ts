// The indexed code as one query sees it. A file is read when a walk first comes to it, and then kept.
import { ensure, groupBy } from "../../graph/collections.ts";
import { definitionId, splitId } from "../../graph/ids.ts";
import { walk } from "../../graph/walk.ts";
import { storedWorkspace } from "../../indexer/stored-workspace.ts";
import { LANGUAGES, type LanguageName, languageFamily } from "../../languages/registry.ts";
import type { Roots } from "../../languages/roots.ts";
import type { Testing } from "../../languages/testing.ts";
import { type Def, Link, type LinkerFile } from "../../link/file.ts";
import { basesOf, typesOf } from "../../link/inheritance.ts";
import { ownerOf } from "../../link/overrides.ts";
import type { Workspace } from "../../link/workspace.ts";
import type { StoredFile } from "../../store/files.ts";
import type { StoredEdge } from "../../store/links.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import type { Facts } from "../../syntax/facts.ts";
import type { Hints, Tag } from "../../syntax/hints/types.ts";
import type { Outline, OutlineEntry } from "../../syntax/outline.ts";
import type { Project } from "../../syntax/rules.ts";

export interface Conventions {
  roots: Roots;
  testing: Testing;
}

export interface CodeFile extends StoredFile, Conventions {
  family: LanguageName;
  node: StoredNode;
  outline: Outline;
  hints: Hints;
  /** Beside the outline's entries. */
  definitions: Definition[];
}

export interface Definition {
  node: StoredNode;
  file: CodeFile;
  index: number;
  entry: OutlineEntry;
  /** The definition that it is written in. */
  parent: Definition | undefined;
  children: Definition[];
  tags: Tag[];
}

export class Code {
  readonly store: Store;
  readonly project: Project;
  /** Every source file, by path. */
  readonly stored: ReadonlyMap<string, StoredFile>;
  /** That of a manifest, and of any other file that is at hand. */
  readonly text: (path: string) => string | undefined;
  private readonly workspace: Workspace;
  private readonly conventions: Map<LanguageName, Conventions>;
  private readonly paths: Map<number, string>;
  private readonly files = new Map<string, CodeFile>();
  private readonly nodes = new Map<number, StoredNode>();
  private readonly edges = new Map<number, StoredEdge[]>();
  private readonly overrides = new Map<number, StoredNode[]>();
  private readonly definitions = new Map<string, Definition>();
  private readonly attached = new Map<CodeFile, Map<Definition | undefined, Definition[]>>();
  private readonly owners = new Map<Definition, Definition | undefined>();
  private readonly bases = new Map<Definition, { inside: Definition[]; outside: string[] }>();

  private constructor(
    store: Store,
    workspace: Workspace,
    conventions: Map<LanguageName, Conventions>,
    text: Code["text"],
  ) {
    this.text = text;
    this.store = store;
    this.workspace = workspace;
    this.conventions = conventions;
    this.project = workspace.project(new Set());
    this.stored = new Map(store.files.all().map((file) => [file.path, file]));
    this.paths = new Map([...this.stored.values()].map(({ n, path }) => [n, path]));
  }

  /** `read` gives the text of a manifest. */
  static async load(store: Store, read: (path: string) => string | undefined): Promise<Code> {
    const conventions = new Map<LanguageName, Conventions>();
    for (const name of store.files.languages()) {
      conventions.set(name, { roots: await LANGUAGES[name].roots(), testing: await LANGUAGES[name].testing() });
    }
    return new Code(store, await storedWorkspace(store, read), conventions, read);
  }

  get languages(): LanguageName[] {
    return [...this.conventions.keys()];
  }

  conventionsOf(language: LanguageName): Conventions {
    return this.conventions.get(language) as Conventions;
  }

  file(path: string): CodeFile | undefined {
    const stored = this.stored.get(path);
    return stored && ensure(this.files, path, () => this.read(stored));
  }

  node(id: string): StoredNode | undefined {
    const { path, localId } = splitId(id);
    const file = this.file(path);
    if (!file) {
      const other = this.store.nodes.get(id);
      return other && this.at(other.n);
    }
    return localId === undefined ? file.node : this.definitions.get(id)?.node;
  }

  at(n: number): StoredNode {
    const known = this.nodes.get(n);
    if (known) return known;
    const path = this.paths.get(n);
    const node = path === undefined ? this.store.nodes.at(n) : (this.file(path) as CodeFile).node;
    this.file(node.path);
    return ensure(this.nodes, n, () => node);
  }

  edgesTo({ n }: StoredNode): StoredEdge[] {
    return ensure(this.edges, n, () => this.store.links.to(n));
  }

  /** The methods that a method overrides directly. */
  overridden({ n, kind }: StoredNode): StoredNode[] {
    if (kind === "class") return [];
    return ensure(this.overrides, n, () =>
      this.store.links.from(n).flatMap((edge) => (edge.kind === "overrides" ? [this.at(edge.target)] : [])),
    );
  }

  definition({ id, path }: StoredNode): Definition | undefined {
    return this.file(path) && this.definitions.get(id);
  }

  facts({ path }: CodeFile): Facts {
    return this.workspace.sources.file(path)?.facts as Facts;
  }

  /** The file that an import in another file would lead to. */
  resolve(specifier: string, { path, language }: StoredFile): string | undefined {
    const module = this.workspace.sources.rules.get(language)?.resolve(specifier, path, this.project);
    return module && "file" in module ? module.file : undefined;
  }

  /** What a definition is a member of. A method may be written outside its type. */
  owner(definition: Definition): Definition | undefined {
    if (definition.parent || definition.entry.kind !== "method") return definition.parent;
    return ensure(this.owners, definition, () => this.definitionOf(ownerOf(this.defOf(definition))));
  }

  /** With the methods that are written outside the class, in its file or those that are loaded with it. */
  members(type: Definition): Definition[] {
    const outside = this.loadedWith(type.file).flatMap((file) => {
      const topLevel = (): Definition[] => file.definitions.filter(({ parent }) => !parent);
      return ensure(this.attached, file, () => groupBy(topLevel(), (each) => this.owner(each))).get(type) ?? [];
    });
    return [...type.children, ...outside];
  }

  /** A file, and those that are loaded whenever it is. */
  loadedWith({ path, roots }: CodeFile): CodeFile[] {
    const paths = new Set([path, ...(roots.loadedWith?.(path, this.project) ?? [])]);
    return [...paths].flatMap((each) => this.file(each) ?? []);
  }

  /** A class, then all its bases in the repository. */
  lineage(type: Definition): Definition[] {
    return [...walk([type], (each) => this.basesOf(each).inside.map((node) => ({ node, edge: undefined }))).keys()];
  }

  /** The names of a class's bases outside the repository, at any height. One that is unknown is empty. */
  outsideBases(type: Definition): string[] {
    return this.lineage(type).flatMap((each) => this.basesOf(each).outside);
  }

  /** The classes below a class, at any depth. */
  subclasses(type: Definition): Definition[] {
    const below = walk([type.node.n], (n) =>
      this.store.links.to(n).flatMap((edge) => (edge.kind === "inherits" ? [{ node: edge.source, edge }] : [])),
    );
    return [...below.keys()].slice(1).flatMap((n) => this.definition(this.at(n)) ?? []);
  }

  /** A file as the linker sees it, for questions that no edge answers. */
  linkerFile({ path }: CodeFile): LinkerFile {
    return new Link(this.workspace, path).file(path) as LinkerFile;
  }

  defOf({ file, index }: Definition): Def {
    return this.linkerFile(file).def(index);
  }

  definitionOf(def: Def | undefined): Definition | undefined {
    return def && this.file(def.file.path)?.definitions[def.index];
  }

  private basesOf(type: Definition): { inside: Definition[]; outside: string[] } {
    return ensure(this.bases, type, () => {
      const def = this.defOf(type);
      const bases = basesOf(def);
      const unknown = def.info.bases?.some((base) => typesOf(def.file, base).length === 0) ? [""] : [];
      return {
        inside: bases.flatMap((base) => (base.kind === "instance" && this.definitionOf(base.def)) || []),
        outside: [...bases.flatMap((base) => (base.kind === "library" ? [base.name] : [])), ...unknown],
      };
    });
  }

  private read(stored: StoredFile): CodeFile {
    const { store } = this;
    const nodes = new Map(store.nodes.inFile(stored.path).map((node) => [node.localId, node]));
    for (const node of nodes.values()) this.nodes.set(node.n, node);
    const file: CodeFile = {
      ...stored,
      ...this.conventionsOf(stored.language),
      family: languageFamily(stored.language),
      node: nodes.get("") as StoredNode,
      outline: store.parses.outline(stored.key),
      hints: store.parses.hints(stored.key),
      definitions: [],
    };
    for (const [index, entry] of file.outline.entries.entries()) {
      const [node, parent] = [nodes.get(entry.localId) as StoredNode, file.definitions[entry.parent]];
      const definition: Definition = { node, file, index, entry, parent, children: [], tags: [] };
      parent?.children.push(definition);
      file.definitions.push(definition);
      this.definitions.set(definitionId(stored.path, entry.localId), definition);
    }
    for (const [tag, indexes] of Object.entries(file.hints.tags)) {
      for (const index of indexes) file.definitions[index]?.tags.push(tag as Tag);
    }
    return file;
  }
}
