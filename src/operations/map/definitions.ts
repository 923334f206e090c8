// Weighs files, and picks the definitions that say most about each.
import { compare, groupBy } from "../../graph/collections.ts";
import { best, importance, total } from "../../hierarchy/profile.ts";
import type { Store } from "../../store/store.ts";
import type { MapNode } from "./map.ts";

const SHOWN = 5;
/** In a file that no other uses, such as a program, a definition is worth naming if it is this long. */
const LONG = 25;
/** A file that defines nothing, such as a template or a table of settings, counts for this much of one that does. */
export const PLAIN_FILE = 0.2;

/** A short helper that everything calls teaches less than a large type that a few files use. */
export function readingWorth(users: number, lines: number): number {
  return Math.sqrt(users) * Math.log(1 + lines) ** 2;
}

/** How much a file matters to a reader of the map. */
export function weightOf({ lines, users = 0, defines }: MapNode): number {
  return importance(lines?.[1] ?? 0, users) * (defines?.length === 0 ? PLAIN_FILE : 1);
}

type Row = ReturnType<Store["nodes"]["topLevel"]>[number];

/** A method that is written outside its type counts for the type, if that is in the same file. */
function mainAmong(rows: Row[]): string[] {
  const all = rows.map(([, localId, lines, users]) => ({
    names: localId.replace(/#\d+/g, "").split("."),
    lines,
    users,
  }));
  const types = new Set(all.flatMap(({ names }) => (names.length === 1 ? names : [])));
  const own = all.filter(({ names, users }) => users > 0 || types.has(names[0] ?? ""));
  const ranked = [...groupBy(own, ({ names }) => names.at(types.has(names[0] ?? "") ? 0 : -1) ?? "")]
    .map(([name, pieces]) => {
      const users = best(pieces, (piece) => piece.users)?.users ?? 0;
      const lines = total(pieces, (piece) => piece.lines);
      return { name, users, lines, worth: readingWorth(users || 1, lines) };
    })
    .sort((a, b) => b.worth - a.worth || compare(a.name, b.name));
  const used = ranked.filter(({ users }) => users > 0);
  const main = used.length > 0 ? used : ranked.filter(({ lines }, index) => lines >= LONG || index === 0);
  return main.slice(0, SHOWN).map(({ name }) => name);
}

/** By path. */
export function mainDefinitions(store: Store): Map<string, string[]> {
  const files = groupBy(store.nodes.topLevel(), ([path]) => path);
  return new Map([...files].map(([path, rows]) => [path, mainAmong(rows)]));
}
