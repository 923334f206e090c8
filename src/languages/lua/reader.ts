// Lua has no declarations of classes or modules, only tables. The reader follows which table a name holds, so that
// `function M.f()` can add a member to it.
import type { Builder, Draft, DraftScope } from "../../syntax/builder.ts";
import { type Expr, expr, member, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { type ClassNote, classNotes } from "./annotations.ts";

/** A table that this file makes. It is a class if it has methods. */
export interface Table {
  scope: DraftScope;
  type?: Draft;
  /** Its fields that are tables too. */
  inner: Map<string, Table>;
}

interface Variable {
  /** A name of its own, since a block may declare one name twice. */
  key: string;
  /** The definition that declares it, whatever is assigned to it later. */
  definition?: Expr;
  table?: Table;
}

/** The names of `a.b.c` or `a.b:c`, or undefined for any other expression. */
export function pathOf(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "identifier") return [node.text];
  if (node?.type !== "dot_index_expression" && node?.type !== "method_index_expression") return undefined;
  const path = pathOf(node.field("table"));
  const name = node.parts.at(-1)?.text ?? "";
  return path && (path.join() === "_G" ? [name] : [...path, name]);
}

export const stringOf = (node: SyntaxNode | undefined): string | undefined =>
  node?.type === "string" ? (node.field("content")?.text ?? "") : undefined;

/** The targets and values of an assignment or a declaration. */
export function sidesOf(node: SyntaxNode): [SyntaxNode[], SyntaxNode[]] {
  const holder = node.child("assignment_statement") ?? node;
  return [holder.child("variable_list")?.fields("name") ?? [], holder.child("expression_list")?.parts ?? []];
}

export abstract class Reader {
  readonly builder: Builder;
  /** The dotted names that the top of the file gives fields to, and those of them that it gives methods or an `__index`. */
  readonly holders = new Set<string>();
  readonly classes = new Set<string>();
  readonly globals = new Map<string, Table>();
  /** The classes that comments describe and no table has stood for yet, by the line after them. */
  readonly notes: Map<number, ClassNote>;
  /** What the innermost function returns. Undefined outside any. */
  returned: Expr[] | undefined;
  private blocks = [new Map<string, Variable>()];
  private count = 0;

  constructor(builder: Builder, root: SyntaxNode) {
    this.builder = builder;
    this.notes = new Map(classNotes(root).map((note) => [note.line, note]));
    for (const node of root.parts) {
      const targets = node.type === "function_declaration" ? node.fields("name") : sidesOf(node)[0];
      const values = sidesOf(node)[1];
      for (const [position, target] of targets.entries()) {
        const path = pathOf(target) ?? [];
        if (path.length < 2) continue;
        const holder = path.slice(0, -1).join(".");
        const takesSelf = (values[position] ?? node).field("parameters")?.parts[0]?.text === "self";
        this.holders.add(holder);
        if (target.type === "method_index_expression" || path.at(-1) === "__index" || takesSelf)
          this.classes.add(holder);
      }
    }
  }

  abstract read(node: SyntaxNode | undefined): Expr;

  /** What `require` gives for the name in a node. */
  abstract module(name: SyntaxNode): Expr;

  inBlock<T>(read: () => T): T {
    this.blocks.push(new Map());
    const result = read();
    this.blocks.pop();
    return result;
  }

  declare(name: string, value: Expr, table?: Table): void {
    const key = `${name} ${this.count++}`;
    this.blocks.at(-1)?.set(name, { key, table, definition: value.op === "def" ? value : undefined });
    this.builder.bind(key, value.op === "def" ? this.byName(name, value) : value);
  }

  /** False if the name is no local variable. */
  assign(name: string, value: Expr, table?: Table): boolean {
    const variable = this.variable(name);
    if (!variable) return false;
    variable.table = table ?? variable.table;
    return this.builder.assign(variable.key, value);
  }

  isLocal(name: string): boolean {
    return this.variable(name) !== undefined;
  }

  name(name: string): Expr {
    return this.builder.name(this.variable(name)?.key ?? name);
  }

  /** Records that a variable is read. */
  touch(name: SyntaxNode): void {
    const definition = this.variable(name.text)?.definition;
    if (definition) this.builder.use(definition, name);
  }

  pathValue([first, ...rest]: string[]): Expr {
    return first === undefined ? UNKNOWN : rest.reduce(member, this.name(first));
  }

  tableAt([first = "", ...rest]: string[]): Table | undefined {
    const start = this.isLocal(first) ? this.variable(first)?.table : this.globals.get(first);
    return rest.reduce((table, name) => table?.inner.get(name), start);
  }

  /** The linker finds the calls of a function by its name, so a local one is reached through a name too. */
  private byName(name: string, value: Expr): Expr {
    const scope = this.builder.newScope();
    scope.bind(name, value);
    return expr("name", name, [scope.value]);
  }

  private variable(name: string): Variable | undefined {
    return this.blocks.findLast((block) => block.has(name))?.get(name);
  }
}
