// The steps that rest on a name in code: unresolved uses, duck typing, and modules that are used as values.

import { mayRun } from "../../link/untraced.ts";
import { type Definition, type IndexedCode, isVisible } from "./code.ts";
import { exportsOf } from "./exports.ts";
import type { NameIndex } from "./name-index.ts";
import type { Steps } from "./steps.ts";

export function addNamed(code: IndexedCode, names: NameIndex, steps: Steps): void {
  for (const file of code.files.values()) {
    const { isSeen, isSeenMethod } = names.sightOf(file);
    const idOf = (index: number): string => file.definitions[index]?.id ?? file.id;
    for (const { id } of [file, ...file.definitions]) {
      for (const { name, line } of code.unresolved.get(id) ?? []) {
        steps.possibleAmong(id, names.get(name), isSeen, "has an unresolved use of", line);
      }
      for (const { to, basis, sites } of code.edges.get(id) ?? []) {
        const target = code.definitions.get(to);
        // Call sites show some of the types that a value can have, and any class can fit a structural type.
        if (target?.owner && (basis === "flow" || target.owner.tags.includes("structural"))) {
          steps.possibleAmong(id, names.get(target.entry.name), isSeenMethod, "may dispatch to", sites?.[0]);
        }
      }
    }
    for (const call of file.untraced) {
      const mayBeRun = (target: Definition): boolean =>
        isSeenMethod(target) &&
        mayRun(call, {
          className: target.owner?.entry.name,
          isVisible: isVisible(target),
          isClassUsed: () => code.usedBy(file).has(target.owner?.id ?? ""),
        });
      const kind = "calls, on an object of another type, the name of";
      steps.possibleAmong(code.idOf(call.source) ?? file.id, names.get(call.name), mayBeRun, kind, call.line);
    }
    for (const { from, name, line } of file.relations.reads) {
      steps.possibleAmong(idOf(from), names.get(name), isSeenMethod, "may read", line);
    }
    for (const { from, path } of file.roots.isExported ? file.relations.handedOn : []) {
      const module = code.files.get(path);
      for (const { id } of module ? exportsOf(code, module) : [])
        steps.implied(idOf(from), id, "hands on the module of");
    }
  }
}
