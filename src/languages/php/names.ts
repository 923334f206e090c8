import type { Builder, Draft } from "../../syntax/builder.ts";
import { type Expr, member, namespace, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** The class that is being read. */
export interface ClassContext {
  draft: Draft;
  parent: Expr | undefined;
  /** The properties that it declares without a type. They hold what its methods assign. */
  untyped: Set<string>;
}

const partsOf = (name: string): string[] => name.split("\\").filter(Boolean);

const global = (parts: string[]): Expr => member(namespace(parts.slice(0, -1).join(".")), parts.at(-1) ?? "");

/** What names mean at one point of a file. A class name needs only the file's `namespace` and `use` lines. */
export class Names {
  readonly builder: Builder;
  owner: ClassContext | undefined;
  /** The names that `@template` tags have declared. */
  templates: ReadonlyMap<string, Expr> = new Map();
  private readonly path: string[];
  private readonly aliases = new Map<string, string[]>();

  constructor(builder: Builder, namespaceName: string) {
    this.builder = builder;
    this.path = partsOf(namespaceName);
  }

  /** Where functions and constants are sought. Unlike classes, they fall back on the global namespace. */
  get opens(): Expr[] {
    return this.path.length > 0 ? [namespace(this.path.join(".")), namespace("")] : [namespace("")];
  }

  /** Publishes a definition. In its own file it wins over any other of that name. */
  publish(draft: Draft): void {
    const { name, kind } = draft.entry;
    this.builder.publish([...this.path, name].join("."), draft.value);
    this.builder.scope.bind(kind === "class" ? `class ${name}` : name, draft.value);
  }

  readUse(node: SyntaxNode): void {
    const prefix = partsOf(node.child("namespace_name")?.text ?? "");
    for (const clause of (node.field("body") ?? node).childrenOf("namespace_use_clause")) {
      const parts = [...prefix, ...partsOf(clause.parts[0]?.text ?? "")];
      const alias = clause.field("alias")?.text ?? parts.at(-1) ?? "";
      const target = this.builder.imports(global(parts), clause);
      if (clause.field("type") ?? node.field("type")) this.builder.scope.bind(alias, target);
      else this.aliases.set(alias.toLowerCase(), parts);
    }
  }

  className(text: string): Expr {
    const lower = text.toLowerCase();
    if (lower === "self" || lower === "static") return this.owner?.draft.value ?? UNKNOWN;
    if (lower === "parent") return this.owner?.parent ?? UNKNOWN;
    const parts = partsOf(text);
    if (text.startsWith("\\")) return global(parts);
    const [first = "", ...rest] = parts;
    const alias = first === "namespace" ? this.path : this.aliases.get(first.toLowerCase());
    if (alias) return global([...alias, ...rest]);
    return this.builder.scope.bindings.get(`class ${text}`)?.[0] ?? global([...this.path, ...parts]);
  }

  /** A function or a constant. */
  valueName(text: string): Expr {
    return text.includes("\\") ? this.className(text) : this.builder.name(text);
  }
}
