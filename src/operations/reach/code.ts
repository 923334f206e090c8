import { append, ensure } from "../../graph/collections.ts";
import { definitionId, fileId, splitId } from "../../graph/ids.ts";
import { walk } from "../../graph/walk.ts";
import type { Context } from "../../indexer/query-context.ts";
import { Recent } from "../../indexer/recent.ts";
import { type LanguageName, languageFamily } from "../../languages/catalog.ts";
import { loadRules } from "../../languages/registry.ts";
import { loadRoots, type RootFile, type Roots } from "../../languages/roots.ts";
import { evaluate } from "../../link/evaluate.ts";
import { basesOf, typesOf } from "../../link/inheritance.ts";
import { ownerOf } from "../../link/overrides.ts";
import { type Def, Link, type Unit } from "../../link/unit.ts";
import { type SourceFile, Workspace } from "../../link/workspace.ts";
import { CALL } from "../../syntax/facts.ts";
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
  foreignBases: string[];
  /** The type aliases that it names as bases. Its edges lead past them, to what they stand for. */
  aliases: Definition[];
  /** It is a method that says which trait or interface it implements. */
  implementing: boolean;
  /** Its own code calls something. */
  calls: boolean;
}

/** The indexed code, with what the linker knows of it beyond the edges. */
export class Code {
  readonly files = new Map<string, CodeFile>();
  readonly definitions = new Map<string, Definition>();
  /** Dependency edges, by the node that they leave. */
  readonly edges = new Map<string, Step[]>();
  /** Uses of a name that the linker could not tie to a definition, by the node that they are in. */
  readonly unresolved = new Map<string, { name: string; line: number }[]>();
  readonly paths: readonly string[];
  readonly project: Project;
  private readonly workspace: Workspace;

  private constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.paths = workspace.sources.paths;
    this.project = workspace.project(new Set());
  }

  static async load(context: Context): Promise<Code> {
    const { root, store } = context;
    const recent = new Recent<string, SourceFile | undefined>(MAX_TERMS, (file) => file?.facts.terms.length ?? 1);
    const [texts, providers] = [new Map<string, string | undefined>(), new Map<string, string[]>()];
    const sourceFile = (path: string): SourceFile | undefined => {
      const file = store.files.get(path);
      return file && { language: file.language, facts: store.parses.facts(file.key) };
    };
    const code = new Code(
      new Workspace({
        paths: store.meta<Listing>("listing")?.paths ?? [],
        rules: await loadRules(store.files.languages()),
        read: (path) => ensure(texts, path, () => readText(root, path)),
        file: (path) => recent.get(path, () => sourceFile(path)),
        providers: (key) => ensure(providers, key, () => store.links.providers(key)),
      }),
    );
    const stored = store.files.all();
    const ids = new Map<number, string>();
    for (const { n, path, language, role, key } of stored) {
      const { entries } = store.parses.outline(key);
      const [id, text, family] = [fileId(path), code.project.read(path) ?? "", languageFamily(language)];
      const roots = await loadRoots(language);
      code.add({ id, path, role, text, entries, family, roots, definitions: [], imported: false, runs: false });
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
  unit({ path }: CodeFile): Unit {
    return new Link(this.workspace, path).unit(path) as Unit;
  }

  /** The names of the definitions that a node has an edge to. */
  linkedNames(id: string): Set<string> {
    return new Set(this.edges.get(id)?.flatMap(({ to }) => this.definitions.get(to)?.entry.name ?? []));
  }

  definitionOf(def: Def | undefined): Definition | undefined {
    return def && this.files.get(def.unit.path)?.definitions[def.index];
  }

  private add(file: CodeFile): void {
    const { path, role, roots, text } = file;
    const testSpans = roots.testSpans?.(text) ?? [];
    const ignored = role === "vendored" || roots.stubs?.test(path);
    for (const entry of file.entries) {
      const test =
        role === "test" ||
        role === "example" ||
        testSpans.some(([start, end]) => start <= entry.span[0] && entry.span[0] < end);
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
        foreignBases: [],
        aliases: [],
        implementing: false,
        calls: false,
      };
      file.definitions.push(definition);
      this.definitions.set(definition.id, definition);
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
    const unit = this.unit(file);
    for (const [kind, from] of unit.facts.references) {
      const caller = file.definitions[from];
      if (kind === CALL && caller) caller.calls = true;
      else if (kind === CALL) file.runs = true;
    }
    for (const [index, definition] of file.definitions.entries()) {
      unit.link.steps = 0;
      const def = unit.def(index);
      definition.owner = this.definitionOf(ownerOf(def));
      definition.owner?.members.push(definition);
      definition.implementing = def.info.implements !== undefined;
      if (definition.kind !== "class") continue;
      const bases = basesOf(def);
      const names = bases.flatMap((base) => (base.kind === "library" ? [base.name] : []));
      if (def.info.bases?.some((base) => typesOf(unit, base).length === 0)) names.push("");
      definition.bases = bases.flatMap((base) => (base.kind === "instance" && this.definitionOf(base.def)) || []);
      definition.foreignBases = names.filter((name) => !file.roots.plainBases?.test(name));
      definition.aliases = (def.info.bases ?? [])
        .flatMap((base) =>
          evaluate(unit, unit.facts.terms[base]?.[0] === "instance" ? unit.facts.terms[base][2] : base),
        )
        .flatMap((base) => (base.kind === "definition" && base.def.info.alias && this.definitionOf(base.def)) || []);
    }
  }
}

/** A class and all that it inherits from. */
export function ancestry(type: Definition): Definition[] {
  return [...walk([type], ({ bases }) => bases.map((node) => ({ node, edge: undefined }))).keys()];
}

export function isVisible({ entry, file }: Definition): boolean {
  return entry.public || file.roots.visible?.test(entry.signature) === true;
}

/** The innermost definition on a line. A variable that is set by a call runs with its file. */
export function holderAt(file: CodeFile, line: number): string {
  const holder = file.definitions.findLast(({ entry }) => entry.lines[0] <= line && line <= entry.lines[1]);
  return !holder || (holder.kind === "variable" && holder.calls) ? (holder?.parent ?? file.id) : holder.id;
}
