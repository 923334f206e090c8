// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the format uses control characters as separators
import type { TokenBuffer } from "../../syntax/tokens/buffer.ts";

/** A file's canonical tokens, each with its joint. */
export interface Stream {
  texts: string[];
  joints: number[];
}

/** As text, each token follows the control character for its joint. */
const FIRST_JOINT = 0x1c;

/** What streams and layouts use as separators, and what UTF-8 cannot hold. A file that has any is not split. */
export const RESERVED = /[\0-\x03\x1c-\x1f\p{Cs}]/u;

export function streamOf(tokens: TokenBuffer): Stream {
  const text = tokens.toString();
  const joints = Array.from(tokens.joints.subarray(0, tokens.count));
  return { texts: joints.map((_, index) => text.slice(tokens.heads[index], tokens.tails[index])), joints };
}

export function formatStream({ texts, joints }: Stream): string {
  return texts.map((text, index) => String.fromCharCode(FIRST_JOINT + (joints[index] ?? 0)) + text).join("");
}

export function parseStream(text: string): Stream {
  const texts = text.split(/[\x1c-\x1f]/).slice(1);
  let at = 0;
  const joints = texts.map((token) => {
    const joint = text.charCodeAt(at) - FIRST_JOINT;
    at += token.length + 1;
    return joint;
  });
  return { texts, joints };
}
