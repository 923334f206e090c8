// Tells from a file's content that it is not worth parsing.

const SAMPLE = 8000;
const LONG_LINE = 1000;
/** So much outside strings on one line is a tool's output, whether or not it has statements. */
const MAX_BARE = 100_000;

/** Why a file's content is not worth parsing, if it is not. */
export function skipReason(path: string, bytes: Uint8Array, text: string): string | undefined {
  if (isBinary(text) || isTransportStream(bytes)) return "binary";
  if (/[.-]min\.[cm]?js$/.test(path) || isMinified(text)) return "minified";
  return undefined;
}

/** Real source may hold a NUL or an escape code in a string, so it takes a share of control characters. */
export function isBinary(text: string): boolean {
  const length = Math.min(text.length, SAMPLE);
  let controls = 0;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code < 9 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  return controls > Math.max(2, length / 50);
}

/** Video shares the extension `.ts`, and may begin with padding that looks like text. Its packets have a fixed size. */
function isTransportStream(bytes: Uint8Array): boolean {
  return [0, 1, 2, 3, 4].every((packet) => bytes[packet * 188] === 0x47) && bytes.includes(0);
}

/** Most of the text is on long lines, and those lines are statements rather than a table or a string. */
function isMinified(text: string): boolean {
  let packed = 0;
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > LONG_LINE && isPackedCode(text, start, end)) packed += end - start;
    start = end + 1;
  }
  return packed > text.length / 2;
}

function isPackedCode(text: string, start: number, end: number): boolean {
  let marks = 0;
  let quoted = 0;
  let bare = 0;
  let quote = "";
  for (let index = start; index < end; index++) {
    const character = text[index];
    if (!quote) bare++;
    if (character === "\\") index++;
    // Lines that end in a lone CR are not one long line.
    else if (character === "\r" && index < end - 1) return false;
    else if (character === quote) quote = "";
    else if (!quote && (character === '"' || character === "'" || character === "`")) {
      quote = character;
      quoted = 0;
    } else if (character === ";" || (character === "{" && (text[index - 1] === ")" || text[index - 1] === ">"))) {
      if (quote) quoted++;
      else marks++;
    }
  }
  // A quote that never closes began no string: it was in a regular expression or a comment.
  if (quote === '"' || quote === "'") marks += quoted;
  return bare > MAX_BARE || (marks >= 10 && marks > (end - start) / 2000);
}
