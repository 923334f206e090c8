import { append, at, ensure } from "../../graph/collections.ts";
import { definitionId, fileId, splitId } from "../../graph/ids.ts";
import { walk } from "../../graph/walk.ts";
import type { Context } from "../../indexer/query-context.ts";
import { Recent } from "../../indexer/recent.ts";
import { type LanguageName, languageFamily } from "../../languages/catalog.ts";
import { LANGUAGES, loadRules } from "../../languages/registry.ts";
import type { RootFile, Roots } from "../../languages/roots.ts";
import { evaluate } from "../../link/evaluate.ts";
import { type Def, Link, type LinkerFile } from "../../link/file.ts";
import type { Place } from "../../link/questions.ts";
import { type Relations, relationsOf } from "../../link/relations.ts";
import { type SourceFile, Workspace } from "../../link/workspace.ts";
import { answerStore } from "../../store/answers.ts";
import type { Framework } from "../../syntax/framework.ts";
import type { Tag } from "../../syntax/hints/types.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";
import type { Project } from "../../syntax/rules.ts";
import type { Listing } from "../../workspace/list.ts";
import { readText } from "../../workspace/read.ts";
import type { ReachNode, Step } from "./graph.ts";

const MAX_TERMS = 600_000;

export interface CodeFile extends RootFile {
  id: string;
  family: LanguageName;
  roots: Roots;
  language: LanguageName;
  frameworks: readonly Framework[];
  relations: Relations;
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
  /** The type aliases that it names as bases. Its edges lead past them, to what they stand for. */
  aliases: Definition[];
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
  private readonly linked = new Map<string, Set<string>>();

  private constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.paths = workspace.sources.paths;
    this.project = workspace.project(new Set());
  }

  static async load(context: Context): Promise<IndexedCode> {
    const { root, store } = context;
    const recent = new Recent<string, SourceFile | undefined>(MAX_TERMS, (file) => file?.facts.terms.length ?? 1);
    const [texts, providers] = [new Map<string, string | undefined>(), new Map<string, string[]>()];
    const sourceFile = (path: string): SourceFile | undefined => {
      const file = store.files.get(path);
      return file && { language: file.language, facts: store.parses.facts(file.key) };
    };
    const code = new IndexedCode(
      new Workspace({
        paths: store.meta<Listing>("listing")?.paths ?? [],
        rules: await loadRules(store.files.languages()),
        read: (path) => ensure(texts, path, () => readText(root, path)),
        file: (path) => recent.get(path, () => sourceFile(path)),
        // A query writes nothing, and only the few answers that no link needed are worked out.
        answers: { ...answerStore(store.sql), put() {} },
        providers: (key) => ensure(providers, key, () => store.links.providers(key)),
      }),
    );
    const stored = store.files.all();
    const ids = new Map<number, string>();
    for (const { n, path, language, role, key } of stored) {
      const [{ entries }, hints] = [store.parses.outline(key), store.parses.hints(key)];
      const [id, family, roots] = [fileId(path), languageFamily(language), await LANGUAGES[language].roots()];
      const relations = { attached: [], bases: [], reads: [], handedOn: [] };
      code.add({
        id,
        path,
        role,
        entries,
        hints,
        language,
        frameworks: (await LANGUAGES[language].frameworks()).frameworks,
        family,
        roots,
        relations,
        definitions: [],
        imported: false,
      });
      for (const [localId, number] of store.nodes.numbers(n))
        ids.set(number, localId ? definitionId(path, localId) : id);
    }
    for (const [done, { n, path }] of stored.entries()) {
      context.progress({ stage: "finding roots", done, total: stored.length });
      code.addEdges(
        store.links.fromFile(n).map(({ source, target, ...rest }) => [ids.get(source), ids.get(target), rest]),
      );
      for (const { source, name, line } of store.links.unresolvedIn(n)) {
        append(code.unresolved, ids.get(source) ?? "", { name, line });
      }
      code.relate(code.files.get(path) as CodeFile);
    }
    // Node numbers depend on the order of past edits, and paths must not.
    for (const steps of code.edges.values()) steps.sort((a, b) => (`${a.to} ${a.kind}` < `${b.to} ${b.kind}` ? -1 : 1));
    return code;
  }

  /** The linker's view of a file. */
  linkerFile({ path }: CodeFile): LinkerFile {
    return new Link(this.workspace, path).file(path) as LinkerFile;
  }

  /** The names of the definitions that a node has an edge to. */
  linkedNames(id: string): Set<string> {
    return new Set(this.edges.get(id)?.flatMap(({ to }) => this.definitions.get(to)?.entry.name ?? []));
  }

  /** Whether a node has an edge to a definition of this name. */
  linksTo(id: string, name: string): boolean {
    return ensure(this.linked, id, () => this.linkedNames(id)).has(name);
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

  private add(file: CodeFile): void {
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
        aliases: [],
        tags: [],
        decorator: undefined,
      };
      file.definitions.push(definition);
      this.definitions.set(definition.id, definition);
    }
    for (const [tag, indexes] of Object.entries(hints.tags)) {
      for (const index of indexes) at(file.definitions, index).tags.push(tag as Tag);
    }
    for (const { kind, from, texts } of hints.mentions) {
      if (kind === "decorator") at(file.definitions, from).decorator = texts[0];
    }
    this.files.set(path, file);
  }

  private addEdges(edges: [string | undefined, string | undefined, Omit<Step, "to">][]): void {
    for (const [from = "", to = "", edge] of edges) {
      append(this.edges, from, { to, ...edge });
      const imported = edge.kind === "imports" ? this.files.get(splitId(to).path) : undefined;
      if (imported && this.files.get(splitId(from).path)?.role !== "test") imported.imported = true;
    }
  }

  private relate(file: CodeFile): void {
    const linkerFile = this.linkerFile(file);
    file.relations = relationsOf(linkerFile, (from, name) => this.linksTo(file.definitions[from]?.id ?? file.id, name));
    const find = (place: Place | undefined): Definition | undefined =>
      place && this.definitions.get(definitionId(...place));
    for (const { index, owner } of file.relations.attached) at(file.definitions, index).owner = find(owner);
    for (const definition of file.definitions) definition.owner?.members.push(definition);
    for (const { index, inside, outside } of file.relations.bases) {
      const definition = at(file.definitions, index);
      definition.bases = inside.flatMap((place) => find(place) ?? []);
      definition.outsideBases = outside.filter((name) => !file.roots.outsideBases?.callNothing?.test(name));
      const def = linkerFile.def(index);
      definition.aliases = (def.info.bases ?? [])
        .flatMap((base) =>
          evaluate(
            linkerFile,
            linkerFile.facts.terms[base]?.[0] === "instance" ? linkerFile.facts.terms[base][2] : base,
          ),
        )
        .flatMap((base) => (base.kind === "definition" && base.def.info.alias && this.definitionOf(base.def)) || []);
    }
  }
}

/** A class and all that it inherits from. */
export function ancestry(type: Definition): Definition[] {
  return [...walk([type], ({ bases }) => bases.map((node) => ({ node, edge: undefined }))).keys()];
}

export function isVisible({ entry, tags }: Definition): boolean {
  return entry.public || tags.includes("visible");
}
