// Reads what an agent submits, as lines or as JSON, into one form.
import { RpgraphError } from "../../graph/errors.ts";
import { withoutReasoning } from "../../models/chat.ts";
import { asList, asObject, asText, parseJson } from "../../models/json.ts";
import { linesByKey } from "./batch.ts";

export interface Answer {
  id?: string;
  revision: string;
  lines: string[];
}

function linesOf({ features, drifted, areas, place }: Record<string, unknown>): string[] {
  const phrases = (value: unknown): string[] => [value].flat().map(asText);
  if (typeof drifted === "boolean") return [drifted ? "drifted" : "same"];
  if (typeof place === "string") return [place];
  if (areas === undefined) return phrases(features);
  return asList(areas)
    .map(asObject)
    .map((area) => `${asText(area.name).replaceAll(":", " ")}: ${phrases(area.features).join("; ")}`);
}

function malformed(problem: string): RpgraphError {
  const forms = 'lines such as "REVISION verb object; verb object", or {"units": [{"id", "revision", "features"}]}';
  return new RpgraphError("usage", `${problem} Nothing was saved. Submit ${forms}.`);
}

const JSON_START = /^[ \t]*\{\s*"|\{\s*"units"|\[\s*\{\s*"/m;
/** A closing bracket in the words after the JSON can hide its end. */
const ENDS_TRIED = 10;

/** The JSON that starts at `start`, whatever words or fences follow it. */
function jsonFrom(text: string, start: number): unknown {
  const closing = text.slice(start).trimStart().startsWith("[") ? "]" : "}";
  let end = text.length;
  for (let tried = 0; tried < ENDS_TRIED && end > start; tried++) {
    end = text.lastIndexOf(closing, end - 1);
    const value = parseJson(text.slice(start, end + 1));
    if (value !== undefined) return value;
  }
  throw malformed("The submission is not valid JSON.");
}

function keyedAnswers(text: string): Answer[] {
  // A revision has no capitals, and a sentence that opens with a word of eight letters has one.
  const answers = [...linesByKey(text, /[a-z0-9]{8}/)].filter(([key]) => !/^[A-Z][a-z]+$/.test(key));
  if (answers.length === 0) throw malformed("No line of the submission starts with a revision.");
  return answers.map(([revision, lines]) => ({ revision, lines }));
}

export function readAnswers(submission: unknown): Answer[] {
  let value = submission;
  if (typeof submission === "string") {
    const text = withoutReasoning(submission).trim();
    const start = /^(\{|\[\s*\])/.test(text) ? 0 : text.search(JSON_START);
    if (start < 0) return keyedAnswers(text.replace(/^```\w*\s*|```$/g, ""));
    value = jsonFrom(text, start);
  }
  const units = Array.isArray(value) ? value : asObject(value).units;
  if (!Array.isArray(units)) throw malformed('The submission has no "units" list.');
  return units
    .map(asObject)
    .map((unit) => ({ id: asText(unit.id) || undefined, revision: asText(unit.revision), lines: linesOf(unit) }));
}
