import { type TermId, WHOLE } from "../syntax/facts.ts";
import { attributeValue, withAssigned } from "./attributes.ts";
import { callbackParameter, callResult, callSite, resultOf } from "./calls.ts";
import { awaitedOf, elementOf, indexOf } from "./collections.ts";
import { withExtensions } from "./extensions.ts";
import type { Def, LinkerFile } from "./file.ts";
import { passedTo } from "./flow.ts";
import { bindingsOf, substitute } from "./generics.ts";
import { libraryType } from "./library.ts";
import { findMember, memberOf } from "./members.ts";
import { methodOfNamesake } from "./namesakes.ts";
import { findSymbol, lookupName, moduleValue } from "./scopes.ts";
import { bounded, gather, holdsValue, isClass, isFunction, mayStep, NOTHING, type Value, viaFlow } from "./values.ts";
import { agreed, firstKnown } from "./views.ts";

/** The possible values of a term. One that depends on itself adds nothing to its own value. */
export function evaluate(file: LinkerFile, id: TermId | undefined): Value[] {
  if (!id) return NOTHING;
  const known = file.values.get(id);
  if (known) return known;
  // `bounded`, without the closure that it would take for every term.
  const { link } = file;
  if (!mayStep(link)) return NOTHING;
  link.depth++;
  file.values.set(id, NOTHING);
  const values = compute(file, id);
  file.values.set(id, values);
  link.depth--;
  return values;
}

/** The index that a `def` or `scope` term holds. */
function indexIn(file: LinkerFile, id: TermId): number {
  return Number(file.facts.terms.data(id));
}

const opened = (file: LinkerFile, id: TermId): Value[] => open(evaluate(file, id));

function compute(file: LinkerFile, id: TermId): Value[] {
  const { terms } = file.facts;
  const data = terms.data(id);
  const first = terms.operand(id);
  const second = terms.operand(id, 1);
  switch (terms.op(id)) {
    case "def":
      return [{ kind: "definition", def: file.def(Number(data)) }];
    case "scope":
      return [{ kind: "scope", file, index: Number(data) }];
    case "name":
      return lookupName(file, indexIn(file, first), String(data));
    case "import": {
      const module = file.rules.resolve(String(data), file.path, file.link.project);
      return module ? moduleValue(file, module) : [{ kind: "library", file, name: String(data) }];
    }
    case "namespace":
      return [{ kind: "namespace", file, name: String(data) }];
    case "member":
      if (second) return withExtensions(file, opened(file, first), String(data), evaluate(file, second));
      return membersOf(file, first, String(data));
    case "call":
      return (file.link.workspace.sources.tracer?.callResult ?? callResult)(callSite(file, id));
    case "argument":
      return callbackParameter(callSite(file, first), Number(data));
    case "instance": {
      const args = terms.operands(id, 1).map((arg) => evaluate(file, arg));
      const named = asTypes(evaluate(file, first));
      const types = args.length === 0 && file.rules.factories ? withoutFactories(file, named) : named;
      return gather(types, (type) => instanceOf(type, args));
    }
    case "self":
      return gather(opened(file, first), selfOf);
    case "class":
      return gather(open(evaluate(file, first), true), classOf);
    case "super":
      return gather(opened(file, first), (type) =>
        type.kind === "definition" ? [{ kind: "super", def: type.def }] : NOTHING,
      );
    case "parameter": {
      const def = file.def(indexIn(file, first));
      // The extractor saw no type here. If there is one, a framework has said what it passes.
      const given = evaluate(file, def.info.parameters?.[Number(data)]?.type);
      return given.length > 0 ? given : [{ kind: "parameter", def, index: Number(data) }];
    }
    case "generic":
      return genericOf(file, first, String(data), second);
    case "union":
      return gather(terms.operands(id), (each) => evaluate(file, each));
    case "library":
      return [
        { kind: "library", file, name: String(data), args: terms.operands(id).map((arg) => evaluate(file, arg)) },
      ];
    case "element":
      return gather(opened(file, first), elementOf);
    case "index":
      return gather(opened(file, first), (value) => indexOf(value, Number(data)));
    case "await":
      return gather(open(evaluate(file, first), true), awaitedOf);
    case "lambda":
      return [
        {
          kind: "lambda",
          result: () => evaluate(file, first),
          parameter: (index) => evaluate(file, terms.operand(id, 1 + index)),
        },
      ];
    case "symbol":
      return findSymbol(file, String(data)) ?? NOTHING;
    case "either":
      return firstKnown(file, terms.operands(id));
    case "agreed":
      return agreed(opened(file, first));
    case "unknown":
    case "extends":
    case "assign":
    case "text":
      return NOTHING;
  }
}

/** Flow that shows only strings and collections may have missed the objects that come too. */
const isLiteral = (value: Value): boolean => value.kind === "library" && /^[a-z]+$/.test(value.name) && !!value.args;

function membersOf(file: LinkerFile, object: TermId, name: string): Value[] {
  const receivers = open(evaluate(file, object));
  const named = receivers.every(isLiteral) ? methodOfNamesake(file, object, name) : NOTHING;
  if (named.length > 0) return named;
  const find = file.link.workspace.sources.tracer?.memberOf ?? memberOf;
  const declared = gather(receivers, (value) => find(value, name));
  return file.rules.infersParameters ? withAssigned(file, receivers, name, declared) : declared;
}

/** A method's type may lie in another file. Where that is no definition, only the bound is known. */
function genericOf(file: LinkerFile, owner: TermId, name: string, bound: TermId): Value[] {
  const def = evaluate(file, owner).find((each) => each.kind === "definition")?.def;
  return def ? [{ kind: "generic", def, name, bound, file }] : evaluate(file, bound);
}

const isTypeOnly = (value: Value): boolean => value.kind === "definition" && value.def.info.typeOnly === true;

function isIndirect(value: Value): boolean {
  if (value.kind === "definition") return holdsValue(value.def) || isTypeOnly(value);
  return value.kind === "generic" || value.kind === "parameter" || value.kind === "attribute";
}

/** Where a type and a value share a name, this takes the type, and `open` the value. */
function asTypes(values: Value[]): Value[] {
  return values.some(isTypeOnly) ? values.filter(isClass) : open(values, true);
}

/** Where only functions have a type's name, the type is from outside. */
function withoutFactories(file: LinkerFile, values: Value[]): Value[] {
  const [first] = values;
  if (first?.kind !== "definition" || !values.every(isFunction)) return values.filter((each) => !isFunction(each));
  return [{ kind: "library", file, name: first.def.info.name }];
}

/** Looks through variables and properties to what they hold and, unless told to keep them, through placeholders. */
export function open(values: Value[], keepPlaceholders = false, seen: Value[] = NOTHING): Value[] {
  if (!values.some(isIndirect)) return values;
  const isMixed = values.length > 1 && values.some(isTypeOnly) && !values.every(isTypeOnly);
  return gather(isMixed ? values.filter((value) => !isTypeOnly(value)) : values, (value) => {
    if (seen.includes(value) || seen.length > 8) return NOTHING;
    const held = heldBy(value, keepPlaceholders);
    return held ? open(held, keepPlaceholders, [...seen, value]) : [value];
  });
}

function heldBy(value: Value, keepPlaceholders: boolean): Value[] | undefined {
  if (value.kind === "generic") return keepPlaceholders ? undefined : evaluate(value.file, value.bound);
  if (value.kind === "parameter") return keepPlaceholders ? undefined : passedTo(value.def, value.index);
  if (value.kind === "attribute") return keepPlaceholders ? undefined : attributeValue(value);
  if (value.kind !== "definition" || !holdsValue(value.def)) return undefined;
  return viaFlow(value, substitute(contentsOf(value.def), bindingsOf(value)));
}

/** What a variable or property holds, with no variables left in it. Worked out once, as variables can hold each other. */
function contentsOf(def: Def): Value[] {
  if (def.contents) return def.contents;
  const { file, info } = def;
  return bounded(file, () => {
    def.contents = NOTHING;
    const held = open(evaluate(file, file.valueTerm(def)), true);
    const read = info.kind === "variable" && info.parent >= 0 ? file.rules.operators?.read : undefined;
    def.contents = read ? gather(held, (each) => throughDescriptor(each, read)) : held;
    return def.contents;
  });
}

function throughDescriptor(value: Value, read: string): Value[] {
  const methods = value.kind === "instance" ? findMember(value, read) : undefined;
  return methods ? gather(methods, (method) => resultOf(method)) : [value];
}

/** A module that exports one thing stands for that thing. */
export function wholeOf(value: Value): Value[] {
  return value.kind === "scope" ? open(evaluate(value.file, value.file.binding(value.index, WHOLE))) : [value];
}

export function instanceOf(type: Value, args: Value[][]): Value[] {
  switch (type.kind) {
    case "definition": {
      const { def } = type;
      if (def.info.alias)
        return substitute(evaluate(def.file, def.file.valueTerm(def)), { generics: new Map([[def, args]]) });
      if (def.info.kind !== "class" && def.info.members === undefined) return [{ ...type, typeArguments: args }];
      return [{ kind: "instance", def, args, self: type.self, inferred: type.inferred }];
    }
    case "attribute":
      return NOTHING;
    case "library":
    case "namespace": {
      const named: Value = { kind: "library", file: type.file, name: type.name, args };
      if (type.kind === "library" && type.args) return [type];
      return libraryType(named)?.transparent ? gather(args, (values) => values) : [named];
    }
    case "scope": {
      const whole = wholeOf(type).filter((value) => value.kind !== "scope");
      return whole.length > 0 ? gather(whole, (value) => instanceOf(value, args)) : [type];
    }
    default:
      // A type alias or parameter is already written as a value.
      return [type];
  }
}

function selfOf(type: Value): Value[] {
  if (type.kind !== "definition" || type.def.info.alias) return instanceOf(type, []);
  return [{ kind: "instance", def: type.def, args: [], self: true }];
}

function classOf(value: Value): Value[] {
  if (value.kind === "generic") return [value];
  return value.kind === "instance"
    ? [{ kind: "definition", def: value.def, self: value.self, inferred: value.inferred }]
    : NOTHING;
}
