// Patterns and conditions. The grammar gives both as flat lists of nodes.
import { argument, call, type Expr, element, index, member, UNKNOWN, union } from "../../syntax/expr.ts";
import { passedBy } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Reader } from "./reader.ts";
import { isType, nameOf, typeIn } from "./types.ts";

/** Declares the variables of a pattern that is matched against `subject`. `binds` is true below a `let` or `var`. */
export function bindPattern(reader: Reader, nodes: SyntaxNode[], subject: Expr, binds: boolean): void {
  const find = (type: string): SyntaxNode | undefined => nodes.find((each) => each.type === type);
  const declares = binds || find("value_binding_pattern") !== undefined;
  const written = typeIn(find("type_annotation")) ?? nodes.find(isType);
  const value = written ? reader.type(written) : subject;
  const inner = nodes.filter((each) => each.type === "pattern");
  const name = find(".") && find("simple_identifier");
  if (name) {
    const chosen = reader.builder.use(member(value, nameOf(name)), name);
    for (const [position, each] of inner.entries()) {
      bindPattern(reader, each.children, payloadOf(chosen, value, position), declares);
    }
  } else if (inner.length > 0) {
    for (const [position, each] of inner.entries()) {
      bindPattern(reader, each.children, inner.length > 1 ? index(value, position) : value, declares);
    }
  } else {
    for (const each of nodes) {
      if (each.type === "simple_identifier" && declares) reader.builder.declare(nameOf(each), value);
      else if (each.isNamed && !isType(each) && each.type !== "type_annotation") reader.read(each, passedBy(value));
    }
  }
}

function payloadOf(chosen: Expr, subject: Expr, position: number): Expr {
  const declared = argument(call(chosen, Array(position).fill(UNKNOWN)), -1);
  // The cases of the standard `Result` hold its first and its last type argument.
  if (chosen.data === "success") return union([declared, element(subject)]);
  return chosen.data === "failure" ? union([declared, index(subject)]) : declared;
}

/** Reads an `if`, `guard` or `while`: its conditions, which may declare variables, and then its blocks. */
export function readConditional(reader: Reader, node: SyntaxNode, readBlock: (node: SyntaxNode) => Expr): Expr {
  const end = node.children.findIndex(({ type }) => type === "{" || type === "else");
  let clause: SyntaxNode[] = [];
  let depth = 0;
  for (const each of node.children.slice(1, end)) {
    depth += each.type === "(" ? 1 : each.type === ")" ? -1 : 0;
    if (each.type === "," && depth === 0) {
      readClause(reader, clause);
      clause = [];
    } else if (!each.isComment) clause.push(each);
  }
  readClause(reader, clause);
  return union(node.children.slice(end).flatMap((each) => (each.isNamed && !each.isComment ? readBlock(each) : [])));
}

function readClause(reader: Reader, nodes: SyntaxNode[]): void {
  const equals = nodes.findIndex(({ type }) => type === "=");
  if (equals >= 0) bindPattern(reader, nodes.slice(0, equals), reader.read(nodes[equals + 1]), false);
  else for (const each of nodes) if (each.isNamed) reader.read(each);
}
