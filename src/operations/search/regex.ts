// A user's regular expression, matched line by line as grep does, and stopped if it runs away.
import { createContext, Script } from "node:vm";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { clip } from "../shared/format.ts";
import { linesOfMatches, type Pattern } from "./snippets.ts";

/** What one file may take, and all files together. A sound pattern takes under a millisecond for a file. */
const FILE_MS = 2_000;
const TOTAL_MS = 20_000;
/** Only a script's timeout can interrupt a match that backtracks without end. */
const TIMED = new Script("work()");

function compile(source: string): RegExp {
  // The capital of an escape such as \S or \W asks for no particular case.
  const plain = source.replace(/\\[pP]\{[^}]*\}|\\./g, "");
  try {
    return new RegExp(source, `${plain === plain.toLowerCase() ? "i" : ""}${/\\[pP]\{/.test(source) ? "u" : ""}`);
  } catch (error) {
    const next = "The syntax is JavaScript's. Escape a bracket with \\, or search for literal text.";
    throw new RpgraphError("usage", `${clip(messageOf(error), 300)}. ${next}`);
  }
}

function firstMatches(text: string, expression: RegExp): { index: number; 0: string }[] {
  const matches: { index: number; 0: string }[] = [];
  let start = 0;
  for (const line of text.split("\n")) {
    const match = start < text.length && expression.exec(line.endsWith("\r") ? line.slice(0, -1) : line);
    if (match) matches.push({ index: start + match.index, 0: match[0] });
    start += line.length + 1;
  }
  return matches;
}

export function regexPattern(source: string): Pattern {
  const expression = compile(source);
  const sandbox = createContext({});
  let spent = 0;
  const tooSlow = (): RpgraphError =>
    new RpgraphError(
      "usage",
      `The pattern ${clip(source, 100)} takes too long to match. Avoid a repeat inside a repeat, as in (a+)+, and several .* in a row, or narrow the path.`,
    );
  return {
    required: [],
    linesIn: (text) => {
      if (spent > TOTAL_MS) throw tooSlow();
      sandbox.work = (): unknown => {
        const started = performance.now();
        const matches = firstMatches(text, expression);
        spent += performance.now() - started;
        return matches;
      };
      try {
        return linesOfMatches(text, TIMED.runInContext(sandbox, { timeout: FILE_MS }));
      } catch (error) {
        throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow() : error;
      }
    },
  };
}
