// Context parameters, which `rewrite.ts` shows to the grammar as an annotation with their types as its arguments.
import type { Expr } from "../../syntax/expr.ts";
import type { NominalReader } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { typeIn } from "./types.ts";

export const isContext = (annotation: SyntaxNode): boolean => annotation.text.startsWith("context");

/** Reads a declaration's code with its context parameters in scope. One without a name is an implicit receiver. */
export function inContext(reader: NominalReader, declaration: SyntaxNode, read: () => void): void {
  const list = typeIn(declaration.child("modifiers")?.children.find(isContext))?.child("type_arguments");
  if (!list) {
    read();
    return;
  }
  const receivers: Expr[] = [];
  const named = list.parts.flatMap((each): [string, Expr][] => {
    const name = /(\w+)\s*:/.exec(each.source.text.slice(list.children[each.position - 1]?.end, each.start))?.[1];
    const type = reader.type(typeIn(each));
    if (!name) receivers.push(type);
    return name ? [[name, type]] : [];
  });
  reader.builder.within(receivers, (scope) => {
    for (const [name, type] of named) scope.bind(name, type);
    read();
  });
}
