// Refuses a library argument of the wrong shape, which plain JavaScript lets through and an operation might misread.
// Whatever is falsy counts as left out, and options that are not known are ignored.
import { RpgraphError } from "../../graph/errors.ts";
import type { Operations } from "../operations.ts";

/** An example of the options stands for a parameter that takes options. */
type Parameter = "text" | "text?" | "texts" | "any" | `{${string}}`;

const TEXT_OPTIONS = new Set(
  "revision feature path to why reason config directory authority model baseUrl apiKey shard passphrase test agentCommand".split(
    " ",
  ),
);
const LIST_OPTIONS = new Set(["scope", "scopes", "terms", "kinds", "edges", "keep", "exclude"]);

const PARAMETERS: Record<Exclude<keyof Operations, "root"> | "view" | "viewPage", Parameter[]> = {
  index: ["{ reorganize: true }"],
  status: [],
  map: ['{ feature: "Database" }'],
  mapPage: ['{ feature: "Database" }'],
  audit: [],
  search: ["texts", "{ limit: 5 }"],
  fetch: ["texts"],
  explore: ["texts", '{ direction: "dependents" }'],
  routes: ["text?", "{ limit: 5 }"],
  export: ['{ ids: "uri" }'],
  locate: ["text", "{ limit: 5 }"],
  locateWithAgent: ["text", '{ model: "NAME" }'],
  impact: ['{ revision: "A..B" }'],
  observe: ["texts"],
  reach: ["{ check: true }"],
  lift: ['{ scope: ["src"] }'],
  liftNext: ['{ scope: ["src"] }'],
  liftSubmit: ["any"],
  mend: [],
  plan: ['{ scope: ["src"] }'],
  blueprint: ['{ scope: ["src"] }'],
  view: ["{ port: 8000 }"],
  viewPage: ["{ source: true }"],
  pack: ["text", "{ notes: false }"],
  notesDoc: ["text"],
  notesLine: ["text", "any"],
  notesFormat: ["text?"],
};

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function refuse(subject: string, wanted: string, value: unknown): never {
  const kind = Array.isArray(value) ? "array" : typeof value;
  const given = value === null || value === undefined ? value : `this ${kind}`;
  throw new RpgraphError("usage", `${subject} must be ${wanted}, not ${given}.`);
}

function checkOne(name: string, index: number, parameter: Parameter, value: unknown): unknown {
  const subject = `Argument ${index + 1} of ${name}()`;
  if (parameter === "any") return value;
  if (parameter === "texts") {
    return isText(value) || isTexts(value) ? value : refuse(subject, "a string or an array of strings", value);
  }
  if (parameter !== "text" && !value && !(parameter === "text?" && value === "")) return undefined;
  if (parameter.startsWith("text")) return isText(value) ? value : refuse(subject, "a string", value);
  if (typeof value !== "object" || Array.isArray(value) || value instanceof Promise) {
    refuse(subject, `an object such as ${parameter}`, value);
  }
  for (const [key, option] of Object.entries(value ?? {})) {
    if (!option) continue;
    if (TEXT_OPTIONS.has(key) && !isText(option)) refuse(`The option ${key} of ${name}()`, "a string", option);
    if (LIST_OPTIONS.has(key) && !isTexts(option))
      refuse(`The option ${key} of ${name}()`, "an array of strings", option);
  }
  return value;
}

/** The same function, but one that rejects arguments of the wrong shape. */
export function checked<Run extends (...values: never[]) => Promise<unknown>>(
  name: string,
  parameters: Parameter[],
  run: Run,
): Run {
  const checkedRun = async (...given: unknown[]): Promise<unknown> => {
    // As the callback of `map` or `forEach`, a function is also given an index and the array.
    const values = typeof given[1] === "number" && Array.isArray(given[2]) ? given.slice(0, 1) : given;
    return run(...(parameters.map((parameter, i) => checkOne(name, i, parameter, values[i])) as never[]));
  };
  return checkedRun as unknown as Run;
}

/** Replaces each of a repository's methods with a checked one. */
export function checkMethods<T extends Operations>(repository: T): T {
  const methods = repository as unknown as Record<string, (...values: unknown[]) => Promise<unknown>>;
  for (const [name, parameters] of Object.entries(PARAMETERS)) {
    const method = methods[name];
    if (method) methods[name] = checked(name, parameters, method);
  }
  return repository;
}
