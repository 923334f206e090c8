import { at } from "../graph/collections.ts";
import type { TermId } from "../syntax/facts.ts";
import type { Module } from "../syntax/rules.ts";
import { evaluate, open } from "./evaluate.ts";
import { findIncluded } from "./includes.ts";
import { findMember } from "./members.ts";
import type { Def, Unit } from "./unit.ts";
import { bounded, gather, NOTHING, type Value } from "./values.ts";

/** Of the files that publish one name, only the nearest are read. */
const MAX_PROVIDERS = 24;

export function moduleValue(from: Unit, module: Module): Value[] {
  if ("namespace" in module) return [{ kind: "namespace", unit: from, name: module.namespace }];
  const unit = from.link.unit(module.file);
  return unit ? [{ kind: "scope", unit, index: unit.facts.exports }] : NOTHING;
}

/** A name that no scope binds is taken to come from outside the repository. */
export function lookupName(unit: Unit, start: number, name: string): Value[] {
  for (let index = start; index >= 0; index = unit.scope(index).parent) {
    const found = findInScope(unit, index, name);
    if (found) return found;
  }
  return [{ kind: "library", unit, name, free: true }];
}

/** Undefined if the scope has no such name; empty if it has, but the value is unknown. */
export function findInScope(unit: Unit, index: number, name: string): Value[] | undefined {
  const bound = unit.binding(index, name);
  if (bound !== undefined) return evaluate(unit, bound);
  const { opens } = unit.scope(index);
  if (opens.length === 0) return undefined;
  const key = `${index} ${name}`;
  if (unit.found.has(key)) return unit.found.get(key);
  // Star imports can form cycles.
  unit.found.set(key, undefined);
  let found: Value[] | undefined;
  bounded(unit, () => {
    for (const opened of opens) {
      for (const value of open(evaluate(unit, opened))) found ??= findMember(value, name);
      if (found) break;
    }
    return NOTHING;
  });
  // A miss may only mean that the scope's own opens were being evaluated, so it is not remembered.
  if (found) unit.found.set(key, found);
  else if (opens.every((opened) => unit.values.get(opened)?.length)) unit.found.set(key, undefined);
  else unit.found.delete(key);
  return found;
}

export function findSubmodule(from: Unit, parent: Module, name: string): Value[] | undefined {
  const module = from.rules.submodule?.(parent, name, from.link.project);
  return module && moduleValue(from, module);
}

/** Everything that is published under a name. */
export function published(from: Unit, name: string): Value[] {
  const { link } = from;
  let paths = link.providers(from.rules, name);
  if (paths.length > MAX_PROVIDERS) {
    paths = paths.toSorted((a, b) => nearness(b, link.path) - nearness(a, link.path)).slice(0, MAX_PROVIDERS);
  }
  return gather(paths, (path) => publishedBy(from, path, name));
}

/** The terms that are published under a name, unevaluated. None if more than `limit` files publish it. */
export function publishedTerms(
  { link, rules }: Pick<Unit, "link" | "rules">,
  name: string,
  limit: number,
): [Unit, TermId][] {
  const paths = link.providers(rules, name);
  return (paths.length > limit ? [] : paths).flatMap((path) => {
    const unit = link.unit(path);
    return unit ? unit.published(name).map((id): [Unit, TermId] => [unit, id]) : [];
  });
}

export function publishedBy(from: Unit, path: string, name: string): Value[] {
  const unit = from.link.unit(path);
  return unit ? gather(unit.published(name), (term) => evaluate(unit, term)) : NOTHING;
}

/** A qualified name. Where several programs of one repository define it, the nearest is meant. */
export function findSymbol(from: Unit, name: string): Value[] | undefined {
  const { link, rules } = from;
  const paths = link.providers(rules, name);
  if (paths.length === 0) return undefined;
  if (rules.includes) return findIncluded(from, name, paths, rules.includes);
  const home = paths.length > 1 ? rules.home?.(name, link.path, link.project) : undefined;
  if (home && paths.includes(home)) return publishedBy(from, home, name);
  const values = published(from, name);
  if (values.length < 2) return values;
  const rank = (value: Value): number => {
    if (value.kind !== "definition") return 0;
    const { unit, info } = value.def;
    return (info.declaration ? 0 : 1000) + (info.partial ? 0 : nearness(unit.path, from.link.path));
  };
  const rivals = (a: Value, b: Value): boolean =>
    a.kind === "definition" &&
    b.kind === "definition" &&
    a.def.unit !== b.def.unit &&
    (!from.rules.overloads || sameOverload(a.def, b.def));
  const best = values.filter((value) => !values.some((other) => rivals(value, other) && rank(other) > rank(value)));
  return best.every((value) => value.kind === "definition" && value.def.info.partial) ? [mainPart(best)] : best;
}

/** Overloads of one name can lie in several files. Extensions are told apart later, by their receivers. */
function sameOverload(a: Def, b: Def): boolean {
  return !a.info.owner && a.info.parameters?.length === b.info.parameters?.length;
}

/** The part of a partial class that stands for all: the one in a file of its own name, or else the first. */
function mainPart(parts: Value[]): Value {
  const letters = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const isHome = (part: Value): boolean =>
    part.kind === "definition" &&
    letters(`/${part.def.unit.path}`)
      .replace(/\.\w+$/, "")
      .endsWith(`/${letters(part.def.info.name)}`);
  return parts.find(isHome) ?? at(parts, 0);
}

/** How many leading folders two paths share; the same file counts most. */
export function nearness(a: string, b: string): number {
  let shared = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === "/") shared++;
  return a === b ? shared + 1 : shared;
}
