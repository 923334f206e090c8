// Routes are often declared in a loop over a list that is written out. Each round of such a loop is read on its own.
import type { SyntaxNode } from "../tree.ts";
import { Expression } from "./expression.ts";

const MAX_ROUNDS = 500;

/** Gives an expression, or the pieces of a string, with what the loop's variable holds in one round. */
export type Round = (expression: Expression) => Expression | (string | Expression)[];

interface Loop {
  /** The variable, or a pattern of variables. */
  target: SyntaxNode;
  items: Expression[];
}

/** The innermost loop around an expression that goes over a list which the file shows. */
function loopAround({ node: start, file }: Expression): Loop | undefined {
  for (let node = start.parent; node; node = node.parent) {
    const call = file.dialect.functions[node.type] && file.of(node).callsAround[0];
    const isCallback = call && /^(forEach|each|map)$/.test(call.name) && call.args[0]?.node === node;
    const [target, source] = isCallback
      ? [file.of(node).parameters[0]?.node, call.receiver?.node]
      : (file.dialect.loops?.[node.type]?.(node) ?? []);
    const list = file.at(source)?.held;
    if (target && list?.form?.kind === "list") return { target, items: list.items.slice(0, MAX_ROUNDS) };
  }
  return undefined;
}

/** One round that changes nothing, unless the expression stands in a loop. */
export function roundsAt(at: Expression): Round[] {
  const loop = loopAround(at);
  if (!loop) return [(expression) => expression];
  const { target } = loop;
  return loop.items.map((item): Round => {
    const heldIn = (expression: Expression): Expression | undefined => {
      const { form, receiver, name } = expression;
      if (form?.kind === "member") return receiver && heldIn(receiver)?.option(name);
      if (form?.kind !== "name") return undefined;
      const position = target.parts.findIndex((part) => part.text === name);
      if (position < 0) return target.text === name ? item : undefined;
      return item.held.form?.kind === "map" ? item.option(name) : item.items[position];
    };
    return (expression) =>
      expression.form?.kind === "string" || expression.form?.kind === "format"
        ? expression.template.map((part) => (part instanceof Expression && heldIn(part)) || part)
        : (heldIn(expression) ?? expression);
  });
}
