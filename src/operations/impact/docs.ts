// Finds the docs that name what changed. A mention in prose is no edge, so this searches their text.
import { isRouteId, splitId } from "../../graph/ids.ts";
import { escapeRegExp } from "../../graph/regexp.ts";
import type { Context } from "../../indexer/query-context.ts";
import { priorOf, ResourceCorpus } from "../../ranking/resources.ts";
import { requiredTerms } from "../search/snippets.ts";
import type { TextReader } from "./compare.ts";

/** A review can follow up no more. */
const MAX_NAMES = 200;

/** The names that each doc holds, by its path. `ids` are those of definitions and routes, the most important first. */
export async function docsNaming(context: Context, ids: string[], textsOf: TextReader): Promise<Map<string, string[]>> {
  const corpus = new ResourceCorpus(context);
  const names = [...new Set(ids.flatMap(namesOf))].slice(0, MAX_NAMES);
  // A changelog names what was true once.
  const candidates = names.map((name) =>
    corpus
      .holding(requiredTerms(` ${name} `))
      .filter((each) => each.category === "docs" && !each.unsearched && priorOf(each) === 1),
  );
  const paths = [...new Set(candidates.flat().map(({ path }) => path))].sort();
  const textOf = await textsOf(paths);
  const texts = new Map(paths.map((path) => [path, textOf(path) ?? ""]));
  const found = new Map<string, string[]>();
  for (const [index, name] of names.entries()) {
    const pattern = patternOf(name);
    for (const { path } of candidates[index] ?? []) {
      if ((texts.get(path) ?? "").search(pattern) >= 0) found.set(path, [...(found.get(path) ?? []), name]);
    }
  }
  return found;
}

/** A member whose name is a plain word could be that of any class, so it counts only with its class's. */
function namesOf(id: string): string[] {
  const parts = (splitId(id).localId ?? "").replace(/#\d+/g, "").split(".");
  if (isRouteId(id))
    return /\w/.test(id.slice(id.indexOf(" "))) ? [id.slice(id.indexOf(" ") + 1).replace(/#\d+$/, "")] : [];
  const name = parts.at(-1) ?? "";
  if (name.length < 3) return [];
  return parts.length > 1 && (isPlainWord(name) || name.startsWith("_")) ? [parts.slice(-2).join(".")] : [name];
}

const isPlainWord = (name: string): boolean => /^\p{L}\p{Ll}*$/u.test(name);

/** A plain word counts only where it is written as code. */
function patternOf(name: string): RegExp {
  const escaped = escapeRegExp(name);
  return new RegExp(isPlainWord(name) ? `\`(?:[~\\w.]*\\.)?${name}\`|\\b${name}\\(` : `(?<!\\w)${escaped}(?![\\w/])`);
}
