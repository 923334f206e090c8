import { ensure } from "../../graph/collections.ts";
import { evaluate, open } from "../../link/evaluate.ts";
import type { Value } from "../../link/values.ts";
import { type Definition, type IndexedCode, isVisible } from "./code.ts";
import { inSight, type NameIndex } from "./name-index.ts";
import type { Steps } from "./steps.ts";

/**
 * The linker keeps no trace of a call on a library's object, or on a value of a type without a name. Such a call may
 * still run a method of the repository.
 */
export function addUntraced(code: IndexedCode, named: NameIndex, steps: Steps): void {
  for (const file of code.files.values()) {
    const linkerFile = code.linkerFile(file);
    const { terms, references } = linkerFile.facts;
    const mentioned = new Set(
      terms.flatMap(([op, name]) => ((op === "name" || op === "member") && named.get(`${name}`) ? [name] : [])),
    );
    const traced = new Map<string, Set<string>>();
    for (const { kind, from, term, line } of references) {
      const [op, name, receiver] = terms[terms[term]?.[2] ?? 0] ?? [];
      const among = kind === "call" && op === "member" ? named.get(`${name}`) : undefined;
      const id = file.definitions[from]?.id ?? file.id;
      if (!among || ensure(traced, id, () => tracedNames(code, id)).has(`${name}`)) continue;
      linkerFile.link.steps = 0;
      const values = open(evaluate(linkerFile, receiver));
      const types = values.flatMap((value) => (value.kind === "library" ? value.name.split(/\W/) : []));
      // Any class may fit a type without a name, such as `interface{ flush() }`.
      const fitsAny = values.some(isUnnamedType);
      for (const target of fitsAny || types.length > 0 ? among : []) {
        if (target.kind === "method" && inSight(file, target) && (fitsAny || mayServe(target, types, mentioned))) {
          steps.possible(id, target.id, "calls, on an object of another type, the name of", line);
        }
      }
    }
  }
}

/** The names that a node has an edge to or an unresolved use of. */
function tracedNames(code: IndexedCode, id: string): Set<string> {
  return new Set([...code.linkedNames(id), ...(code.unresolved.get(id) ?? []).map(({ name }) => name)]);
}

function isUnnamedType(value: Value): boolean {
  return value.kind === "scope" && value.index !== 0 && value.index !== value.file.facts.exports;
}

/** `types` are the library types that the receiver was taken for, and `mentioned` all that the calling file names. */
function mayServe(method: Definition, types: string[], mentioned: Set<string | number>): boolean {
  const { owner } = method;
  // It was added to a type from outside, as in `Date.prototype.x = ...`.
  if (!owner) return true;
  // Code seldom calls what is private to a library.
  if (!isVisible(method)) return true;
  // The library's type wraps its class, as a smart pointer does, or its class reopens that type or stands in for it.
  return mentioned.has(owner.entry.name) || types.includes(owner.entry.name);
}
