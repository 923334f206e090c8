import { append, at } from "../graph/collections.ts";
import { roleOf } from "../languages/roles.ts";
import { type Facts, nameOfTerm, type ReferenceKind, SHARED, symbolKey, type TermId } from "../syntax/facts.ts";
import { hasInformative } from "../syntax/finish.ts";
import type { Rules } from "../syntax/rules.ts";
import type { TermList } from "../syntax/term-list.ts";
import { lookup } from "./lookups.ts";

export const familyKey = (rules: Rules, key: string): string =>
  key.startsWith(SHARED) ? key : `${rules.family} ${key}`;

/** What a file adds to the symbol table. */
export function symbolsOf(path: string, facts: Facts, rules: Rules): Map<string, TermId[]> {
  const symbols = new Map<string, TermId[]>();
  for (const [name, term] of facts.symbols) {
    symbols.set(familyKey(rules, name.startsWith("<") ? name : (rules.qualify?.(name, path) ?? name)), [term]);
  }
  if (!rules.infersParameters) return symbols;
  const isProduction = roleOf(path) === "source";
  const seen = new Set<TermId>();
  for (const { kind, term: id } of facts.references) {
    const key = kind === "use" || seen.has(id) ? undefined : flowKey(kind, facts.terms, id, isProduction);
    if (!key) continue;
    seen.add(id);
    append(symbols, familyKey(rules, key), id);
  }
  return symbols;
}

/**
 * The symbol under which untyped code elsewhere can learn from a reference. What tests pass is often a double, so
 * they publish only what they assign to objects of unknown classes, as fixtures do, and only other tests see that.
 */
function flowKey(kind: ReferenceKind, terms: TermList, id: TermId, isProduction: boolean): string | undefined {
  if (kind === "assign" && (isProduction || terms.op(terms.operand(id)) === "parameter"))
    return symbolKey.assigned(terms.name(id));
  if (!isProduction) return undefined;
  const base = kind === "inherit" ? nameOfTerm(terms, terms.operand(id, 1)) : undefined;
  if (base) return symbolKey.subclasses(base);
  const called = kind === "call" && hasInformative(terms, id, 1) ? nameOfTerm(terms, id) : undefined;
  return called && symbolKey.calls(called);
}

export interface Version {
  facts: Facts;
  rules: Rules;
}

export function symbolKeys(path: string, version: Version | undefined): string[] {
  return version ? [...symbolsOf(path, version.facts, version.rules).keys()] : [];
}

/** The lookups into a file whose answers differ between two versions of it. */
export function changedByEdit(path: string, before: Version | undefined, after: Version | undefined): number[] {
  const shapes = new Map<string, number>();
  const old = before ? answers(path, before, shapes) : new Map<number, string>();
  const fresh = after ? answers(path, after, shapes) : new Map<number, string>();
  return [...new Set([...old.keys(), ...fresh.keys()])].filter((key) => old.get(key) !== fresh.get(key));
}

/** Every answer that a file can give, free of line numbers and indexes. Equal terms get one number in `shapes`. */
function answers(path: string, { facts, rules }: Version, shapes: Map<string, number>): Map<number, string> {
  const { definitions, scopes, terms } = facts;
  const numbers: number[] = [];
  const shape = (id: TermId | undefined): number => numbers[id ?? 0] ?? 0;
  for (let id = 0; id < terms.length; id++) {
    const op = terms.op(id);
    const data = terms.data(id);
    const named = op === "def" ? definitions[Number(data)]?.localId : op === "scope" ? scopes[Number(data)]?.key : data;
    let text: string = op;
    for (let i = 0; i < terms.operandCount(id); i++) text += ` ${shape(terms.operand(id, i))}`;
    const key = `${text}:${named}`;
    if (!shapes.has(key)) shapes.set(key, shapes.size);
    numbers.push(shapes.get(key) as number);
  }

  const found = new Map<number, string>();
  const answer = (key: number, value: unknown): unknown =>
    found.set(key, (found.get(key) ?? "") + JSON.stringify(value));
  const seed = lookup.facts(path);
  answer(seed, [rules.family, at(scopes, facts.exports).key]);
  for (const { key, parent, opens, bindings } of scopes) {
    answer(lookup.scope(seed, key), [scopes[parent]?.key, opens.map(shape)]);
    answer(lookup.names(seed, key), [...bindings.keys()]);
    for (const [name, term] of bindings) answer(lookup.binding(seed, key, name), shape(term));
  }
  for (const each of definitions) {
    answer(lookup.value(seed, each.localId), shape(each.value));
    answer(lookup.definition(seed, each.localId), {
      ...each,
      parent: definitions[each.parent]?.localId,
      members: scopes[each.members ?? -1]?.key,
      bases: each.bases?.map(shape),
      parameters: each.parameters?.map((one) => ({ ...one, type: shape(one.type), initial: shape(one.initial) })),
      value: undefined,
      owner: shape(each.owner),
      implements: shape(each.implements),
      texts: Object.entries(each.texts ?? {}).map(([key, text]) => [key, shape(text)]),
    });
  }
  for (const [key, published] of symbolsOf(path, facts, rules)) {
    answer(lookup.symbol(key), true);
    answer(lookup.published(seed, key), published.map(shape));
  }
  return found;
}
