import { CONSTRUCTOR, type Parameter, type TermId, TRAILING } from "../syntax/facts.ts";
import { evaluate, instanceOf, open, wholeOf } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { type Bindings, bindingsOf, infer, substitute } from "./generics.ts";
import { describedCall } from "./library.ts";
import { findMember } from "./members.ts";
import { chooseOverloads, parameterAt, takesCount } from "./overloads.ts";
import {
  bounded,
  type DefinitionValue,
  gather,
  isCallable,
  isClass,
  isField,
  isFunction,
  isReadAsField,
  NOTHING,
  simpleName,
  type Value,
  viaFlow,
} from "./values.ts";

export interface CallSite {
  file: LinkerFile;
  callee: TermId;
  count: number;
  /** Beside the arguments: a name, "" by position, or "*" for a spread. Empty if all are by position. */
  keywords: string[];
  argument(position: number): Value[];
}

const BY_POSITION: string[] = [];

export function callSite(file: LinkerFile, id: TermId): CallSite {
  const { terms } = file.facts;
  const keywords = terms.data(id) ? terms.name(id).split(",") : BY_POSITION;
  const argument = (i: number): Value[] => (i < 0 ? NOTHING : evaluate(file, terms.operand(id, i + 1)));
  return { file, callee: terms.operand(id), count: Math.max(0, terms.operandCount(id) - 1), keywords, argument };
}

/** What a site names. Where there are overloads, a field can share its name with a method, and a call means the method. */
export function namedBy(site: CallSite): Value[] {
  const { file, callee } = site;
  const values = evaluate(file, callee);
  if (file.rules.callsFields && site.count === 0 && values.some(isField)) {
    const isMeant = (each: Value): boolean => each.kind === "definition" && isFunction(each) && takesCount(each, site);
    if (!values.some(isMeant)) return values.filter(isField);
  }
  return file.rules.overloads && values.some(isFunction) ? values.filter((each) => !isReadAsField(each)) : values;
}

/** Everything that the site may call, before overloads are told apart. */
function candidatesOf(site: CallSite): Value[] {
  // With an unknown receiver, only the name would tie the call to a function that is assigned somewhere.
  const named = namedBy(site).filter((each) => each.kind !== "attribute" || each.owner);
  return gather(gather(open(named), wholeOf), (value) => {
    if (value.kind === "super") return gather(findMember(value, CONSTRUCTOR) ?? NOTHING, (each) => [each]);
    if (value.kind !== "instance" || site.file.rules.callsFields) return [value];
    const operator = value.def.file.rules.operators?.call;
    return (operator && findMember(value, operator)) || [value];
  });
}

export function calleesOf(site: CallSite): Value[] {
  return chooseOverloads(candidatesOf(site), site);
}

export function callResult(site: CallSite): Value[] {
  return gather(calleesOf(site), (callee) => resultOf(callee, site));
}

export function resultOf(callee: Value, site?: CallSite): Value[] {
  if (callee.kind === "lambda") return callee.result();
  const described = describedCall(callee);
  if (described) return described.result(described.receiver, site);
  if (callee.kind === "library" || callee.kind === "namespace") {
    // Types begin with a capital. A function from outside may return anything, objects of the repository too.
    if (callee.kind === "library" && callee.args) return [callee];
    const isType = /^[A-Z]/.test(simpleName(callee.name)) && !callee.file.rules.capitalFunctions;
    return isType ? instanceOf(callee, []) : NOTHING;
  }
  if (callee.kind === "instance") return [callee];
  if (callee.kind !== "definition") return NOTHING;
  const { file, info } = callee.def;
  if (info.kind === "class") return bounded(file, () => construct(callee, site));
  const value = file.valueTerm(callee.def);
  if (value === undefined && info.members !== undefined) return instanceOf(callee, []);
  return bounded(file, () => viaFlow(callee, substitute(evaluate(file, value), bindCall(callee, site))));
}

function construct(type: DefinitionValue, site?: CallSite): Value[] {
  const args: Value[][] = [];
  if (site && type.def.info.generics) {
    for (const init of chooseOverloads(constructorsOf(type), site)) {
      if (init.kind === "definition") inferFromArguments(type.def, init, site, args);
    }
  }
  return instanceOf(
    type,
    Array.from(args, (values) => values ?? NOTHING),
  );
}

export function constructorsOf(type: DefinitionValue): DefinitionValue[] {
  const found = gather(instanceOf(type, []), (made) => findMember(made, CONSTRUCTOR) ?? NOTHING);
  return found.filter((each) => each.kind === "definition");
}

function bindCall(callee: DefinitionValue, site?: CallSite): Bindings {
  const bindings = bindingsOf(callee);
  const { def } = callee;
  bindings.call = { def, argument: (index) => (site ? argumentFor(callee, site, index) : NOTHING) };
  if (site && def.info.generics && !bindings.generics.has(def)) {
    const args: Value[][] = [];
    inferFromArguments(def, callee, site, args);
    bindings.generics = new Map(bindings.generics).set(def, args);
  }
  return bindings;
}

function inferFromArguments(owner: Def, callee: DefinitionValue, site: CallSite, into: Value[][]): void {
  for (const [index, { type }] of (callee.def.info.parameters ?? []).entries()) {
    infer(owner, evaluate(callee.def.file, type), () => argumentFor(callee, site, index), into);
  }
}

/** 1 where a method is called through its class, with the receiver as its first argument. */
export function receiverShift({ def, receiver, holder }: DefinitionValue, { file }: CallSite): number {
  // An extension that was found on a receiver has no holder.
  if (file.rules.staticExtensions && def.info.owner && (holder || !receiver))
    return Number(def.info.explicitSelf ?? false);
  return def.info.explicitSelf && receiver?.kind === "definition" ? 1 : 0;
}

/** What a site passes for one parameter. */
export function argumentFor(callee: DefinitionValue, site: CallSite, index: number): Value[] {
  const parameters = callee.def.info.parameters ?? [];
  const named = site.keywords.indexOf(parameters[index]?.name ?? "?");
  if (named >= 0) return site.argument(named);
  const position = index + receiverShift(callee, site);
  const byPosition = position < site.count && !site.keywords.slice(0, position + 1).some(Boolean);
  if (byPosition && !parameters.slice(0, index + 1).some((each) => each.rest)) return site.argument(position);
  return evaluate(callee.def.file, parameters[index]?.initial);
}

/** What a callee passes to the callback that follows the arguments of `site`. */
export function callbackParameter(site: CallSite, index: number): Value[] {
  const callees = gather(candidatesOf(site), (each) => (isClass(each) ? constructorsOf(each) : [each]));
  return gather(callees, (callee) => {
    const described = describedCall(callee);
    if (described) return described.callback[index]?.(described.receiver, site) ?? NOTHING;
    const wanted = (types: Value[]): Value[] =>
      index < 0 ? types : gather(open(types), (callback) => parameterOf(callback, index));
    if (callee.kind === "lambda") return wanted(callee.parameter(site.count));
    if (callee.kind !== "definition") return NOTHING;
    const { parameters = [] } = callee.def.info;
    const position = site.count - receiverShift(callee, site);
    const passedTo = (parameter: Parameter | undefined): Value[] =>
      wanted(substitute(evaluate(callee.def.file, parameter?.type), bindCall(callee, site)));
    const keyword = site.keywords[site.count] ?? "";
    if (/^\w/.test(keyword)) return passedTo(parameters.find(({ name }) => name === keyword));
    const passed = passedTo(keyword === TRAILING ? parameters.at(-1) : parameters[position]);
    return passed.length > 0 || !site.file.rules.overloads ? passed : passedTo(parameterAt(parameters, position, true));
  });
}

/** A parameter of a function type, or of a type whose call operator makes it one. */
function parameterOf(callback: Value, index: number): Value[] {
  if (callback.kind === "lambda") return callback.parameter(index);
  if (callback.kind === "library") return describedCall(callback)?.callback[index]?.(callback) ?? NOTHING;
  const operator = callback.kind === "instance" ? callback.def.file.rules.operators?.call : undefined;
  return gather((operator && findMember(callback, operator)) || NOTHING, (method) => {
    if (method.kind === "lambda") return method.parameter(index);
    if (method.kind !== "definition" || !isCallable(method.def)) return NOTHING;
    return substitute(evaluate(method.def.file, method.def.info.parameters?.[index]?.type), bindingsOf(method));
  });
}
