import { at } from "../graph/collections.ts";
import { AMBIGUOUS } from "../languages/ecosystem.ts";
import type { TermId } from "../syntax/facts.ts";
import type { Module } from "../syntax/rules.ts";
import { liesInSeveralClones } from "./clones.ts";
import { evaluate, open } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { findIncluded } from "./includes.ts";
import { findMember } from "./members.ts";
import { bounded, gather, NOTHING, type Value } from "./values.ts";

/** Of the files that publish one name, only the nearest are read. */
const MAX_PROVIDERS = 24;

function inDoubt({ link }: LinkerFile): Value[] {
  link.isInDoubt = true;
  return NOTHING;
}

export function moduleValue(from: LinkerFile, module: Module): Value[] {
  if ("namespace" in module) {
    return [module.namespace, ...(module.others ?? [])].map((name) => ({ kind: "namespace", file: from, name }));
  }
  if (module.file === AMBIGUOUS.file) return inDoubt(from);
  const file = from.link.file(module.file);
  return file ? [{ kind: "scope", file, index: file.facts.exports }] : NOTHING;
}

/** A name that no scope binds is taken to come from outside the repository. */
export function lookupName(file: LinkerFile, start: number, name: string): Value[] {
  for (let index = start; index >= 0; index = file.scope(index).parent) {
    const found = findInScope(file, index, name);
    if (found) return found;
  }
  // A name in angle brackets is one that only an extractor or a framework can bind.
  return findImplicit(file, name) ?? (name.startsWith("<") ? NOTHING : [{ kind: "library", file, name, free: true }]);
}

/** A name that a framework brings in from another file, with no import to show for it. */
function findImplicit(file: LinkerFile, name: string): Value[] | undefined {
  for (const framework of file.rules.frameworks ?? []) {
    for (const path of framework.implicitImports?.(name, file.path, file.link.project) ?? []) {
      const other = file.link.file(path);
      const found = other && other !== file ? findInScope(other, other.facts.exports, name) : undefined;
      if (found?.length) return found;
    }
  }
  return undefined;
}

/** Undefined if the scope has no such name; empty if it has, but the value is unknown. */
export function findInScope(file: LinkerFile, index: number, name: string): Value[] | undefined {
  const bound = file.binding(index, name);
  if (bound !== undefined) return evaluate(file, bound);
  const { opens } = file.scope(index);
  if (opens.length === 0) return undefined;
  const key = `${index} ${name}`;
  if (file.found.has(key)) return file.found.get(key);
  // Star imports can form cycles.
  file.found.set(key, undefined);
  let found: Value[] | undefined;
  bounded(file, () => {
    for (const opened of opens) {
      for (const value of open(evaluate(file, opened))) found ??= findMember(value, name);
      if (found) break;
    }
    return NOTHING;
  });
  // A miss may only mean that the scope's own opens were being evaluated, so it is not remembered.
  if (found) file.found.set(key, found);
  else if (opens.every((opened) => file.values.get(opened)?.length)) file.found.set(key, undefined);
  else file.found.delete(key);
  return found;
}

export function findSubmodule(from: LinkerFile, parent: Module, name: string): Value[] | undefined {
  const module = from.rules.submodule?.(parent, name, from.link.project);
  return module && moduleValue(from, module);
}

/** Everything that is published under a name. */
export function published(from: LinkerFile, name: string): Value[] {
  const { link } = from;
  let paths = link.providers(from.rules, name);
  if (paths.length > MAX_PROVIDERS) {
    paths = paths.toSorted((a, b) => nearness(b, link.path) - nearness(a, link.path)).slice(0, MAX_PROVIDERS);
  }
  return gather(paths, (path) => publishedBy(from, path, name));
}

/** The terms that are published under a name, unevaluated. None if many files publish it, or more than `limit`. */
export function publishedTerms(
  { link, rules }: Pick<LinkerFile, "link" | "rules">,
  name: string,
  limit = Infinity,
): [LinkerFile, TermId][] {
  const terms: [LinkerFile, TermId][] = [];
  if (link.census(rules, name) !== "few") return terms;
  const paths = link.providers(rules, name);
  for (const path of paths.length > limit ? [] : paths) {
    const file = link.file(path);
    if (file) for (const id of file.published(name)) terms.push([file, id]);
  }
  return terms;
}

export function publishedBy(from: LinkerFile, path: string, name: string): Value[] {
  const file = from.link.file(path);
  return file ? gather(file.published(name), (term) => evaluate(file, term)) : NOTHING;
}

/** A qualified name. Where several programs of one repository define it, the nearest is meant. */
export function findSymbol(from: LinkerFile, name: string): Value[] | undefined {
  const { link, rules } = from;
  const paths = link.providers(rules, name);
  if (paths.length === 0) return undefined;
  if (rules.includes) return findIncluded(from, name, paths, rules.includes);
  if (liesInSeveralClones(paths, link.project)) return inDoubt(from);
  const home = paths.length > 1 ? rules.home?.(name, link.path, link.project) : undefined;
  if (home && paths.includes(home)) return publishedBy(from, home, name);
  const values = published(from, name);
  if (values.length < 2) return values;
  const rank = (value: Value): number => {
    if (value.kind !== "definition") return 0;
    const { file, info } = value.def;
    return (info.declaration ? 0 : 1000) + (info.partial ? 0 : nearness(file.path, from.link.path));
  };
  const rivals = (a: Value, b: Value): boolean =>
    a.kind === "definition" &&
    b.kind === "definition" &&
    a.def.file !== b.def.file &&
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
    letters(`/${part.def.file.path}`)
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
