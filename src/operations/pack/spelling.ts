// How a token is written in the source, as a change to its canonical spelling. It holds nothing of the token's content.

const SINGLE_QUOTES = "'";
const FILLER = /[\s"'\\]/;
const PREFIX = /^[bfrtu]{0,2}(?=["'])/i;

function singleQuoted(token: string): string {
  return `${token.slice(0, -1).replace('"', "'")}'`;
}

/** "" for no change, or else edits: characters to keep, characters to drop, and text to add. Undefined if content differs. */
export function spellingOf(token: string, written: string): string | undefined {
  if (written === token) return "";
  if (written === singleQuoted(token)) return SINGLE_QUOTES;
  const prefix = PREFIX.exec(written)?.[0] ?? "";
  let from = prefix ? (PREFIX.exec(token)?.[0].length ?? 0) : 0;
  let to = prefix.length;
  const edits: [number, number, string][] = [];
  let edit: [number, number, string] = [0, from, prefix];
  while (from < token.length || to < written.length) {
    if (token[from] === written[to]) {
      if (edit[1] > 0 || edit[2] !== "") {
        edits.push(edit);
        edit = [0, 0, ""];
      }
      edit[0]++;
      from++;
      to++;
    } else if (FILLER.test(written[to] ?? "")) edit[2] += written[to++];
    else if (to === written.length || FILLER.test(token[from] ?? "")) {
      edit[1]++;
      from++;
    } else return undefined;
  }
  if (edit[1] > 0 || edit[2] !== "") edits.push(edit);
  return edits.flat().join("\0");
}

export function respell(token: string, spelling: string): string {
  if (spelling === SINGLE_QUOTES) return singleQuoted(token);
  const parts = spelling.split("\0");
  let text = "";
  let at = 0;
  for (let index = 0; index + 2 < parts.length; index += 3) {
    const kept = at + (Number(parts[index]) >>> 0);
    text += token.slice(at, kept) + parts[index + 2];
    at = kept + (Number(parts[index + 1]) >>> 0);
  }
  return text + token.slice(at);
}
