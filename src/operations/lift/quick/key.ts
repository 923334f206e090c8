import { asList, asObject } from "../../../models/json.ts";

/** Stands where the other stages have a revision. Patterns are checked against the files as they are, so it need not vary. */
export const QUICK_KEY = "quickmap";

/** Whether a submission answers `lift --quick`. */
export function isQuickAnswer(answer: unknown): boolean {
  if (typeof answer === "string")
    return new RegExp(String.raw`^\W*${QUICK_KEY}\b|"revision":\s*"${QUICK_KEY}"`, "m").test(answer);
  const units = Array.isArray(answer) ? answer : asList(asObject(answer).units);
  return units.some((unit) => asObject(unit).revision === QUICK_KEY);
}
