// What linking a file shows beyond its edges, and what a search for dead code needs in order not to be wrong.

import type { TermId } from "../syntax/facts.ts";
import { evaluate } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { basesOf, typesOf } from "./inheritance.ts";
import { ownerOf } from "./overrides.ts";
import { type Place, placeOf } from "./questions.ts";

/** `index` and `from` are indexes of the file's definitions, and -1 is the file. */
export interface Relations {
  /** The definitions that say which type they belong to. It is missing where that type lies outside the repository. */
  attached: { index: number; owner?: Place }[];
  /** In lookup order. An `outside` base that is unknown has an empty name. */
  bases: { index: number; inside: Place[]; outside: string[] }[];
  /** Members that are read with no edge to show for it: a mixin may read a property that only its subclasses have. */
  reads: { from: number; name: string; line: number }[];
  /** Modules that are used as values, which gives access to all that they export. */
  handedOn: { from: number; path: string }[];
}

/** `isTraced` says whether a definition already has an edge to a name, or an unresolved use of it. */
export function relationsOf(file: LinkerFile, isTraced: (from: number, name: string) => boolean): Relations {
  const relations: Relations = { attached: [], bases: [], reads: [], handedOn: modulesHandedOn(file) };
  const { definitions, references, terms } = file.facts;
  for (const [index, { kind, owner }] of definitions.entries()) {
    file.link.steps = 0;
    const type = owner ? ownerOf(file.def(index)) : undefined;
    if (owner) relations.attached.push({ index, owner: type && placeOf(type) });
    if (kind === "class") addBases(file.def(index), relations);
  }
  const seen = new Set<string>();
  for (const { kind, from, term, line } of references) {
    if (kind !== "use" || terms.op(term) !== "member") continue;
    const name = terms.name(term);
    if (isTraced(from, name) || seen.has(`${from} ${name}`)) continue;
    seen.add(`${from} ${name}`);
    relations.reads.push({ from, name, line });
  }
  return relations;
}

function addBases(def: Def, relations: Relations): void {
  const bases = basesOf(def);
  const inside = bases.flatMap((base) => (base.kind === "instance" ? [placeOf(base.def)] : []));
  const outside = bases.flatMap((base) => (base.kind === "library" ? [base.name] : []));
  if (def.info.bases?.some((base) => typesOf(def.file, base).length === 0)) outside.push("");
  if (inside.length + outside.length > 0) relations.bases.push({ index: def.index, inside, outside });
}

/** A module's name is used as a value where a definition has more uses of it than of its members. */
function modulesHandedOn(file: LinkerFile): Relations["handedOn"] {
  const { references, terms } = file.facts;
  const uses = new Map<string, { from: number; path: string; count: number }>();
  const moduleAt = (term: TermId): string | undefined => {
    if (terms.op(term) !== "name") return undefined;
    file.link.steps = 0;
    const module = evaluate(file, term).find((each) => each.kind === "scope" && each.index === each.file.facts.exports);
    return module?.kind === "scope" && module.file !== file ? module.file.path : undefined;
  };
  for (const { kind, from, term } of references) {
    if (kind !== "use" && kind !== "call") continue;
    const used = kind === "call" ? terms.operand(term) : term;
    const op = terms.op(used);
    if (kind === "call" && op !== "member") continue;
    const path = moduleAt(op === "member" ? terms.operand(used) : used);
    if (path === undefined) continue;
    const key = `${from} ${path}`;
    const use = uses.get(key) ?? { from, path, count: 0 };
    use.count += op === "member" ? -1 : 1;
    uses.set(key, use);
  }
  return [...uses.values()].flatMap(({ from, path, count }) => (count > 0 ? [{ from, path }] : []));
}
