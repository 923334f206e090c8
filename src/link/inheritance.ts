import { symbolKey, type TermId } from "../syntax/facts.ts";
import { evaluate, instanceOf, open } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { substitute } from "./generics.ts";
import { isPartOf } from "./members.ts";
import { published, publishedTerms } from "./scopes.ts";
import { bounded, gather, type InstanceValue, NOTHING, type Value } from "./values.ts";

const MAX_ANCESTORS = 64;
const MAX_SUBCLASSES = 24;

/** The types that a term names, as instances. It may be written with or without `instance`. */
export function typesOf(file: LinkerFile, term: TermId | undefined): Value[] {
  return gather(open(evaluate(file, term)), (type) => instanceOf(type, []));
}

/** A class, and its other parts if it is partial. */
export function partsOf(def: Def): Def[] {
  if (!def.info.partial) return [def];
  const parts = published(def.file, def.info.partial).flatMap((part) => (part.kind === "definition" ? [part.def] : []));
  return parts.includes(def) ? parts : [def, ...parts];
}

export function basesOf(def: Def): Value[] {
  const declared: Value[] = [];
  for (const { file, info } of partsOf(def)) for (const base of info.bases ?? []) declared.push(...typesOf(file, base));
  return def.file.rules.attaches ? [...declared, ...attachedBases(def)] : declared;
}

function attachedBases(def: Def): Value[] {
  const key = symbolKey.attachedBases(def.info.name);
  const { link, rules } = def.file;
  return link.providers(rules, key).flatMap((path) => {
    const file = link.file(path);
    if (!file) return NOTHING;
    const { terms } = file.facts;
    const links = file.published(key).flatMap((id) => (terms.op(id) === "union" ? terms.operands(id) : [id]));
    return links.flatMap((id) =>
      typesOf(file, terms.operand(id)).some((each) => isPartOf(each, def))
        ? typesOf(file, terms.operand(id, 1))
        : NOTHING,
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

/** Whether a class is another, or one of its subclasses. */
export function descendsFrom(def: Def, ancestor: Def): boolean {
  return def === ancestor || lineageOf(def).some((each) => each.kind === "instance" && each.def === ancestor);
}

/** The nearest subclasses of a class in production code. Only languages that infer parameters publish them. */
export function subclassesOf(def: Def): Def[] {
  const family = new Set([def]);
  for (const base of family) {
    for (const [file, id] of publishedTerms(def.file, symbolKey.subclasses(base.info.name))) {
      if (family.size > MAX_SUBCLASSES) break;
      const [subclass] = evaluate(file, file.facts.terms.operand(id));
      if (subclass?.kind === "definition" && descendsFrom(subclass.def, base)) family.add(subclass.def);
    }
  }
  return [...family].slice(1);
}

/** Depth first, keeping the last visit of a shared ancestor. For any sane hierarchy that is Python's order too. */
function lineageOf(def: Def): Value[] {
  if (def.lineage) return def.lineage;
  def.lineage = NOTHING;
  const lineOf = (base: Value): Value[] => (base.kind === "instance" ? ancestorsOf({ ...base, self: false }) : [base]);
  const visits = bounded(def.file, () => NOTHING.concat(...basesOf(def).map(lineOf)));
  const defs = visits.map((visit) => (visit.kind === "instance" ? visit.def : undefined));
  const lineage = visits.filter((_, i) => !defs[i] || (defs[i] !== def && defs.lastIndexOf(defs[i]) === i));
  def.lineage = lineage.slice(0, MAX_ANCESTORS);
  return def.lineage;
}
