import { RpgraphError } from "../../graph/errors.ts";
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

export function readAnswers(submission: unknown): Answer[] {
  let value = submission;
  if (typeof submission === "string") {
    const text = submission.trim().replace(/^```\w*\s*|```$/g, "");
    if (!/^[{[]/.test(text)) {
      const answers = [...linesByKey(text, /[a-z0-9]{8}/)].map(([revision, lines]) => ({ revision, lines }));
      if (answers.length === 0) throw malformed("No line of the submission starts with a revision.");
      return answers;
    }
    value = parseJson(text);
    if (value === undefined) throw malformed("The submission is not valid JSON.");
  }
  const units = Array.isArray(value) ? value : asObject(value).units;
  if (!Array.isArray(units)) throw malformed('The submission has no "units" list.');
  return units
    .map(asObject)
    .map((unit) => ({ id: asText(unit.id) || undefined, revision: asText(unit.revision), lines: linesOf(unit) }));
}
