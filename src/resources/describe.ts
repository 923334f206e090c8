// What the index keeps of a resource's text: a phrase that says what it is, and whether its words are worth searching.
import type { Role } from "../graph/types.ts";
import { CELL_LINE_END, CELL_MARK } from "../workspace/notebooks.ts";
import { hasSecretValues } from "../workspace/secrets.ts";
import type { Category } from "./catalog.ts";

const MAX_PHRASE = 80;
const KEYS_NAMED = 5;
/** Beyond these sizes a file is data, whatever its format. People do write long docs and schemas. */
const MAX_SEARCHED = { written: 1_000_000, other: 200_000, fixture: 30_000 };
const MAX_MEAN_LINE = 1000;
const GENERATED = /^\W*.{0,80}(@generated|\bdo not (edit|modify)\b|\b(auto-?|automatically )generated\b)/im;

const TITLE = /^title: *["']?(.+?)["']?$|^(?:#{1,2}|=) +(.+)$|^(\w.*)\r?\n[=-]{3,}$/m;
const NOTEBOOK_TITLE = new RegExp(`${CELL_MARK}markdown[\\s${CELL_LINE_END}]+#+ ([^\\n${CELL_LINE_END}]+)`);

/** Why only a resource's path is searched, and not its words. */
export function unsearchedReason(text: string, category: Category, role: Role, lineCount: number): string | undefined {
  const written = category === "docs" || category === "schema" || category === "notebook";
  const limit = MAX_SEARCHED[role === "test" && category !== "template" ? "fixture" : written ? "written" : "other"];
  if (category === "data" || text.length > limit) return "bulk data";
  // Some tools save a notebook on one line.
  if (category === "notebook") return undefined;
  if (text.length > 5 * MAX_MEAN_LINE && text.length > lineCount * MAX_MEAN_LINE) return "generated";
  // A generated schema is still the only place that says what the tables or messages are.
  return category !== "schema" && GENERATED.test(text.slice(0, 400).split("\n", 4).join("\n"))
    ? "generated"
    : undefined;
}

function subjectOf(text: string, category: Category): string {
  const head = text.slice(0, 4000);
  if (category === "docs") return TITLE.exec(head)?.slice(1).find(Boolean) ?? "";
  if (category === "notebook") return NOTEBOOK_TITLE.exec(head)?.[1] ?? "";
  if (category !== "settings") return "";
  const keys = [...head.matchAll(/^(?:\[+([\w.-]+)\]|([A-Za-z_][\w.-]*) *[:=]|(?: {2}|\t)"([\w.-]+)":)/gm)];
  return [...new Set(keys.map((match) => match[1] ?? match[2] ?? match[3]))].slice(0, KEYS_NAMED).join(", ");
}

/** A resource's derived feature, such as `docs: Tuning` or `settings: services, volumes`. */
export function resourcePhrase(path: string, text: string, category: Category, unsearched?: string): string {
  if (unsearched) return `${unsearched}, searched by its path only`;
  const subject = subjectOf(text, category).replace(/\s+/g, " ").trim().slice(0, MAX_PHRASE);
  const what = hasSecretValues(path) ? "settings, values withheld" : category;
  return subject ? `${what}: ${subject}` : what;
}
