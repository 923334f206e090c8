import { at } from "../graph/collections.ts";
import { symbolKey, type TermId } from "../syntax/facts.ts";
import { evaluate, instanceOf, open, operandsOf } from "./evaluate.ts";
import { substitute } from "./generics.ts";
import { isPartOf } from "./members.ts";
import { published, publishedTerms } from "./scopes.ts";
import type { Def, Unit } from "./unit.ts";
import { bounded, gather, type InstanceValue, NOTHING, type Value } from "./values.ts";

const MAX_ANCESTORS = 64;
const MAX_HEIRS = 24;

/** The types that a term names, as instances. It may be written with or without `instance`. */
export function typesOf(unit: Unit, term: TermId | undefined): Value[] {
  return gather(open(evaluate(unit, term)), (type) => instanceOf(type, []));
}

/** A class, and its other parts if it is partial. */
export function partsOf(def: Def): Def[] {
  if (!def.info.partial) return [def];
  const parts = published(def.unit, def.info.partial).flatMap((part) => (part.kind === "definition" ? [part.def] : []));
  return parts.includes(def) ? parts : [def, ...parts];
}

export function basesOf(def: Def): Value[] {
  const declared = partsOf(def).flatMap((part) => (part.info.bases ?? []).flatMap((base) => typesOf(part.unit, base)));
  return def.unit.rules.attaches ? [...declared, ...attachedBases(def)] : declared;
}

function attachedBases(def: Def): Value[] {
  const key = symbolKey.attachedBases(def.info.name);
  const { link, rules } = def.unit;
  return link.providers(rules, key).flatMap((path) => {
    const unit = link.unit(path);
    if (!unit) return NOTHING;
    const terms = unit.published(key).map((id) => at(unit.facts.terms, id));
    const links = terms.flatMap((term) =>
      term[0] === "union" ? operandsOf(term).map((id) => at(unit.facts.terms, id)) : [term],
    );
    return links.flatMap(([, , type, base]) =>
      typesOf(unit, type).some((each) => isPartOf(each, def)) ? typesOf(unit, base) : NOTHING,
    );
  });
}

/** The value and then its ancestors, in the order in which members are sought, with their type arguments. */
export function ancestorsOf(value: InstanceValue): Value[] {
  const lineage = lineageOf(value.def);
  if (value.args.length === 0) return [value, ...lineage];
  const bindings = { generics: new Map([[value.def, value.args]]) };
  return [value, ...lineage.flatMap((ancestor) => substitute([ancestor], bindings))];
}

/** Whether a class is another, or one of its heirs. */
export function descendsFrom(def: Def, ancestor: Def): boolean {
  return def === ancestor || lineageOf(def).some((each) => each.kind === "instance" && each.def === ancestor);
}

/** The nearest heirs of a class in production code. Only languages that infer parameters publish them. */
export function heirsOf(def: Def): Def[] {
  const family = new Set([def]);
  for (const base of family) {
    for (const [unit, id] of publishedTerms(def.unit, symbolKey.heirs(base.info.name), MAX_HEIRS)) {
      if (family.size > MAX_HEIRS) break;
      const [heir] = evaluate(unit, at(unit.facts.terms, id)[2]);
      if (heir?.kind === "definition" && descendsFrom(heir.def, base)) family.add(heir.def);
    }
  }
  return [...family].slice(1);
}

/** Depth first, keeping the last visit of a shared ancestor. For any sane hierarchy that is Python's order too. */
function lineageOf(def: Def): Value[] {
  if (def.lineage) return def.lineage;
  def.lineage = NOTHING;
  const visits = bounded(def.unit, () =>
    basesOf(def).flatMap((base) => (base.kind === "instance" ? ancestorsOf({ ...base, self: false }) : [base])),
  );
  const defs = visits.map((visit) => (visit.kind === "instance" ? visit.def : undefined));
  const lineage = visits.filter((_, i) => !defs[i] || (defs[i] !== def && defs.lastIndexOf(defs[i]) === i));
  def.lineage = lineage.slice(0, MAX_ANCESTORS);
  return def.lineage;
}
