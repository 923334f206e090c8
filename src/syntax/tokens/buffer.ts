// The canonical text of a file: its tokens, with a space only where two would otherwise run together.

/** How a token joins the one before it. A mark is structure that has no text of its own in the source. */
export const GLUED = 0;
export const SPACED = 1;
export const MARK = 2;
/** Glued, and no space may be added, as inside a template. */
export const TIGHT = 3;

export const BREAK = "\n";
export const INDENT = "\x0e";
export const DEDENT = "\x0f";

const WORD = 1;
const QUOTE = 2;
const OPERATORS =
  "++ -- ** // /* */ && || << == != <= >= += -= *= /= %= &= |= ^= -> => <- :: := ?? ?. .. .= &^ =~ !~ &.";
const FUSING = new Uint8Array(128 * 128);
for (const pair of OPERATORS.split(" ")) FUSING[pair.charCodeAt(0) * 128 + pair.charCodeAt(1)] = 1;

/** The classes of the ASCII characters, in a language whose names may also hold the `extra` ones. */
export function characterClasses(extra: string): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => {
    const character = String.fromCharCode(code);
    return /[\w$]/.test(character) || extra.includes(character) ? WORD : /["']/.test(character) ? QUOTE : 0;
  });
}

function grown<T extends Uint8Array | Uint16Array | Uint32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length * 2);
  larger.set(array);
  return larger;
}

/** Tokens in flat arrays, so that none costs an object or a string. */
export class TokenBuffer {
  count = 0;
  length = 0;
  text = new Uint16Array(1 << 16);
  joints = new Uint8Array(1 << 14);
  /** Where each token begins and ends in `text`. */
  heads = new Uint32Array(1 << 14);
  tails = new Uint32Array(1 << 14);
  /** Where each token begins and ends in the source. */
  starts = new Uint32Array(1 << 14);
  ends = new Uint32Array(1 << 14);
  private classes = characterClasses("");

  reset(classes: Uint8Array): void {
    this.count = 0;
    this.length = 0;
    this.classes = classes;
  }

  /** Whether a token that begins with `next`, at `start` in the source, would run into the last one. */
  fuses(next: number, start: number): boolean {
    const index = this.count - 1;
    if (index < 0 || this.joints[index] === MARK) return false;
    const last = this.text[this.length - 1] as number;
    const left = last < 128 ? this.classes[last] : WORD;
    const right = next < 128 ? this.classes[next] : WORD;
    // Words that touch in the source are one word, however a grammar cuts it.
    if (left && right) return left !== WORD || right !== WORD || this.ends[index] !== start;
    if (!left && !right) return FUSING[last * 128 + next] === 1;
    const first = this.text[this.heads[index] as number] as number;
    return next === 46 && first >= 48 && first <= 57;
  }

  /** Adds `from[head..tail]` as the token that stands for `start..end` of the source. CRLF becomes LF. */
  add(joint: number, from: string, head: number, tail: number, start: number, end: number): void {
    const index = this.count++;
    if (index === this.joints.length) this.grow();
    let { length } = this;
    if (length + tail - head >= this.text.length) this.text = grown(this.text, length + tail - head + 1);
    const { text } = this;
    if (joint === SPACED) text[length++] = 32;
    this.heads[index] = length;
    for (let at = head; at < tail; at++) {
      const code = from.charCodeAt(at);
      if (code !== 13 || from.charCodeAt(at + 1) !== 10) text[length++] = code;
    }
    this.joints[index] = joint;
    this.tails[index] = length;
    this.starts[index] = start;
    this.ends[index] = end;
    this.length = length;
  }

  /** The canonical text. */
  toString(): string {
    return Buffer.from(this.text.buffer, 0, this.length * 2).toString("utf16le");
  }

  private grow(): void {
    this.joints = grown(this.joints, this.count);
    this.heads = grown(this.heads, this.count);
    this.tails = grown(this.tails, this.count);
    this.starts = grown(this.starts, this.count);
    this.ends = grown(this.ends, this.count);
  }
}
