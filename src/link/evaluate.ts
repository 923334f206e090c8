import { at } from "../graph/collections.ts";
import { type Term, type TermId, WHOLE } from "../syntax/facts.ts";
import { attributeValue, withAssigned } from "./attributes.ts";
import { callbackParameter, callResult, callSite, resultOf } from "./calls.ts";
import { awaitedOf, elementOf, indexOf } from "./collections.ts";
import { withExtensions } from "./extensions.ts";
import { passedTo } from "./flow.ts";
import { bindingsOf, substitute } from "./generics.ts";
import { libraryType } from "./library.ts";
import { findMember, memberOf } from "./members.ts";
import { lookupName, moduleValue } from "./scopes.ts";
import type { Def, Unit } from "./unit.ts";
import { bounded, gather, holdsValue, isClass, NOTHING, type Value, viaFlow } from "./values.ts";

/** The possible values of a term. One that depends on itself adds nothing to its own value. */
export function evaluate(unit: Unit, id: TermId | undefined): Value[] {
  if (!id) return NOTHING;
  const known = unit.values.get(id);
  if (known) return known;
  return bounded(unit, () => {
    unit.values.set(id, NOTHING);
    const values = compute(unit, id, at(unit.facts.terms, id));
    unit.values.set(id, values);
    return values;
  });
}

export function operandsOf(term: Term, from = 0): TermId[] {
  return term.slice(2 + from) as TermId[];
}

/** The index that a `def` or `scope` term holds. */
function indexIn(unit: Unit, id: TermId): number {
  return Number(at(unit.facts.terms, id)[1]);
}

function compute(unit: Unit, id: TermId, term: Term): Value[] {
  const [op, data, first = 0, second = 0] = term;
  const operand = (): Value[] => open(evaluate(unit, first));
  switch (op) {
    case "def":
      return [{ kind: "definition", def: unit.def(Number(data)) }];
    case "scope":
      return [{ kind: "scope", unit, index: Number(data) }];
    case "name":
      return lookupName(unit, indexIn(unit, first), String(data));
    case "import": {
      const module = unit.rules.resolve(String(data), unit.path, unit.link.project);
      return module ? moduleValue(unit, module) : [{ kind: "library", unit, name: String(data) }];
    }
    case "namespace":
      return [{ kind: "namespace", unit, name: String(data) }];
    case "member":
      if (second) return withExtensions(operand(), String(data), evaluate(unit, second));
      return membersOf(unit, operand(), String(data));
    case "call":
      return callResult(callSite(unit, id));
    case "argument":
      return callbackParameter(callSite(unit, first), Number(data));
    case "instance": {
      const args = operandsOf(term, 1).map((arg) => evaluate(unit, arg));
      return gather(asTypes(evaluate(unit, first)), (type) => instanceOf(type, args));
    }
    case "self":
      return gather(operand(), selfOf);
    case "class":
      return gather(open(evaluate(unit, first), true), classOf);
    case "super":
      return gather(operand(), (type) => (type.kind === "definition" ? [{ kind: "super", def: type.def }] : NOTHING));
    case "parameter":
      return [{ kind: "parameter", def: unit.def(indexIn(unit, first)), index: Number(data) }];
    case "generic":
      return genericOf(unit, first, String(data), second);
    case "union":
      return gather(operandsOf(term), (each) => evaluate(unit, each));
    case "library":
      return [{ kind: "library", unit, name: String(data), args: operandsOf(term).map((arg) => evaluate(unit, arg)) }];
    case "element":
      return gather(operand(), elementOf);
    case "index":
      return gather(operand(), (value) => indexOf(value, Number(data)));
    case "await":
      return gather(open(evaluate(unit, first), true), awaitedOf);
    case "lambda":
      return [
        {
          kind: "lambda",
          result: () => evaluate(unit, first),
          parameter: (index) => evaluate(unit, term[3 + index] as TermId | undefined),
        },
      ];
    case "unknown":
    case "extends":
    case "assign":
    case "text":
      return NOTHING;
  }
}

function membersOf(unit: Unit, receivers: Value[], name: string): Value[] {
  const declared = gather(receivers, (value) => memberOf(value, name));
  return unit.rules.infersParameters ? withAssigned(unit, receivers, name, declared) : declared;
}

/** A method's type may lie in another file. Where that is no definition, only the bound is known. */
function genericOf(unit: Unit, owner: TermId, name: string, bound: TermId): Value[] {
  const def = evaluate(unit, owner).find((each) => each.kind === "definition")?.def;
  return def ? [{ kind: "generic", def, name, bound, unit }] : evaluate(unit, bound);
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

/** Looks through variables and properties to what they hold and, unless told to keep them, through placeholders. */
export function open(values: Value[], keepPlaceholders = false, seen: Value[] = []): Value[] {
  if (!values.some(isIndirect)) return values;
  const isMixed = values.length > 1 && values.some(isTypeOnly) && !values.every(isTypeOnly);
  return gather(isMixed ? values.filter((value) => !isTypeOnly(value)) : values, (value) => {
    if (seen.includes(value) || seen.length > 8) return NOTHING;
    const held = heldBy(value, keepPlaceholders);
    return held ? open(held, keepPlaceholders, [...seen, value]) : [value];
  });
}

function heldBy(value: Value, keepPlaceholders: boolean): Value[] | undefined {
  if (value.kind === "generic") return keepPlaceholders ? undefined : evaluate(value.unit, value.bound);
  if (value.kind === "parameter") return keepPlaceholders ? undefined : passedTo(value.def, value.index);
  if (value.kind === "attribute") return keepPlaceholders ? undefined : attributeValue(value);
  if (value.kind !== "definition" || !holdsValue(value.def)) return undefined;
  return viaFlow(value, substitute(contentsOf(value.def), bindingsOf(value)));
}

/** What a variable or property holds, with no variables left in it. Worked out once, as variables can hold each other. */
function contentsOf(def: Def): Value[] {
  if (def.contents) return def.contents;
  const { unit, info } = def;
  return bounded(unit, () => {
    def.contents = NOTHING;
    const held = open(evaluate(unit, info.value), true);
    const read = info.kind === "variable" && info.parent >= 0 ? unit.rules.operators?.read : undefined;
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
  return value.kind === "scope" ? open(evaluate(value.unit, value.unit.binding(value.index, WHOLE))) : [value];
}

export function instanceOf(type: Value, args: Value[][]): Value[] {
  switch (type.kind) {
    case "definition": {
      const { def } = type;
      if (def.info.alias) return substitute(evaluate(def.unit, def.info.value), { generics: new Map([[def, args]]) });
      if (def.info.kind !== "class" && def.info.members === undefined) return [{ ...type, typeArguments: args }];
      return [{ kind: "instance", def, args, self: type.self, inferred: type.inferred }];
    }
    case "attribute":
      return NOTHING;
    case "library":
    case "namespace": {
      const named: Value = { kind: "library", unit: type.unit, name: type.name, args };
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
