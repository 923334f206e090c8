// One source file as frameworks see it: its imports, calls and annotations.
import { compare, ensure, groupBy } from "../../graph/collections.ts";
import type { Builder, Draft, DraftReference } from "../builder.ts";
import type { SyntaxNode } from "../tree.ts";
import type { Dialect, Form } from "./dialect.ts";
import { Expression } from "./expression.ts";
import { originOf } from "./origin.ts";
import { Values } from "./values.ts";
import { Variables } from "./variables.ts";

type Table = "calls" | "annotations" | "assignments" | "returns";

const TABLES: Table[] = ["calls", "annotations", "assignments", "returns"];
const tablesByType = new WeakMap<Dialect, Map<string, Table>>();

export class FileView {
  readonly root: SyntaxNode;
  /** For a framework that adds to what the linker knows of types. */
  readonly builder: Builder;
  readonly dialect: Dialect;
  readonly variables: Variables = new Variables(this);
  readonly values: Values;
  private readonly nodes: Record<Table, SyntaxNode[]> = { calls: [], annotations: [], assignments: [], returns: [] };
  private readonly expressions = new Map<SyntaxNode, Expression>();
  private readonly byName: Partial<Record<Table, Map<string, SyntaxNode[]>>> = {};
  private imported: string[] | undefined;
  private references: DraftReference[] | undefined;
  private drafts: Draft[] | undefined;

  constructor(root: SyntaxNode, builder: Builder, dialect: Dialect) {
    this.root = root;
    this.builder = builder;
    this.dialect = dialect;
    this.values = new Values(builder);
    const tables =
      tablesByType.get(dialect) ??
      new Map(TABLES.flatMap((table) => Object.keys(dialect[table]).map((type) => [type, table])));
    tablesByType.set(dialect, tables);
    for (const stack = tables.size > 0 ? [root] : []; stack.length > 0; ) {
      const node = stack.pop() as SyntaxNode;
      const table = tables.get(node.type);
      if (table) this.nodes[table].push(node);
      for (let i = node.children.length - 1; i >= 0; i--) {
        const child = node.children[i] as SyntaxNode;
        if (child.children.length > 0) stack.push(child);
      }
    }
  }

  get assignmentNodes(): readonly SyntaxNode[] {
    return this.nodes.assignments;
  }

  get returnNodes(): readonly SyntaxNode[] {
    return this.nodes.returns;
  }

  /** Whether the file imports a module or name that matches, such as `/^fastapi\b/`. */
  imports(pattern: RegExp): boolean {
    const { references, scopes } = this.builder;
    this.imported ??= [
      ...references.filter(({ kind }) => kind === "import").map(({ value }) => value),
      ...scopes.flatMap((scope) => scope.opens),
    ].map((value) => originOf(value, this.builder));
    return this.imported.some((name) => pattern.test(name));
  }

  /** The calls whose last name is one of these, or all calls, in source order. */
  calls(...names: string[]): Expression[] {
    return this.named("calls", names);
  }

  annotations(...names: string[]): Expression[] {
    return this.named("annotations", names);
  }

  /** What is assigned to a variable or field of this name. */
  assignedTo(name: string): Expression[] {
    if (!this.root.source.text.includes(name)) return [];
    return this.nodes.assignments
      .flatMap((node) => this.variables.formsOf(node))
      .flatMap(({ target, value }) => (target && this.of(target).name === name ? [this.of(value)] : []));
  }

  at(node: SyntaxNode | undefined): Expression | undefined {
    return node && this.of(node);
  }

  /** There is one expression for a node and the parentheses around it, so they compare by identity. */
  of(node: SyntaxNode): Expression {
    return ensure(this.expressions, node, () => {
      const { calls, annotations, values } = this.dialect;
      const form: Form | undefined = (calls[node.type] ?? annotations[node.type] ?? values[node.type])?.(node);
      return form?.kind === "wrapper" ? this.of(form.inner) : new Expression(this, node, form);
    });
  }

  /** A definition's name, as the place of something that no call or annotation declares. */
  nameOf({ entry }: Draft): Expression {
    const [start] = entry.nameSpan ?? entry.span;
    let node = this.root;
    while (node.children.length > 0)
      node = node.children[countBefore(node.children, (child) => child.start <= start) - 1] as SyntaxNode;
    return this.of(node);
  }

  definitionAt(offset: number): Draft | undefined {
    this.drafts ??= this.builder.drafts.toSorted((a, b) => a.entry.span[0] - b.entry.span[0]);
    let draft = this.drafts[countBefore(this.drafts, ({ entry }) => entry.span[0] <= offset) - 1];
    while (draft && draft.entry.span[1] <= offset) draft = draft.parent;
    return draft;
  }

  /** What the extractor reported inside a node. */
  referencesIn({ start, end }: SyntaxNode): DraftReference[] {
    const startOf = ({ node }: DraftReference): number => node?.start ?? -1;
    this.references ??= this.builder.references.toSorted((a, b) => startOf(a) - startOf(b));
    const from = (offset: number): number => countBefore(this.references ?? [], (each) => startOf(each) < offset);
    return this.references.slice(from(start), from(end));
  }

  private named(table: Table, names: string[]): Expression[] {
    const expressionsOf = (nodes: SyntaxNode[]): Expression[] => {
      const expressions = nodes.map((node) => this.of(node));
      return [...new Set(table === "calls" ? expressions.filter((each) => each.isCall) : expressions)];
    };
    if (names.length === 0) return expressionsOf(this.nodes[table]);
    const plainName = table === "calls" ? this.dialect.calledName : undefined;
    this.byName[table] ??= groupBy(this.nodes[table], (node) => plainName?.(node)?.text ?? this.of(node).name);
    const found: Expression[] = [];
    for (const name of names) {
      const nodes = this.byName[table].get(name);
      if (nodes) for (const each of expressionsOf(nodes)) found.push(each);
    }
    return found.sort((a, b) => (a.nameNode?.start ?? 0) - (b.nameNode?.start ?? 0) || compare(a.name, b.name));
  }
}

/** How many items at the start of a sorted list pass the test. */
function countBefore<T>(sorted: readonly T[], isBefore: (item: T) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (isBefore(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
