// Writes lists of names in little room.
import { groupBy } from "../../graph/collections.ts";

const MIN_ALIKE = 4;
const MAX_ALIKE = 8;
const LAST_WORD = /(?<=[\p{L}\p{N}])([._-]\p{Ll}{3,}|(?<!\p{Lu})\p{Lu}\p{Ll}{3,})(\.\w+)?$/u;

/** Names that end in the same word share it, as in `{home, login, signup, tags}_controller`. */
export function shareEndings(names: string[]): string[] {
  const endingOf = (name: string): string => (/[\s,{}]/.test(name) ? "" : (LAST_WORD.exec(name)?.[0] ?? ""));
  const alike = groupBy(names, endingOf);
  return names.flatMap((name) => {
    const end = endingOf(name);
    const all = alike.get(end) ?? [];
    if (!/^(?!\.\w+$)./.test(end) || all.length < MIN_ALIKE) return name;
    // A long run is cut, so that it can be wrapped.
    const index = all.indexOf(name);
    const starts = all.slice(index, index + MAX_ALIKE).map((each) => each.slice(0, -end.length));
    return index % MAX_ALIKE > 0 ? [] : starts.length > 1 ? `{${starts.join(", ")}}${end}` : name;
  });
}

/** Rows of items: the first of about `first` characters, and the others of `room`. */
export function wrap(items: string[], first: number, room: number): string[] {
  const rows = [""];
  for (const item of items) {
    const row = rows.at(-1) ?? "";
    const isFull = row !== "" && row.length + item.length > (rows.length > 1 ? room : first) && !item.startsWith("+");
    if (isFull) rows.push(item);
    else rows[rows.length - 1] = row ? `${row}, ${item}` : item;
  }
  return rows;
}

/** As many of the first items as fit in one row, and at least one, and then how many more there are. */
export function fitList(items: string[], room: number): string {
  let length = 0;
  const end = items.findIndex((item, index) => {
    length += item.length + 2;
    return index > 0 && length > room;
  });
  return (end < 0 ? items : [...items.slice(0, end), `+${items.length - end}`]).join(", ");
}
