import type { Draft } from "../../syntax/builder.ts";
import type { Expr } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readCallee, readExpression } from "./expressions.ts";
import { dottedName, firstPart } from "./nodes.ts";
import { readObject } from "./objects.ts";
import type { Reader } from "./reader.ts";

/** `Type.prototype = { ... }`, `= Object.create(Base.prototype)` or `= new Base()`. */
export function assignPrototype(reader: Reader, owner: Draft, right: SyntaxNode): Expr {
  if (right.type === "object") return readObject(reader, right, { qualifier: owner.entry.name }, owner);
  const isCreate = right.field("function")?.text === "Object.create";
  const prototype = isCreate ? firstPart(right.field("arguments")) : undefined;
  addBase(reader, owner, right.field("constructor") ?? prototype?.field("object"));
  return readExpression(reader, right);
}

function addBase(reader: Reader, owner: Draft, base: SyntaxNode | undefined): void {
  if (dottedName(base)) owner.traits.bases = [...(owner.traits.bases ?? []), readCallee(reader, base)];
}

/** Reads the calls that build a class by hand. False if the arguments are still to be read. */
export function readPrototypeCall(reader: Reader, name: string, args: SyntaxNode[]): boolean {
  const [first, second] = args;
  const [head = "", ...rest] = dottedName(first) ?? [];
  const owner = reader.definitionOf(head);
  if (!owner || !second || args.length > 2) return false;
  if (name === "inherits" && rest.length === 0) addBase(reader, owner, second);
  else if (rest.join() !== "prototype") return false;
  else if (name === "setPrototypeOf") addBase(reader, owner, second.field("object"));
  else if (name === "assign" && second.type === "object") assignPrototype(reader, owner, second);
  else return false;
  return true;
}
