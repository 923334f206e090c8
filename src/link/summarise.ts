import { groupBy } from "../graph/collections.ts";
import { open } from "./evaluate.ts";
import type { Def } from "./file.ts";
import { ancestorsOf } from "./inheritance.ts";
import { selfIn } from "./members.ts";
import { gather, isClass, type LibraryValue, NOTHING, type Value } from "./values.ts";

/** A place that gets more unrelated types than this is meant for anything. */
const MAX_TYPES = 3;
const MAX_NESTING = 2;

/** The few types that stand for all that flows into one place. Related classes give way to their common ancestor. */
export function summarise(sources: Value[][], depth = 0): Value[] {
  if (depth > MAX_NESTING) return NOTHING;
  const values = sources.flatMap((each) => open(each));
  const instances = values.flatMap((value) => (value.kind === "instance" ? [value.def] : []));
  const classes = values.filter(isClass).map((value) => value.def);
  const others = values.filter((value) => value.kind === "scope" || (value.kind === "definition" && !isClass(value)));
  const summary = [
    ...widen(instances).map((def): Value => {
      const exact = values.find((value) => value.kind === "instance" && value.def === def);
      return exact ?? { kind: "instance", def, args: [] };
    }),
    ...widen(classes).map((def): Value => ({ kind: "definition", def })),
    ...gather(others, (value) => [value]),
  ];
  if (summary.length > MAX_TYPES) return NOTHING;
  const libraries = values.filter((value): value is LibraryValue => value.kind === "library" && !!value.args);
  const alike = groupBy(libraries, ({ name, args }) => `${name} ${args?.length}`);
  return [...summary, ...[...alike.values()].slice(0, MAX_TYPES).flatMap((group) => merge(group, depth))];
}

/** One collection that holds what all of them hold. */
function merge(group: LibraryValue[], depth: number): Value[] {
  const argumentsAt = (i: number): Value[][] => group.map(({ args }) => args?.[i] ?? NOTHING);
  return group.slice(0, 1).map((first) => ({
    ...first,
    args: first.args?.map((_, i) => summarise(argumentsAt(i), depth + 1)),
  }));
}

function lineOf(def: Def): Def[] {
  return ancestorsOf(selfIn(def)).flatMap((each) => (each.kind === "instance" ? [each.def] : []));
}

/** Covers the classes with few ancestors: each time the nearest one that the most of them share. */
function widen(defs: Def[]): Def[] {
  const kept: Def[] = [];
  let lines = [...new Set(defs)].map(lineOf);
  while (lines.length > 0 && kept.length <= MAX_TYPES) {
    const counts = new Map<Def, number>();
    for (const def of lines.flat()) counts.set(def, (counts.get(def) ?? 0) + 1);
    const [best] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a));
    kept.push(best);
    lines = lines.filter((line) => !line.includes(best));
  }
  return kept;
}
