import { RpgraphError } from "../graph/errors.ts";

export type { Context } from "./context.ts";

/** Checks a count from a caller. -1, where `unlimited` allows it, gives Infinity. */
export function checkCount(name: string, value: number, least: number, unlimited = false): number {
  if (unlimited && value === -1) return Infinity;
  if (Number.isInteger(value) && value >= least) return value;
  const allowed = `a whole number from ${least} up${unlimited ? ", or -1 for no limit" : ""}`;
  throw new RpgraphError("usage", `The ${name} must be ${allowed}, not ${value}.`);
}

export function checkChoice<T extends string>(name: string, value: string, choices: readonly T[]): T {
  if ((choices as readonly string[]).includes(value)) return value as T;
  throw new RpgraphError("usage", `"${value}" is no ${name}. Use one of ${choices.join(", ")}.`);
}
