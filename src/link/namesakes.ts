// In untyped code, a variable is most often named after its class. Where flow shows nothing of `parser`, and just one of
// the repository's classes named `Parser` has the method that is called on it, those two facts together are the evidence.

import { ensure } from "../graph/collections.ts";
import { nameOfTerm, symbolKey, type TermId } from "../syntax/facts.ts";
import { wordsOf } from "../syntax/namesakes.ts";
import { evaluate } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { rootOf } from "./flow.ts";
import { subclassesOf } from "./inheritance.ts";
import { findMember } from "./members.ts";
import { publishedTerms } from "./scopes.ts";
import { gather, isClass, isFunction, NOTHING, type Value } from "./values.ts";

/** A word that ends the names of classes in more files says too little. */
const MAX_FILES = 12;

/** A method of the class that a receiver is named after, as it is written or as the parameter or attribute that it holds. */
export function methodOfNamesake(file: LinkerFile, receiver: TermId, name: string): Value[] {
  if (!file.rules.namesClasses || file.rules.commonMembers?.has(name)) return NOTHING;
  const names = new Set([nameOfTerm(file.facts.terms, receiver), ...evaluate(file, receiver).map(nameOf)]);
  const methodOf = (def: Def): Value[] =>
    findMember({ kind: "instance", def, args: [], inferred: true }, name) ?? NOTHING;
  for (const written of names) {
    if (!written) continue;
    const classes: Def[] = [];
    for (const more of classesNamed(file, written)) {
      classes.push(...more);
      const methods = gather(classes, methodOf);
      if (methods.length === 0) continue;
      // A namesake that lacks the method may be a base, whose subclasses have it.
      const rivals = classes
        .filter((def) => methodOf(def).length === 0)
        .flatMap(subclassesOf)
        .flatMap(methodOf);
      return areOneMethod([...methods, ...rivals]) && isAbout(methods, wordsOf(written)) ? methods : NOTHING;
    }
  }
  return NOTHING;
}

/** `old_token` is an `OldToken`, a `CachedOldToken`, a `Token` or a `CachedToken`, in that order. */
function classesNamed(file: LinkerFile, written: string): Def[][] {
  file.namesakes ??= new Map();
  return ensure(file.namesakes, written, () => {
    const groups: Def[][] = [];
    for (const words = wordsOf(written); words.length > 0; words.shift()) {
      const joined = words.join("");
      groups.push(classesUnder(file, symbolKey.className(joined)), classesUnder(file, symbolKey.classEnding(joined)));
    }
    return groups.filter((group) => group.length > 0);
  });
}

function nameOf(value: Value): string | undefined {
  if (value.kind === "parameter") return value.def.info.parameters?.[value.index]?.name;
  return value.kind === "attribute" ? value.name : undefined;
}

/** The classes of other tests are their own doubles. */
function classesUnder(from: LinkerFile, key: string): Def[] {
  const terms = publishedTerms(from, key, MAX_FILES);
  if (terms.length === 0) return [];
  return terms
    .filter(([file]) => file === from || from.link.workspace.roleOf(file.path) === "source")
    .flatMap(([file, id]) => evaluate(file, id).filter(isClass))
    .map(({ def }) => def);
}

/** What a class has from a general base, as a model has `save`, any namesake from outside may have too. */
function isAbout(methods: Value[], words: string[]): boolean {
  const holders = methods.map((each) => (each.kind === "definition" ? each.holder?.def.info.name : undefined));
  return holders.some((holder) => holder?.toLowerCase().includes(words.at(-1) ?? ""));
}

function areOneMethod(members: Value[]): boolean {
  const roots = members.map((each) => (each.kind === "definition" && isFunction(each) ? rootOf(each.def) : undefined));
  return roots.every((root) => root !== undefined && root === roots[0]);
}
