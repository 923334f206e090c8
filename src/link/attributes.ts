import { symbolKey } from "../syntax/facts.ts";
import { evaluate, open } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { ancestorsOf, descendsFrom, subclassesOf } from "./inheritance.ts";
import { findMember, selfIn } from "./members.ts";
import { ask, placeOf } from "./questions.ts";
import { publishedTerms } from "./scopes.ts";
import { summarise } from "./summarise.ts";
import { type AttributeValue, bounded, gather, holdsValue, isClass, NOTHING, type Value } from "./values.ts";

/** A path from which both production code and tests can be seen. */
const ANY_TEST = "tests/";

/**
 * What the repository assigns to an attribute. With `owner`, assignments to objects that are known to be of
 * unrelated classes do not count.
 */
function assignedTo(from: LinkerFile, name: string, owner?: Def): Value[] {
  const { link, rules } = from;
  if (link.census(rules, symbolKey.assigned(name)) !== "few") return NOTHING;
  return ask(link, ["assigned", owner ? placeOf(owner) : null, name, rules.family, link.isProduction ? "" : ANY_TEST]);
}

export function answerAssigned(from: Pick<LinkerFile, "link" | "rules">, name: string, type: Def | undefined): Value[] {
  const values = publishedTerms(from, symbolKey.assigned(name)).map(({ 0: file, 1: id }) => {
    from.link.steps = 0;
    const [, , object, value] = file.facts.terms.at(id);
    const holders = type ? open(evaluate(file, object)) : NOTHING;
    const counts = !type || holders.length === 0 || holders.some((holder) => isRelated(holder, type));
    return counts ? open(evaluate(file, value)) : NOTHING;
  });
  return summarise(values);
}

const isProduction = ({ file }: Def): boolean => file.link.workspace.roleOf(file.path) === "source";

function isRelated(holder: Value, type: Def): boolean {
  if (holder.kind !== "instance" && holder.kind !== "definition") return false;
  return descendsFrom(holder.def, type) || descendsFrom(type, holder.def);
}

/** A member that a class leaves to its subclasses, as a mixin does. */
function providedBySubclasses(def: Def, name: string): Value[] {
  const { link, rules } = def.file;
  const hasSubclasses = link.census(rules, symbolKey.subclasses(def.info.name)) !== "none";
  return hasSubclasses ? ask(link, ["provided", placeOf(def), name]) : NOTHING;
}

export function answerProvided(def: Def, name: string): Value[] {
  return summarise([gather(subclassesOf(def), (subclass) => findMember(selfIn(subclass), name) ?? NOTHING)]);
}

/** Adds what may be assigned from elsewhere to the members that receivers declare. */
export function withAssigned(file: LinkerFile, receivers: Value[], name: string, declared: Value[]): Value[] {
  if (declared.some((each) => each.kind === "definition" && !holdsValue(each.def))) return declared;
  if (receivers.length === 0) return [{ kind: "attribute", file, name, declared }];
  const owner = receivers.find((each) => each.kind === "instance" || isClass(each));
  if (owner?.kind !== "instance" && owner?.kind !== "definition") return declared;
  // What instances are given says nothing of a class object's own members.
  if (owner.kind === "definition" && file.rules.classSide && !name.startsWith("@")) return declared;
  return [...declared, { kind: "attribute", file, name, owner: owner.def, declared }];
}

export function attributeValue(attribute: AttributeValue): Value[] {
  if (attribute.held) return attribute.held;
  attribute.held = NOTHING;
  attribute.held = bounded(attribute.file, () => findAssigned(attribute));
  return attribute.held;
}

/** Assignments from elsewhere count only where the class itself says nothing. */
function findAssigned({ file, name, owner, declared }: AttributeValue): Value[] {
  if (open(declared).length > 0) return NOTHING;
  if (!owner) return assignedTo(file, name);
  // Tests have many classes, so they first ask the question that all of them share.
  const anywhere = assignedTo(file, name);
  const assigned = anywhere.length > 0 || isProduction(owner) ? assignedTo(file, name, owner) : NOTHING;
  if (assigned.length > 0) return assigned;
  const provided = declared.length > 0 || findMember(selfIn(owner), name) ? NOTHING : providedBySubclasses(owner, name);
  if (provided.length > 0) return provided;
  const hasLibraryBase = ancestorsOf(selfIn(owner)).some((each) => each.kind === "library");
  if (hasLibraryBase) return NOTHING;
  // Others' attributes that point at this very class say nothing of what its own attribute points at.
  return anywhere.filter((each) => each.kind !== "definition" && !isRelated(each, owner));
}
