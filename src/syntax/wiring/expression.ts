// An expression as frameworks see it: the same in every language, and worked out only as far as it is asked about.
import type { Draft } from "../builder.ts";
import type { Expr } from "../expr.ts";
import type { SyntaxNode } from "../tree.ts";
import type { Argument, Form, FunctionForm } from "./dialect.ts";
import type { FileView } from "./file.ts";
import { originOf } from "./origin.ts";

/** Variables that hold each other are followed this far. */
const MAX_STEPS = 12;
const MAX_PARTS = 64;

/** A string: its known pieces, and the expressions that stand between them. */
export type Template = (string | Expression)[];

export class Expression {
  readonly file: FileView;
  readonly node: SyntaxNode;
  readonly form: Form | undefined;
  private found: Expression | undefined;

  constructor(file: FileView, node: SyntaxNode, form: Form | undefined) {
    this.file = file;
    this.node = node;
    this.form = form;
  }

  get isCall(): boolean {
    return this.form?.kind === "call";
  }

  /** What a call calls, where the grammar has a node for that. */
  get callee(): Expression | undefined {
    return this.form?.kind === "call" ? this.file.at(this.form.callee) : undefined;
  }

  get nameNode(): SyntaxNode | undefined {
    const { form } = this;
    if (form?.kind === "call") return form.name ?? (this.callee?.isCall ? undefined : this.callee?.nameNode);
    return form?.kind === "member" ? form.name : form?.kind === "name" ? this.node : undefined;
  }

  /** The last name of `a.b.c` or `a.b.c()`, or "". */
  get name(): string {
    return this.nameNode?.text ?? "";
  }

  /** The `a.b` of `a.b.c` or `a.b.c()`. */
  get receiver(): Expression | undefined {
    const { form } = this;
    if (form?.kind === "member") return this.file.at(form.object);
    if (form?.kind !== "call") return undefined;
    return this.file.at(form.receiver) ?? (this.callee?.isCall ? undefined : this.callee?.receiver);
  }

  /** A call's arguments by position. */
  get args(): Expression[] {
    const all = this.form?.kind === "call" ? this.form.args : [];
    return all.filter(({ keyword }) => keyword === undefined).map(({ node }) => this.file.of(node));
  }

  /** An argument that may be given by position or by any of some keywords. */
  arg(position: number, ...keywords: string[]): Expression | undefined {
    for (const keyword of keywords) if (this.option(keyword)) return this.option(keyword);
    return this.args[position];
  }

  /** A call's keyword arguments, or a map's entries. */
  get entries(): [key: string, value: Expression][] {
    const { form } = this.held;
    const all: Argument[] = form?.kind === "call" ? form.args : form?.kind === "map" ? form.entries : [];
    const named = all.filter(({ keyword }) => keyword !== undefined);
    return named.map(({ keyword = "", node }) => [keyword, this.file.of(node)]);
  }

  option(key: string): Expression | undefined {
    return this.entries.find(([each]) => each === key)?.[1];
  }

  /** A list's items. Anything else is a list of itself. */
  get items(): Expression[] {
    const { form } = this.held;
    return form?.kind === "list" ? form.items.map((item) => this.file.of(item)) : [this];
  }

  /** What a variable or a map's entry was given in this file, or else the expression itself. */
  get held(): Expression {
    if (this.found) return this.found;
    this.found = this;
    this.found = this.file.variables.heldBy(this)?.held ?? this;
    return this.found;
  }

  get function(): FunctionForm | undefined {
    return this.file.dialect.functions[this.node.type]?.(this.node);
  }

  get parameters(): Expression[] {
    return this.function?.parameters.map(({ name }) => this.file.of(name)) ?? [];
  }

  get template(): Template {
    const parts: Template = [];
    this.addParts(parts, 0);
    return parts;
  }

  /** The string, where this file shows all of it. */
  get string(): string | undefined {
    const { template } = this;
    return template.every((part) => typeof part === "string") ? template.join("") : undefined;
  }

  /** The strings of a list, or the one string. */
  get strings(): string[] {
    return this.items.flatMap((item) => item.string ?? []);
  }

  /** The expression as the linker evaluates it. */
  get value(): Expr {
    return this.file.values.of(this);
  }

  /** The imported name that it stands for, or that a call calls: `fastapi.APIRouter`. "" if it is the file's own. */
  get origin(): string {
    return originOf(this.isCall ? this.file.values.calleeOf(this) : this.value, this.file.builder);
  }

  /** The innermost definition around it. For an annotation, that is what it annotates. */
  get definition(): Draft | undefined {
    return this.file.definitionAt(this.node.start);
  }

  /** The calls around it, innermost first: those that it is an argument or receiver of, or lies in a block of. */
  get callsAround(): Expression[] {
    const calls: Expression[] = [];
    for (let node = this.node.parent; node; node = node.parent) {
      const call = this.file.dialect.calls[node.type] && this.file.of(node);
      if (call?.isCall && call.node === node) calls.push(call);
    }
    return calls;
  }

  /** The calls that are chained after it: for `a()` in `a().b().c()`, `b` and then `c`. */
  get callsAfter(): Expression[] {
    const chain: Expression[] = [];
    for (const call of this.callsAround) if (call.receiver === (chain.at(-1) ?? this)) chain.push(call);
    return chain;
  }

  /** The calls that it is chained after: for `c` in `a().b().c()`, `b` and then `a`. */
  get callsBefore(): Expression[] {
    const chain: Expression[] = [];
    for (let call = this.receiver; call?.isCall; call = call.receiver) chain.push(call);
    return chain;
  }

  private addParts(parts: Template, depth: number): void {
    const { held } = this;
    const { form } = held;
    const add = (part: string | SyntaxNode): void => {
      if (typeof part !== "string") this.file.of(part).addParts(parts, depth + 1);
      else if (typeof parts.at(-1) === "string") parts.push(`${parts.pop()}${part}`);
      else parts.push(part);
    };
    const format = form?.kind === "format" && depth < MAX_STEPS ? this.file.of(form.template).held.form : undefined;
    if (depth >= MAX_STEPS || parts.length > MAX_PARTS) parts.push(this);
    else if (form?.kind === "string") ["", ...form.parts].forEach(add);
    else if (form?.kind === "call" && form.gives) form.gives.forEach(add);
    else if (form?.kind === "format" && format?.kind === "string") {
      let taken = 0;
      for (const part of format.parts) {
        const pieces = typeof part === "string" ? part.split(form.placeholder) : [part];
        for (const [i, piece] of pieces.entries()) {
          if (i > 0) add(form.args[taken++] ?? form.template.parent ?? "");
          add(piece);
        }
      }
    } else parts.push(held);
  }
}
