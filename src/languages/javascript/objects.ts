import type { Draft, DraftScope } from "../../syntax/builder.ts";
import { deferred, type Expr, library, member, self, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readExpression } from "./expressions.ts";
import { defineFunction, readFunction } from "./functions.ts";
import { firstPart, keyName } from "./nodes.ts";
import type { Hint, Reader, Receiver } from "./reader.ts";
import { defineCallable } from "./variables.ts";

/** The options of a Vue component or store whose members it has as its own. */
const COMPONENT_OPTIONS = new Set(["methods", "computed", "actions", "getters"]);

/** Reads an object literal. With `prototypeOf`, its members become that class's. */
export function readObject(reader: Reader, node: SyntaxNode, hint: Hint, prototypeOf?: Draft): Expr {
  const { builder } = reader;
  // Most literals hold only data, and need no scope.
  let scope: DraftScope | undefined;
  const object = (): DraftScope => {
    scope ??= builder.newScope();
    return scope;
  };
  const value = deferred(() => scope?.value ?? library("Object"));
  const receiver: Receiver = prototypeOf
    ? { value: self(prototypeOf.value), owner: prototypeOf }
    : (hint.receiver ?? { value });
  for (const part of node.parts) {
    if (part.type === "spread_element") {
      const spread = readExpression(reader, firstPart(part));
      object().opens.unshift(spread);
      continue;
    }
    const key = part.field("key") ?? part.field("name") ?? part;
    const name = keyName(key);
    if (key.type === "computed_property_name") readExpression(reader, key);
    const isOption = name !== undefined && COMPONENT_OPTIONS.has(name) && part.field("value")?.type === "object";
    const held = readProperty(reader, part, name, { ...hint, receiver }, isOption);
    if (name === undefined) continue;
    if (prototypeOf) builder.addMember(prototypeOf, name, held);
    else if (!isData(held) || scope?.opens.length) object().bind(name, held);
    if (isOption) object().opens.push(held);
  }
  return scope?.value ?? library("Object");
}

const isData = (value: Expr): boolean => value === UNKNOWN || (value.op === "library" && value.operands.length === 0);

function readProperty(reader: Reader, node: SyntaxNode, name: string | undefined, hint: Hint, isOption: boolean): Expr {
  const { receiver, qualifier } = hint;
  const isMethod = node.type === "method_definition";
  const value = node.field("value");
  if (name === undefined) return isMethod ? readFunction(reader, node, { receiver }) : readExpression(reader, value);
  const expected = hint.expected && member(hint.expected, name);
  const nameNode = node.field("key") ?? node.field("name");
  const spec = {
    name,
    nameNode,
    node,
    qualifier,
    kind: "method" as const,
    traits: { implements: hint.expected, owner: receiver?.owner?.value },
  };
  if (isMethod) {
    const draft = defineFunction(reader, node, spec, { receiver, expected });
    if (node.child("get") ?? node.child("set")) draft.traits.property = true;
    return draft.value;
  }
  if (!value) return readExpression(reader, node);
  const draft = defineCallable(reader, value, spec, { receiver, expected });
  const inner = {
    expected,
    qualifier: qualifier ? `${qualifier}.${name}` : name,
    receiver: isOption ? receiver : undefined,
  };
  return draft?.value ?? readExpression(reader, value, inner);
}
