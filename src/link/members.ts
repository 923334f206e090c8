import { ensure } from "../graph/collections.ts";
import { CONSTRUCTOR, classSide, EXTENDED_BY, symbolKey } from "../syntax/facts.ts";
import { evaluate, instanceOf, open, wholeOf } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { bindingsOf, substitute } from "./generics.ts";
import { ancestorsOf, partsOf, typesOf } from "./inheritance.ts";
import { findLibraryMember, libraryType } from "./library.ts";
import { findInScope, findSubmodule, findSymbol, published } from "./scopes.ts";
import {
  bounded,
  type DefinitionValue,
  gather,
  type InstanceValue,
  isFunction,
  isReadAsField,
  type LibraryValue,
  NOTHING,
  simpleName,
  type Value,
  viaFlow,
} from "./values.ts";

/** `value.name`. What lies outside the repository has every member. */
export function memberOf(value: Value, name: string): Value[] {
  const found = findMember(value, name);
  if (found) return found;
  if (value.kind === "namespace") return [{ ...value, name: qualified(value.name, name) }];
  if (value.kind !== "library") return NOTHING;
  if (value.args) return [{ kind: "libraryMember", receiver: value, name }];
  // A free name may be the first part of a fully qualified one.
  const symbol = value.free ? findSymbol(value.file, qualified(value.name, name)) : undefined;
  return symbol ?? [{ ...value, name: qualified(value.name, name) }];
}

/** Undefined if the value is not known to have the member. */
export function findMember(value: Value, name: string): Value[] | undefined {
  switch (value.kind) {
    case "scope": {
      const { file, index } = value;
      const bound = findInScope(file, index, name);
      if (bound?.length || index !== file.facts.exports) return bound;
      const whole = wholeOf(value).filter(
        (each) => each.kind !== "scope" || each.file !== file || each.index !== index,
      );
      const inWhole = bounded(file, () => gather(whole, (each) => findMember(each, name) ?? NOTHING));
      return inWhole.length > 0 ? inWhole : (findSubmodule(file, { file: file.path }, name) ?? bound);
    }
    case "namespace":
      return (
        findSymbol(value.file, qualified(value.name, name)) ??
        findSubmodule(value.file, { namespace: value.name }, name)
      );
    case "instance":
      return findInClass(ancestorsOf(value), name, value) ?? findForwarded(value, name);
    case "super":
      return findInClass(ancestorsOf(selfIn(value.def)).slice(1), name, selfIn(value.def));
    case "definition": {
      if (value.def.file.rules.classSide) return findOnClassSide(value, name);
      if (!value.def.info.alias) return findInClass(ancestorsOf(selfIn(value.def)), name, value);
      const aliased = instanceOf(value, []).filter((each) => each.kind === "instance");
      return aliased[0] && findInClass(ancestorsOf(aliased[0]), name, { kind: "definition", def: aliased[0].def });
    }
    case "library":
      return findInLibrary(value, name);
    default:
      return undefined;
  }
}

export function selfIn(def: Def): InstanceValue {
  return { kind: "instance", def, args: [], self: true };
}

function qualified(namespace: string, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

/** What the class object itself answers to: its own side of each ancestor, then the modules that extend that. */
function findOnClassSide(type: DefinitionValue, name: string): Value[] | undefined {
  for (const ancestor of ancestorsOf(selfIn(type.def))) {
    if (ancestor.kind !== "instance") continue;
    const own = findInClass([ancestor], classSide(name), type);
    if (own) return own;
    for (const module of ownMember(ancestor.def, EXTENDED_BY) ?? NOTHING) {
      const found = module.kind === "definition" && findInClass(ancestorsOf(selfIn(module.def)), name, type);
      if (found) return found;
    }
  }
  return undefined;
}

function findInClass(ancestors: Value[], name: string, receiver: Value): Value[] | undefined {
  let found: Value[] | undefined;
  for (const holder of ancestors) {
    if (holder.kind === "library" && !found) found = findInLibrary(holder, name);
    if (holder.kind !== "instance") continue;
    const members = ownMember(holder.def, name);
    if (!members) continue;
    const inferred = "inferred" in receiver && receiver.inferred;
    const bound = gather(members, (member) =>
      member.kind === "definition" && member.def.info.kind !== "class"
        ? [{ kind: "definition", def: member.def, typeArguments: member.typeArguments, receiver, holder, inferred }]
        : viaFlow(
            receiver,
            substitute([member], bindingsOf({ kind: "definition", def: holder.def, receiver, holder })),
          ),
    );
    // Overloads can be spread over the ancestors, and a field hides only fields. Any other member hides all further up.
    found = found ? [...found, ...(found.every(isFunction) ? bound : bound.filter(isFunction))] : bound;
    const overloadable = name !== CONSTRUCTOR && bound.every((member) => isFunction(member) || isReadAsField(member));
    if (!holder.def.file.rules.overloads || !overloadable || bound.length === 0) break;
  }
  return found;
}

/** A member that a class has itself, in any of its parts or attached from outside. */
export function ownMember(def: Def, name: string): Value[] | undefined {
  const { file, info } = def;
  if (!info.partial && !file.rules.attaches) return declaredIn(def, name);
  def.members ??= new Map();
  const declared = partsOf(def)
    .map((part) => declaredIn(part, name))
    .filter((values) => values !== undefined);
  const attached = file.rules.attaches
    ? ensure(def.members, name, () => attachedTo(file, def.info.name, name, (type) => isPartOf(type, def)))
    : NOTHING;
  if (attached.length > 0) declared.push(attached);
  return declared.length > 0 ? gather(declared, (values) => values) : undefined;
}

function declaredIn({ file, info }: Def, name: string): Value[] | undefined {
  const term = info.members === undefined ? undefined : file.binding(info.members, name);
  return term === undefined ? undefined : evaluate(file, term);
}

export function isPartOf(type: Value, def: Def): boolean {
  return type.kind === "instance" && partsOf(def).includes(type.def);
}

function attachedTo(file: LinkerFile, typeName: string, name: string, isOwner: (type: Value) => boolean): Value[] {
  return published(file, symbolKey.attachedMember(typeName, name)).filter(
    (member) => member.kind === "definition" && typesOf(member.def.file, member.def.info.owner).some(isOwner),
  );
}

function findInLibrary(value: LibraryValue, name: string): Value[] | undefined {
  if (!value.args) return undefined;
  const known = findLibraryMember(value, name);
  if (known) return known;
  if (value.file.rules.attaches) {
    const attached = attachedTo(value.file, simpleName(value.name), name, (type) => type.kind === "library");
    if (attached.length > 0) return attached.map((member) => ({ ...member, receiver: value }));
  }
  return libraryType(value)?.forwards ? findInAny(value.file, value.args[0] ?? NOTHING, name) : undefined;
}

/** A member of what a wrapper forwards to. */
function findForwarded(value: InstanceValue, name: string): Value[] | undefined {
  const forward = value.def.file.rules.operators?.forward;
  if (!forward || name === forward) return undefined;
  const targets = gather(findInClass(ancestorsOf(value), forward, value) ?? NOTHING, (method) => {
    if (method.kind === "lambda") return method.result();
    if (method.kind !== "definition") return NOTHING;
    return substitute(evaluate(method.def.file, method.def.file.valueTerm(method.def)), bindingsOf(method));
  });
  const others = targets.filter((target) => target.kind !== "instance" || target.def !== value.def);
  return findInAny(value.def.file, viaFlow(value, others), name);
}

function findInAny(file: LinkerFile, values: Value[], name: string): Value[] | undefined {
  const found = bounded(file, () => gather(open(values), (value) => findMember(value, name) ?? NOTHING));
  return found.length > 0 ? found : undefined;
}
