// Runs a language's frameworks on one file, and adds what they all need: string constants, and where routers and paths go.
import type { Builder, Draft } from "../builder.ts";
import type { Expr } from "../expr.ts";
import type { Frameworks } from "../framework.ts";
import type { TermTable } from "../terms.ts";
import type { SyntaxNode } from "../tree.ts";
import type { Expression } from "./expression.ts";
import type { Wiring } from "./facts.ts";
import { FileView } from "./file.ts";
import { HTTP_METHODS } from "./routers.ts";
import { Wire } from "./wire.ts";

/** A constant that may be part of a URL or a name. Prose is left out, to keep the facts small. */
const WORD = /^\S{0,200}$/;
const MAX_ENTRIES = 200;
const MAX_NESTING = 2;
const MAX_FORWARDING = 4;
const PATH = /^\/[\w{$:~-]\S*$/;
const HAS_PATH = /["'`}]\/[\w{$:~-]/;

export function readWiring(
  root: SyntaxNode,
  builder: Builder,
  { dialect, frameworks }: Frameworks,
  terms: TermTable,
): Wiring | undefined {
  const wire = new Wire(new FileView(root, builder, dialect), terms);
  for (const framework of frameworks) framework.types?.(wire.file);
  for (const framework of frameworks) framework.read?.(wire.file, wire);
  const variables = variablesOf(wire.file);
  for (const [draft, value] of variables) {
    const texts = textsOf(wire, value, "", 0);
    if (texts.length > 0) draft.traits.texts ??= Object.fromEntries(texts);
  }
  if (wire.tracked.size > 0) followObjects(wire, variables);
  followPaths(wire);
  return Object.values(wire.wiring).some((facts) => facts.length > 0) ? wire.wiring : undefined;
}

/** The variables that other files can see, each with what it is given. */
function variablesOf(file: FileView): [Draft, Expression][] {
  const names = new Map<number | undefined, Draft>();
  for (const draft of file.builder.drafts)
    if (draft.entry.kind === "variable") names.set(draft.entry.nameSpan?.[0], draft);
  if (names.size === 0) return [];
  return file.assignmentNodes
    .filter((node) => !file.variables.functionAround(node))
    .flatMap((node) => file.variables.formsOf(node))
    .flatMap(({ target, value }): [Draft, Expression][] => {
      const draft = target ? names.get(target.start) : file.definitionAt(value.start);
      return draft?.entry.kind === "variable" ? [[draft, file.of(value)]] : [];
    });
}

/** The strings in a value, by the dotted path of keys that leads to each. */
function textsOf(wire: Wire, value: Expression, key: string, depth: number): [string, Expr][] {
  const { kind } = value.held.form ?? {};
  if (kind === "string" || kind === "format") {
    const literal = value.template.filter((part) => typeof part === "string").join("");
    return WORD.test(literal) && (depth === 0 || literal.includes("/")) ? [[key, wire.textExpr(value)]] : [];
  }
  const entries = kind === "map" && depth < MAX_NESTING ? value.entries.slice(0, MAX_ENTRIES) : [];
  return entries.flatMap(([name, each]) => textsOf(wire, each, key ? `${key}.${name}` : name, depth + 1));
}

/** Reports each router or client that is stored in a variable, returned, or passed to a function. */
function followObjects(wire: Wire, variables: [Draft, Expression][]): void {
  const { file, tracked } = wire;
  const parameterKey = (each: Expression): Expression | undefined => {
    const bound = file.variables.parameterOf(each);
    return bound?.function.parameters[bound.position];
  };
  const known = new Set([...tracked].map((each) => parameterKey(each) ?? each));
  const isTracked = ({ held }: Expression): boolean => known.has(held) || known.has(parameterKey(held) as Expression);
  for (const [draft, value] of variables) if (isTracked(value)) wire.flow(value, wire.slotOfValue(draft.value));
  for (const node of file.returnNodes) {
    const value = file.at(file.dialect.returns[node.type]?.(node));
    const owner = value && isTracked(value) ? file.at(file.variables.functionAround(value.node)) : undefined;
    const draft = owner && wire.definedBy(owner);
    if (value && draft) wire.flow(value, wire.slotOfValue(draft.value));
  }
  for (const call of file.calls()) {
    for (const [position, arg] of call.args.entries()) {
      if (isTracked(arg)) wire.flow(arg, { parameterOf: wire.terms.add(file.values.calleeOf(call)), position });
    }
  }
}

/** Reports the calls that may hand a path to a function which sends it, and the functions of this file that pass one on. */
function followPaths(wire: Wire): void {
  const { file, forwarders } = wire;
  const calls = new Set(HAS_PATH.test(file.root.source.text) ? file.calls().filter(takesPath) : []);
  let fresh = [...forwarders];
  for (let round = 0; round < MAX_FORWARDING && fresh.length > 0; round++) {
    const onward = file.calls(...fresh.map((draft) => draft.entry.name));
    for (const call of onward) calls.add(call);
    const callers = onward.flatMap((call) => (call.args.some(holdsParameter) && call.definition) || []);
    fresh = [...new Set(callers)].filter((draft) => !forwarders.has(draft));
    for (const draft of fresh) forwarders.add(draft);
  }
  for (const draft of forwarders) draft.traits.forwardsUrl = true;
  for (const call of calls) {
    const named = call.args.find((arg) => arg.held.form?.kind === "map")?.option("method")?.string ?? call.name;
    wire.wiring.forwards.push({
      callee: wire.terms.add(file.values.calleeOf(call)),
      ...wire.site(call),
      args: call.args.map((arg) => (arg.held.function || arg.held.form?.kind === "map" ? null : wire.text(arg))),
      method: HTTP_METHODS.includes(named.toLowerCase()) ? named : undefined,
    });
  }
}

function takesPath(call: Expression): boolean {
  return call.args.slice(0, 3).some((arg) => {
    const { kind } = arg.held.form ?? {};
    if (kind !== "string" && kind !== "format") return false;
    const first = arg.template.find((part) => typeof part === "string" && part !== "");
    return typeof first === "string" && PATH.test(first);
  });
}

function holdsParameter(arg: Expression): boolean {
  return arg.template.some((part) => typeof part === "object" && arg.file.variables.parameterOf(part));
}
