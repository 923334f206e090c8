// Fits a list of names in a line. Files that end alike share their ending, as in `{home,login,signup}_controller.rb`.
import { groupBy } from "../../graph/collections.ts";

const MAX_NAMES = 60;
const MIN_ALIKE = 3;
const LAST_WORD = /(?<=[\p{L}\p{N}])([._-]\p{Ll}+|(?<!\p{Lu})\p{Lu}\p{Ll}+)\.\w+$/u;
const EXTENSION = /(?<=[\p{L}\p{N}])\.\w+$/u;

function joined(names: string[]): string[] {
  const endings = new Map<string, string>();
  for (const ending of [LAST_WORD, EXTENSION]) {
    const free = names.filter((name) => !endings.has(name) && !/[\s,{}]/.test(name));
    for (const [end, alike] of groupBy(free, (name) => ending.exec(name)?.[0])) {
      if (end && alike.length >= MIN_ALIKE) for (const name of alike) endings.set(name, end);
    }
  }
  return [...groupBy(names, (name) => `${endings.has(name)} ${endings.get(name) ?? name}`).values()].map((alike) => {
    const [first = ""] = alike;
    const end = endings.get(first);
    return end ? `{${alike.map((name) => name.slice(0, -end.length)).join(",")}}${end}` : first;
  });
}

/** The greatest number up to `most` that passes, or 0. */
export function mostThat(passes: (count: number) => boolean, most: number): number {
  if (passes(most)) return most;
  let [low, high] = [0, most];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** As many of the first names as fit, and at least one, in rows of these lengths. The last row counts the rest. */
export function fitRows(names: string[], [room = 0, ...rooms]: number[]): string[] {
  if (names.length === 0) return [];
  const rest = (shown: number): string[] =>
    shown < names.length && rooms.length === 0 ? [`+${names.length - shown}`] : [];
  const text = (shown: number): string => [...joined(names.slice(0, shown)), ...rest(shown)].join(" · ");
  const shown = mostThat((count) => text(count).length <= room, Math.min(names.length, MAX_NAMES)) || 1;
  return [text(shown), ...(rooms.length > 0 ? fitRows(names.slice(shown), rooms) : [])];
}

export function fitList(names: string[], room: number): string {
  return fitRows(names, [room]).join("");
}
