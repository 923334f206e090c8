import { clip, counted, DEFAULT_BUDGET, featuresText, fitting, located, number } from "../shared/format.ts";
import type { SearchMatch, SearchResult } from "./search.ts";

const SNIPPETS_SHOWN = 3;

function entry(node: SearchMatch): string {
  const { snippets = [], paths = [] } = node;
  const folders = paths.length > 0 ? ` (${clip(paths.join(", "), 80)})` : "";
  const lines = snippets.slice(0, SNIPPETS_SHOWN).map(({ line, text }) => `  ${line}: ${text}`);
  if (snippets.length > SNIPPETS_SHOWN) lines.push(`  and ${counted(snippets.length - SNIPPETS_SHOWN, "more line")}`);
  return [`${located(node)}${folders}  ${clip(featuresText(node), 160)}`, ...lines].join("\n");
}

export function searchText({ results, total }: SearchResult, budget: number = DEFAULT_BUDGET): string {
  if (total === 0) return "Nothing matches. Try other words, or a wider path or scope.";
  const shown = fitting(results.map(entry), budget - 25);
  if (shown.length === total) return shown.join("\n");
  const raise = shown.length < results.length ? "budget" : "limit";
  return `${shown.join("\n")}\n${number(shown.length)} of ${number(total)} shown. Raise the ${raise}, or narrow by path or scope.`;
}
