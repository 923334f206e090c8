// Reads a provider's reply to a batch of numbered units, and keeps only the lines that surely answer their unit.
import type { Reply } from "../../models/chat.ts";
import { linesByKey } from "./batch.ts";
import type { Stage } from "./work.ts";

/** A numbered line comes first, or after a code fence or a line that announces it. */
export const ANSWER_START = /^\s*(```\w*\s*|.{0,100}:\s*\n)?\W*(key\W*)?\d/i;
export const ONLY_REASONING = "the model's reasoning left no room for an answer";
const MISSING = { complete: "no answer", cut: "the reply was cut short", refused: "the model refused" };

/**
 * Whether the model counted by itself: from 0, from 2, or from 1 again where only some units were asked for.
 * Each line would then describe another unit than its key names.
 */
function isMisnumbered(answers: Map<string, string[]>, asked: string[], size: number): boolean {
  if (answers.has("0") || (answers.has(`${size + 1}`) && !answers.has("1"))) return true;
  const isUnasked = (key: string): boolean => Number(key) <= size && !asked.includes(key);
  return [...answers.keys()].some(isUnasked) && !asked.every((key) => answers.has(key));
}

/** The lines for each key, and why a key may have none. `asked` are the keys still open, of a batch of `size`. */
export function readReply(
  stage: Stage,
  reply: Reply,
  asked: string[],
  size: number,
): { answers: Map<string, string[]>; missing: string } {
  if (reply.onlyReasoning) return { answers: new Map(), missing: ONLY_REASONING };
  // A cut reply's last line may be half a phrase, and its list of areas half a list.
  const whole = stage.name === "areas" ? "" : reply.text.slice(0, reply.text.lastIndexOf("\n") + 1);
  const answers = linesByKey(reply.end === "cut" ? whole : reply.text, /\d+/);
  // All the areas answer one unit, however they are numbered.
  if (stage.name === "areas" || !isMisnumbered(answers, asked, size)) return { answers, missing: MISSING[reply.end] };
  return { answers: new Map(), missing: 'the lines were misnumbered: start each with the key after "==="' };
}
