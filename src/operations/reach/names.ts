import { ensure, groupBy } from "../../graph/collections.ts";
import { evaluate } from "../../link/evaluate.ts";
import { nameOfTerm, USE } from "../../syntax/facts.ts";
import type { Code, CodeFile, Definition } from "./code.ts";
import { exportsOf } from "./exports.ts";
import type { Steps } from "./steps.ts";

/** Definitions by name. One inside a function cannot be named from outside it. */
export function byName(code: Code): Map<string, Definition[]> {
  const isLocal = ({ kind, owner }: Definition): boolean =>
    kind === "function" && (owner?.kind === "function" || owner?.kind === "method");
  return groupBy(
    [...code.definitions.values()].filter((each) => !isLocal(each)),
    (each) => each.entry.name,
  );
}

/** Whether code in a file could use a definition by its name. Production code never uses test code. */
export function inSight(file: CodeFile, target: Definition): boolean {
  return target.file.family === file.family && (!target.test || file.role !== "source" || target.file === file);
}

/** Adds the steps that rest on a name in code: unresolved uses, duck typing, and modules that are used as values. */
export function addNamed(code: Code, named: Map<string, Definition[]>, steps: Steps): void {
  for (const file of code.files.values()) {
    const reads = memberReads(code, file, steps);
    const isSeen = (target: Definition): boolean => inSight(file, target);
    const isSeenMethod = (target: Definition): boolean => target.kind === "method" && isSeen(target);
    for (const { id } of [file, ...file.definitions]) {
      const seen = new Set<string>();
      const mayUse = (name: string, line: number | undefined, kind: string, onlyMethods: boolean): void => {
        if (seen.has(name)) return;
        seen.add(name);
        steps.possibleAmong(id, named.get(name), onlyMethods ? isSeenMethod : isSeen, kind, line);
      };
      for (const { name, line } of code.unresolved.get(id) ?? []) mayUse(name, line, "has an unresolved use of", false);
      const linked = new Set<string>();
      for (const { to, basis, sites } of code.edges.get(id) ?? []) {
        const target = code.definitions.get(to);
        if (!target) continue;
        linked.add(target.entry.name);
        // Call sites show some of the types that a value can have, and any class can fit a structural type.
        const isOpen = basis === "flow" || target.file.roots.structural?.test(target.owner?.entry.signature ?? "");
        if (isOpen && target.owner) mayUse(target.entry.name, sites?.[0], "may dispatch to", true);
      }
      for (const [name, line] of reads.get(id) ?? []) if (!linked.has(name)) mayUse(name, line, "may read", true);
    }
  }
}

/**
 * The members that each node of a file reads, with a line for each: a mixin may read a property that only its heirs
 * have. A module that is handed on whole gives access to all that it exports.
 */
function memberReads(code: Code, file: CodeFile, steps: Steps): Map<string, Map<string, number>> {
  const reads = new Map<string, Map<string, number>>();
  const unit = code.unit(file);
  const { terms, references, scopes } = unit.facts;
  let lines: string[] | undefined;
  for (const [kind, from, term, line] of references) {
    const name = kind === USE ? nameOfTerm(terms, term) : undefined;
    if (name === undefined) continue;
    const id = file.definitions[from]?.id ?? file.id;
    if (terms[term]?.[0] === "member") ensure(reads, id, () => new Map()).set(name, line);
    if (terms[term]?.[0] !== "name" || !file.roots.isExported || !Object.hasOwn(scopes[0]?.bindings ?? {}, name))
      continue;
    unit.link.steps = 0;
    for (const value of evaluate(unit, term)) {
      const module =
        value.kind === "scope" && value.index === value.unit.facts.exports && code.files.get(value.unit.path);
      if (!module || module === file) continue;
      lines ??= file.text.split("\n");
      const after = (lines[line - 1] ?? "").split(name).slice(1);
      if (!after.some((rest) => /^\s*([,)\]}[;]|$)/.test(rest))) continue;
      for (const target of exportsOf(code, module)) steps.implied(id, target.id, "hands on the module of");
    }
  }
  return reads;
}
