// The terms by which a template finds what code passes to it; see `syntax/templates/views.ts`.
import type { TermId } from "../syntax/facts.ts";
import { evaluate, open } from "./evaluate.ts";
import type { LinkerFile } from "./file.ts";
import { NOTHING, type Value } from "./values.ts";

/** The class that a value is, is an instance of, or is a collection of. */
function classesOf(value: Value): unknown[] {
  if (value.kind === "instance" || value.kind === "definition") return [value.def];
  return value.kind === "library" ? (value.args ?? []).flat().flatMap((each) => ("def" in each ? [each.def] : [])) : [];
}

export function firstKnown(file: LinkerFile, choices: TermId[]): Value[] {
  for (const choice of choices) {
    const values = open(evaluate(file, choice));
    if (values.some((value) => classesOf(value).length > 0)) return values;
  }
  return NOTHING;
}

/** Values that are all of one class. Of several, any could be the wrong one. */
export function agreed(values: Value[]): Value[] {
  return new Set(values.flatMap(classesOf)).size === 1 ? values : NOTHING;
}
