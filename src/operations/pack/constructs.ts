// Sorts the places between tokens into kinds of construct, each of which has its own formatting habit.
// Part of the pack format: a change here would restore old packs wrongly.
import { DEDENT, INDENT, MARK, SPACED } from "../../syntax/tokens/buffer.ts";
import type { Stream } from "./stream.ts";

const WORDS = `if else elif elsif for while return in not and or def class function func fn fun import from use using
  package export const let var case default when switch match catch try do end public private protected static async
  await yield new as is throw raise assert with impl pub struct type where module`;
const KEYWORDS = new Map(WORDS.split(/\s+/).map((word, index) => [word, 8 + index]));
const BRACKETS: Record<string, number> = { "(": 1, "[": 2, "{": 3, "${": 3, "#{": 3, "#[": 2 };

/** A number below 256. All names are one class and all strings two, so a habit reveals none of them. */
function classOf(token: string): number {
  const first = token.charCodeAt(0);
  const last = token.charCodeAt(token.length - 1);
  if (token === "") return 0;
  if (last === 34 || last === 39) return last === 34 ? 1 : 2;
  if (first >= 48 && first <= 57) return 3;
  if (first >= 97 && first <= 122) return KEYWORDS.get(token) ?? 4;
  if (token.length > 3 || first > 126 || first === 95 || (first >= 65 && first <= 90)) return 4;
  return token.length === 1 ? 128 + first : 64 + ((first * 7 + last * 3 + token.length) % 89);
}

/** Walks the tokens that have text in the source, and then one empty token for the end of the file. */
export class Walk {
  /** The token's index in the stream. */
  index = -1;
  token = "";
  /** The kind of construct at the gap before the token. It is odd if the tokens need a space between them. */
  construct = 0;
  private readonly stream: Stream;
  /** For each open bracket: its kind, plus 4 if a line ended right after it. */
  private readonly open: number[] = [];
  private opened = 0;
  private current = 0;
  private previous = 0;

  constructor(stream: Stream) {
    this.stream = stream;
  }

  /** `indent` is that of the line of the last token, and `broke` says whether that token began its line. */
  next(indent: string, broke: boolean): boolean {
    const { texts, joints } = this.stream;
    if (this.index >= texts.length) return false;
    const { open } = this;
    if (broke && this.opened) open[open.length - 1] = this.opened + 4;
    const last = this.token;
    if (last === ")" || last === "]" || last === "}") open.pop();
    this.opened = last.length <= 2 ? (BRACKETS[last] ?? 0) : 0;
    if (this.opened) open.push(this.opened);
    let marks = 0;
    for (this.index++; joints[this.index] === MARK; this.index++) {
      const mark = texts[this.index];
      if (mark === DEDENT) marks += marks < 24 ? 8 : 0;
      else marks |= mark === INDENT ? 4 : mark === ";" ? 2 : 1;
    }
    this.token = texts[this.index] ?? "";
    const followsOperand = this.previous < 5 || this.previous === 128 + 41 || this.previous === 128 + 93;
    this.previous = this.current;
    this.current = classOf(this.token);
    const flags = (marks > 0 && indent === "" ? 4 : 0) + (followsOperand && this.previous > 63 ? 2 : 0);
    const place = ((this.previous * 256 + this.current) * 32 + marks) * 8 + (open.at(-1) ?? 0);
    this.construct = place * 8 + flags + Number(joints[this.index] === SPACED);
    return true;
  }
}
