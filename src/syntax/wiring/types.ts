// How a framework tells the linker what its calls give and what it adds to a class, and reports an edge from a definition.
import type { Builder, Draft } from "../builder.ts";
import { type Expr, lambda, UNKNOWN, union } from "../expr.ts";
import type { Expression } from "./expression.ts";
import type { EdgeFact } from "./facts.ts";
import type { Wire } from "./wire.ts";

/** The call as the extractor reported it. It may have done so at a callee that is a call, or at a name with type arguments. */
function reported(call: Expression): Expr {
  const site = call.callee?.isCall ? call.callee.node : call.nameNode?.parent;
  const there = site && site !== call.node ? call.file.referencesIn(site) : [];
  return there.findLast(({ kind, node }) => kind === "call" && node === site)?.value ?? call.value;
}

/** Says that a call gives a value, besides anything that the linker finds it to give. Only for `Framework.types`. */
export function giveResult(call: Expression, value: Expr): void {
  const { op, operands } = reported(call);
  // Other expressions already hold the call, so it is changed in place.
  if (op === "call") (operands as Expr[])[0] = union([operands[0] ?? UNKNOWN, lambda(value)]);
}

/** What the extractor made of a call's argument. */
export function argumentValue(call: Expression, position: number): Expr {
  return reported(call).operands[position + 1] ?? UNKNOWN;
}

/** The `T` of `call<T>()`, as a value. */
export function typeArgument(call: Expression): Expr | undefined {
  const [callee] = reported(call).operands;
  const own = callee?.op === "union" ? callee.operands[0] : callee;
  return own?.op === "instance" ? own.operands[1] : undefined;
}

/** Gives a class each of some space-separated members that it does not define itself. */
export function supply(builder: Builder, type: Draft, names: string, value: Expr, key = (name: string) => name): void {
  for (const name of names.trim().split(/\s+/)) {
    if (!type.members?.bindings.has(key(name))) builder.addMember(type, key(name), value);
  }
}

/** The same description for each of some space-separated methods of a library type. */
export function methods(names: string, description: string): Record<string, string> {
  return Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, description]),
  );
}

export function edgeFrom(wire: Wire, from: Draft, kind: EdgeFact["kind"], to: Expr, line = from.entry.lines[0]): void {
  wire.wiring.edges.push({ from: from.index, line, kind, to: wire.terms.add(to) });
}

/** An edge from each class to those of its methods that the framework calls on any instance. */
export function lifecycleHooks(wire: Wire, names: RegExp): void {
  for (const { parent, entry, value } of wire.file.builder.drafts) {
    if (parent?.entry.kind === "class" && names.test(entry.name))
      edgeFrom(wire, parent, "invokes", value, entry.lines[0]);
  }
}
