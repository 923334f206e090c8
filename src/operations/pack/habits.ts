// Measures a file's formatting habits, such as its indent and quotes, for `notes format` and the ledger.
import { at } from "../../graph/collections.ts";
import { addTo, best } from "../../hierarchy/profile.ts";
import { MARK } from "../../syntax/tokens/buffer.ts";
import type { Located } from "./layout.ts";
import type { Stream } from "./stream.ts";

/** Each habit takes three bits, in this order. They hold 0 if a file does not show it, or else 1 + the choice's index. */
const CHOICES = {
  indent: ["tab", "2 spaces", "4 spaces", "1 space", "3 spaces", "8 spaces"],
  quotes: ["double", "single"],
  braceStyle: ["same line", "next line"],
  trailingCommas: [true, false],
  semicolons: [true, false],
  lineEnds: ["lf", "crlf", "cr"],
} as const;

type Habit = keyof typeof CHOICES;
const HABITS = Object.keys(CHOICES) as Habit[];

/** What is most usual. Null where the code does not show it. */
export type Habits = { [H in Habit]: (typeof CHOICES)[H][number] | null };

/** Counts choices, and packs the most frequent ones. */
class Tally {
  private readonly counts = HABITS.map(() => new Map<number, number>());

  see<H extends Habit>(habit: H, choice: Habits[H] | string, times = 1): void {
    const code = (CHOICES[habit] as readonly unknown[]).indexOf(choice) + 1;
    if (code > 0 && times > 0) addTo(at(this.counts, HABITS.indexOf(habit)), code, times);
  }

  get bits(): number {
    const codes = this.counts.map((counts) => best(counts, ([, times]) => times)?.[0] ?? 0);
    return codes.reduce((bits, code, index) => bits | (code << (3 * index)), 0);
  }
}

export function readHabits(bits: number): Habits {
  const entries = HABITS.map((habit, index) => [habit, CHOICES[habit][((bits >> (3 * index)) & 7) - 1] ?? null]);
  return Object.fromEntries(entries);
}

/** Each file has one vote. */
export function commonHabits(files: number[]): Habits {
  const tally = new Tally();
  for (const habits of files.map(readHabits)) for (const habit of HABITS) tally.see(habit, habits[habit]);
  return readHabits(tally.bits);
}

/** The width of an indent, or undefined if something else stands before the offset on its line. */
function indentAt(text: string, offset: number): number | undefined {
  let from = offset;
  while (text[from - 1] === " " || text[from - 1] === "\t") from--;
  return from === 0 || text[from - 1] === "\n" ? offset - from : undefined;
}

export function measureHabits(text: string, { texts, joints }: Stream, { starts, ends }: Located): number {
  const tally = new Tally();
  tally.see("lineEnds", "lf", text.match(/(?<!\r)\n/g)?.length ?? 0);
  tally.see("lineEnds", "crlf", text.match(/\r\n/g)?.length ?? 0);
  tally.see("lineEnds", "cr", text.match(/\r(?!\n)/g)?.length ?? 0);
  let lineIndent = 0;
  let previous = "";
  let end = 0;
  const blocks: boolean[] = [];
  for (const [index, token] of texts.entries()) {
    const start = at(starts, index);
    if (joints[index] === MARK) {
      if (token === ";") tally.see("semicolons", /^[ )]*;/.test(text.slice(end, end + 8)));
      continue;
    }
    const indent = indentAt(text, start);
    if (indent !== undefined) {
      const step = indent - lineIndent;
      const opens = /^[{:]$/.test(previous) || joints[index - 1] === MARK;
      if (step > 0 && opens)
        tally.see("indent", text[start - 1] === "\t" ? "tab" : `${step} space${step > 1 ? "s" : ""}`);
      lineIndent = indent;
    }
    const last = text[at(ends, index) - 1];
    // One letter in single quotes is a character in many languages, and a string with a quote in it has no choice.
    if (token.length > 4 && /^[a-z]{0,2}["'][^"']*["']$/.test(token))
      tally.see("quotes", last === "'" ? "single" : "double");
    if (token === "{") {
      const isBlock = /[\w)>]$/.test(previous) && /^[ \t]*\r?\n/.test(text.slice(start + 1, start + 9));
      if (isBlock) tally.see("braceStyle", indent === undefined ? "same line" : "next line");
      blocks.push(joints[index + 1] === MARK);
    }
    const endsBlock = token === "}" && (blocks.pop() || /^[;}]$/.test(previous));
    if (
      indent !== undefined &&
      /^[)\]}]$/.test(token) &&
      !endsBlock &&
      joints[index - 1] !== MARK &&
      !/^[([{]$/.test(previous)
    ) {
      tally.see("trailingCommas", previous === "," || text[end] === ",");
    }
    previous = token;
    end = at(ends, index);
  }
  return tally.bits;
}
