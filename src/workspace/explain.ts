// Checks settings against their schema, and words each fault for the person who wrote them.
import { type $ZodIssue, type $ZodType, type $ZodTypes, type output, safeParse } from "zod/v4/core";
import { RpgraphError } from "../graph/errors.ts";
import { nearest } from "../graph/nearest.ts";

const MAX_PROBLEMS = 5;
const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a table",
  record: "a table",
  string: "text in quotes",
};

/**
 * `value` as a zod schema reads it, or an error that names each wrong key, with a suggestion for a mistyped one.
 * `origin` names the file, and `prefix` the table that `value` is, such as `["reach"]`. Use strict objects.
 */
export function validate<S extends $ZodType>(
  schema: S,
  value: unknown,
  origin: string,
  prefix: string[] = [],
): output<S> {
  const result = safeParse(schema, value, { reportInput: true });
  if (result.success) return result.data;
  // A mistyped key is often the cause of a missing one, so it comes first.
  const problems = result.error.issues
    .toSorted((a, b) => Number(b.code === "unrecognized_keys") - Number(a.code === "unrecognized_keys"))
    .flatMap((issue) => explain(issue, schema, prefix));
  const more = problems.length > MAX_PROBLEMS ? ` There are ${problems.length - MAX_PROBLEMS} more problems.` : "";
  throw new RpgraphError("bad_settings", `${origin}: ${problems.slice(0, MAX_PROBLEMS).join(" ")}${more}`);
}

function explain(issue: $ZodIssue, schema: $ZodType, prefix: string[]): string[] {
  const path = [...prefix, ...issue.path];
  if (issue.code !== "unrecognized_keys") return [`${nameOf(path)} ${fault(issue)}`];
  const known = keysAt(schema, issue.path);
  return issue.keys.map((key) => {
    const near = nearest(key, known);
    const advice = near ? `Did you mean "${near}"?` : `The settings here are ${known.join(", ")}.`;
    return `${nameOf([...path, key])} is not a setting. ${advice}`;
  });
}

function fault(issue: $ZodIssue): string {
  const wantsNumber =
    (issue.code === "invalid_type" && ["number", "int"].includes(issue.expected)) ||
    (issue.code === "invalid_value" && issue.values.every((value) => typeof value === "number"));
  if (wantsNumber && typeof issue.input === "string" && /^\s*-?[\d.]+\s*$/.test(issue.input)) {
    return "must be a number, without quotes.";
  }
  switch (issue.code) {
    case "invalid_type":
      return `${issue.input === undefined ? "is missing: it " : ""}must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case "invalid_value": {
      const near =
        typeof issue.input === "string"
          ? nearest(
              issue.input,
              issue.values.filter((value) => typeof value === "string"),
            )
          : undefined;
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}.${near ? ` Did you mean "${near}"?` : ""}`;
    }
    case "too_small":
      if (issue.origin !== "number" && issue.minimum === 1) return "must not be empty.";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unitOf(issue.origin)}.`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unitOf(issue.origin)}.`;
    default:
      return `is not valid: ${issue.message}.`;
  }
}

function unitOf(origin: string): string {
  return origin === "string" ? " characters long" : origin === "array" ? " items long" : "";
}

function nameOf(path: PropertyKey[]): string {
  const name = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`)).join("");
  return name ? JSON.stringify(name.replace(/^\./, "").slice(0, 100)) : "The content";
}

/** The keys that the object at `path` accepts. */
function keysAt(schema: $ZodType | undefined, path: PropertyKey[]): string[] {
  const def = (schema as $ZodTypes | undefined)?._zod.def;
  if (!def) return [];
  if ("innerType" in def) return keysAt(def.innerType, path);
  if (def.type === "pipe") return [...keysAt(def.in, path), ...keysAt(def.out, path)];
  if (def.type === "union") return def.options.flatMap((option) => keysAt(option, path));
  if (def.type === "array") return keysAt(def.element, path.slice(1));
  if (def.type === "record") return keysAt(def.valueType, path.slice(1));
  if (def.type !== "object") return [];
  return path.length === 0 ? Object.keys(def.shape) : keysAt(def.shape[String(path[0])], path.slice(1));
}
