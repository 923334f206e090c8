// Matches the files, folders and globs that users give to any command against the graph's paths.
import { isAbsolute } from "node:path";
import picomatch from "picomatch";
import { RpgraphError } from "../graph/errors.ts";
import { graphPath, pathWithin } from "./paths.ts";
import { settingRules } from "./patterns.ts";

export type PathMatcher = (path: string) => boolean;

const MAX_PATTERN = 1000;
/** Matching time grows steeply with the number of stars. */
const MAX_STARS = 6;

export function isGlob(typed: string): boolean {
  return /[*?{[]/.test(typed);
}

/** The pattern as the graph spells paths, and "" for the root. As in `.gitignore`, `/src` starts at the root. */
function normalize(root: string, typed: string): string {
  const inside = isAbsolute(typed) && pathWithin(root, typed) === undefined ? `.${typed}` : typed;
  return graphPath(root, inside).replace(/^\.(\/|$)|\/+$/g, "");
}

/** Matches one file or folder from the root. A real name can hold glob characters, as `app/(shop)/[id]` does. */
export function literalMatcher(root: string, typed: string): PathMatcher {
  const name = normalize(root, typed);
  return (path) => name === "" || path === name || path.startsWith(`${name}/`);
}

/**
 * Matches a file, a folder or a glob, and all that lies below it. It may start in any folder, so `cart` and
 * `cart/*.py` both match `shop/cart/items.py`. It starts at the root if it begins with `./` or `/`, or if it has a
 * slash and is the real path of something among `paths`.
 */
export function pathMatcher(root: string, typed: string, paths: readonly string[]): PathMatcher {
  if (typed.length > MAX_PATTERN || (typed.match(/\*+/g)?.length ?? 0) > MAX_STARS) {
    throw new RpgraphError("usage", `A path pattern has at most ${MAX_PATTERN} characters and ${MAX_STARS} wildcards.`);
  }
  const pattern = normalize(root, typed);
  const isNamed = literalMatcher(root, typed);
  if (pattern === "" || (/[/\\]/.test(typed) && paths.some(isNamed))) return isNamed;
  if (/^![^(]/.test(typed) && !paths.some(isNamed)) {
    const isLeftOut = pathMatcher(root, typed.replace(/^!+/, ""), paths);
    return (path) => !isLeftOut(path);
  }
  const fromRoot = isAbsolute(typed) || /^\.[/\\]/.test(typed);
  // Parentheses may be a choice, as in `*.@(ts|js)`, or part of a folder's name.
  const spellings = new Set([pattern, pattern.replace(/[()]/g, "\\$&")]);
  const globs = [...spellings].map((glob) => (fromRoot ? glob : `**/${glob}`)).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return (path) => isNamed(path) || (!fromRoot && `/${path}/`.includes(`/${pattern}/`)) || matches(path);
}

/** Matches a list as `.gitignore` does. A line that matches none of `paths` in that way is read as `pathMatcher` reads it. */
export function listMatcher(root: string, patterns: string[], paths: readonly string[]): PathMatcher {
  const lines = patterns.flatMap((line) => {
    const negation = line.startsWith("!") ? "!" : "";
    const pattern = line.slice(negation.length);
    const alone = settingRules([pattern]);
    if (pattern.trim() === "" || paths.some((path) => alone.ignores(path))) return [line];
    const found = paths.filter(pathMatcher(root, pattern, paths));
    return [line, ...found.map((path) => `${negation}/${path.replace(/[*?[]/g, "[$&]")}`)];
  });
  const rules = settingRules(lines);
  return (path) => rules.ignores(path);
}
