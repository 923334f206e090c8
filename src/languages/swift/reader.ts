// What the parts of the Swift extractor share: the extension that is being read, and the type that a `return` must have.
import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { type Expr, UNKNOWN } from "../../syntax/expr.ts";
import { type Container, header, NominalReader } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { nameOf, typeIn, typeValue } from "./types.ts";

export interface Extension {
  container: Container;
  type: Expr;
  path: string[];
}

export const has = (node: SyntaxNode | undefined, modifiers: RegExp): boolean =>
  node?.child("modifiers")?.children.some((each) => modifiers.test(each.text)) ?? false;

const PUBLIC = /^(public|open)$/;
const HIDDEN = /^(private|fileprivate|internal|package)$/;

/** Cases, requirements and the members of a public extension are as visible as what holds them. */
function isPublic(node: SyntaxNode): boolean {
  if (node.type === "enum_entry" || node.parent?.type === "protocol_body") return true;
  const holder = node.parent?.parent;
  return has(node, PUBLIC) || (holder?.child("extension") !== undefined && has(holder, PUBLIC) && !has(node, HIDDEN));
}

export abstract class Reader extends NominalReader {
  extension: Extension | undefined;
  /** The names of the modules that the file imports. */
  readonly modules = new Set<string>();
  /** The declared result of the function that is being read, which gives `return .name` its meaning. */
  result: Expr = UNKNOWN;

  type(node: SyntaxNode | undefined): Expr {
    return node ? typeValue(this, node) : UNKNOWN;
  }

  /** The extension that a definition here would lie directly in. */
  get extended(): Extension | undefined {
    return this.extension?.container === this.container ? this.extension : undefined;
  }

  get inBody(): boolean {
    return !this.container.type && !this.extended && this.container.name === undefined;
  }

  /** Defines what `declaration` declares, and makes it known under `key`. */
  add(declaration: SyntaxNode, spec: Pick<DefinitionSpec, "kind"> & Partial<DefinitionSpec>, key?: string): Draft {
    const { builder, container, extended } = this;
    const attributes = declaration.child("modifiers")?.childrenOf("attribute") ?? [];
    const draft = this.define({
      name: nameOf(spec.nameNode),
      node: declaration,
      qualifier: extended?.path.join("."),
      signature: header(declaration, spec.body?.start),
      decorators: attributes.map((each) => typeIn(each)?.text ?? ""),
      public: isPublic(declaration),
      ...spec,
    });
    const name = key ?? draft.entry.name;
    const isFileOwn = !container.type && container.name !== undefined && has(declaration, /^(file)?private$/);
    if (extended) builder.attach(draft, extended.type, extended.path.at(-1) ?? "", name);
    else if (isFileOwn) builder.file.bind(name, draft.value);
    else this.expose(draft, name);
    builder.inside(draft, () => {
      for (const each of attributes) this.readAttribute(each);
    });
    return draft;
  }

  /** Reads code that gives a value of the type `result`. */
  returning<T>(result: Expr, read: () => T): T {
    const outer = this.result;
    this.result = result;
    const value = read();
    this.result = outer;
    return value;
  }

  /** One with a capital is a property wrapper, a result builder, an actor or a macro. The others take no code. */
  private readAttribute(node: SyntaxNode): void {
    if (/^[A-Z]/.test(typeIn(node)?.text ?? "")) this.readAll(node);
  }
}
