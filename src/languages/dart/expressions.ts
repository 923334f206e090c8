// The grammar has no node for a call or a member either: `a.b(c)` is a name and two selectors, side by side.
import { classOf, type Expr, index, instance, member, UNKNOWN } from "../../syntax/expr.ts";
import { CONSTRUCTOR } from "../../syntax/facts.ts";
import { type Argument, NOTHING_PASSED, type NominalReader, type Passed } from "../../syntax/nominal.ts";
import { neighbor } from "../../syntax/tokens/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { maskedTypes, typeIn, typeName, typesIn } from "./types.ts";

const SELECTOR = /selector$|^(argument_part|cascade_section)$/;

export const isSelector = (node: SyntaxNode): boolean => SELECTOR.test(node.type);

/** The values of the expressions among some siblings. */
export function readEach(reader: NominalReader, nodes: SyntaxNode[], passed: Passed = NOTHING_PASSED): Expr[] {
  const values: Expr[] = [];
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at] as SyntaxNode;
    if (!node.isNamed || node.isComment) continue;
    const selectors: SyntaxNode[] = [];
    for (let next = nodes[at + 1]; next && (isSelector(next) || next.isComment); next = nodes[++at + 1]) {
      if (!next.isComment) selectors.push(next);
    }
    const isName = node.type === "identifier" && !reader.builder.isLocal(node.text);
    const start = isName ? valueOfName(reader, node.text, passed) : reader.read(node, passed);
    values.push(readSelectors(reader, start, isName ? node : undefined, selectors));
  }
  return values;
}

/** `.name` is a member of the type that is expected there. */
function valueOfName(reader: NominalReader, name: string, passed: Passed): Expr {
  if (!name.startsWith(".")) return reader.declared(name);
  return name === ".new" ? classOf(passed(-1)) : member(passed(-1), name.slice(1));
}

export const readLast = (reader: NominalReader, nodes: SyntaxNode[], passed?: Passed): Expr =>
  readEach(reader, nodes, passed).at(-1) ?? UNKNOWN;

/** The nodes after a mark such as `=`, up to the next comma. */
export function after(mark: SyntaxNode | undefined): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let next = mark && neighbor(mark); next && next.type !== ","; next = neighbor(next)) nodes.push(next);
  return nodes;
}

/** `name` is the node that names `start`, while that is not yet recorded as a use or a call. */
function readSelectors(reader: NominalReader, start: Expr, name: SyntaxNode | undefined, nodes: SyntaxNode[]): Expr {
  let [value, pending] = [start, name];
  const settle = (): Expr => {
    if (pending) reader.builder.use(value, pending);
    pending = undefined;
    return value;
  };
  for (const outer of nodes) {
    const node = outer.type === "selector" ? (outer.parts[0] ?? outer) : outer;
    const field = node.child("identifier");
    if (node.type === "cascade_section") {
      readSelectors(reader, settle(), undefined, node.children.filter(isSelector).filter(isBeforeAssignment));
      readEach(reader, after(node.children.find(isAssignment)));
    } else if (node.type === "argument_part") {
      const written = typesIn(node.child("type_arguments")).map((each) => reader.type(each));
      const types = [...written, ...maskedTypes(reader, outer)];
      // `Box<T>(...)` invokes the class, and `make<T>(...)` the function with those arguments.
      const constructs = /^_?[A-Z]/.test(pending?.text ?? "");
      const callee = types.length > 0 && !constructs ? instance(value, types) : value;
      const result = reader.invoke(callee, argumentsOf(node), pending ?? node);
      value = types.length > 0 && constructs ? instance(value, types) : result;
      pending = undefined;
    } else if (node.child("index_selector")) {
      value = index(settle());
      reader.read(node.child("index_selector"));
    } else if (field) {
      value = field.text === "new" ? settle() : reader.select(settle(), field.text);
      pending = field;
    } else if (node.type === "type_arguments") for (const each of typesIn(node)) reader.type(each);
  }
  return settle();
}

const isAssignment = (node: SyntaxNode): boolean => !node.isNamed && node.type.endsWith("=");

const isBeforeAssignment = (node: SyntaxNode): boolean =>
  node.start < (node.parent?.children.find(isAssignment)?.start ?? Infinity);

export function argumentsOf(holder: SyntaxNode): Argument[] {
  const list = holder.child("arguments") ?? holder.child("argument_part")?.child("arguments");
  return (list?.parts ?? []).map((node) => ({ node, keyword: node.child("label")?.parts[0]?.text ?? "" }));
}

/** Records a call of a class, or of the named constructor that follows the dot in `node`. */
export function construct(reader: NominalReader, type: Expr, node: SyntaxNode, unnamed: Expr = type): Expr {
  const dot = node.children.findLast((each) => each.type === "." && neighbor(each)?.type === "identifier");
  const name = dot && neighbor(dot);
  return reader.invoke(name ? member(type, name.text) : unnamed, argumentsOf(node), name ?? node);
}

/** `new A.b()` and `const A()`. In `A.b`, the grammar cannot tell a constructor from a prefixed class. */
export function readCreation(reader: NominalReader, node: SyntaxNode): Expr {
  const type = typeIn(node);
  if (!type) return UNKNOWN;
  const [name, args] = typeName(reader, type);
  const made = construct(reader, name, node);
  return args.length > 0 && name.op === "name" ? instance(name, args) : made;
}

/** `this(...)`, `this.named(...)`, `super(...)` or `super.named(...)` in a constructor's header. */
export function readDelegation(reader: NominalReader, node: SyntaxNode): void {
  const object = node.child("super") ? reader.inherited() : reader.container.receiver;
  construct(reader, object, node, member(object, CONSTRUCTOR));
}
