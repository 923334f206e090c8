import { hasCode } from "../../models/errors.ts";
import { literalMatcher, type PathMatcher, pathMatcher } from "../../workspace/path-matcher.ts";
import { chosenPaths } from "./scope.ts";
import type { Work } from "./work.ts";

/** A scope is read as for lifting, but it may also name files that are gone and still have answers. */
function matcherFor({ code, ledger }: Work, text: string): PathMatcher {
  const stored = ledger.paths();
  const isNamed = literalMatcher(code.root, text);
  if ([...stored, ...code.files.keys()].some(isNamed)) return isNamed;
  const gone = new Set(stored.filter((path) => !code.files.has(path)).filter(pathMatcher(code.root, text, [])));
  try {
    const present = chosenPaths(code, { scope: [text], all: true });
    return (path) => present.has(path) || gone.has(path);
  } catch (error) {
    if (gone.size === 0 || !hasCode(error, "unknown_id")) throw error;
    return (path) => gone.has(path);
  }
}

/** The files whose stored answers and places may be dropped. One that is only out of sight is never among them. */
export function prunable(work: Work, scope: string[] = []): PathMatcher {
  const matchers = scope.map((text) => matcherFor(work, text));
  return (path) => !work.code.isUnseen(path) && (scope.length === 0 || matchers.some((matches) => matches(path)));
}
