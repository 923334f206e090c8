// Patterns as `.gitignore` reads them, for ignore files and for the settings.
import ignore, { type Ignore } from "ignore";

const MAX_ALTERNATIVES = 1000;
/** Matching time grows with the depth of a path to this power. */
const MAX_GLOBSTARS = 4;

/** The ignore rules in force in one folder: its own after those of the folders above, so that the nearest wins. */
export class IgnoreRules {
  readonly #matcher: Ignore;
  readonly #ignorecase: boolean;

  private constructor(matcher: Ignore, ignorecase: boolean) {
    this.#matcher = matcher;
    this.#ignorecase = ignorecase;
  }

  static none(ignorecase: boolean = false): IgnoreRules {
    return new IgnoreRules(newMatcher(ignorecase), ignorecase);
  }

  /** Adds the text of an ignore file in `folder`, which is "" or ends with `/`. */
  with(folder: string, text: string | undefined): IgnoreRules {
    if (!text) return this;
    const patterns = text.split(/\r?\n/).flatMap((line) => fromTop(folder, line));
    return new IgnoreRules(newMatcher(this.#ignorecase).add(this.#matcher).add(patterns), this.#ignorecase);
  }

  /** The path of a folder ends with `/`. */
  ignores(path: string): boolean {
    return this.#matcher.ignores(path);
  }
}

function newMatcher(ignorecase: boolean): Ignore {
  return ignore({ ignorecase, allowRelativePaths: true });
}

/** A line of the ignore file in `folder`, as it would be written at the top. */
function fromTop(folder: string, line: string): string[] {
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  const body = pattern.trimEnd().replace(/\/$/, "");
  if (line.startsWith("#") || body === "") return [];
  if (body.split("/").filter((part) => /^\*{2,}$/.test(part)).length > MAX_GLOBSTARS) return [];
  if (folder === "") return [line];
  const literal = folder.replace(/[\\*?[]/g, "\\$&");
  return [`${negation}/${literal}${body.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`}`];
}

/** Patterns from the settings: those of `.gitignore`, and also `{a,b}`, a leading `./` and Windows separators. */
export function settingRules(patterns: string[]): IgnoreRules {
  return IgnoreRules.none().with("", patterns.flatMap(linesOf).join("\n"));
}

/** A pattern from the settings of `folder`, as it would be written at the top. */
export function patternBelow(folder: string, pattern: string): string[] {
  return linesOf(pattern).flatMap((line) => fromTop(folder, line));
}

function linesOf(pattern: string): string[] {
  const line = pattern.replace(/\\(?=[\w*.{])/g, "/").replace(/^(!?)\.(\/|$)/, "$1/");
  return line === "/" ? ["*"] : expandBraces(line);
}

function expandBraces(pattern: string): string[] {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = expanded.length < MAX_ALTERNATIVES && /\{([^{},]*,[^{}]*)\}/.exec(next);
    if (!group) expanded.push(next);
    else for (const choice of group[1]?.split(",") ?? []) pending.push(next.replace(group[0], () => choice));
  }
  return expanded;
}
