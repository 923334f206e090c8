// Short ways to write the rules for hints and entry points.

import type { OutlineEntry } from "../outline.ts";

type Test = (entry: OutlineEntry) => boolean;

/** Matches any of the names, which are parted by spaces, alone or after a dot. Each may be a pattern. */
export function oneOf(names: string): RegExp {
  return new RegExp(`(^|[.:])(${names.trim().split(/\s+/).join("|")})$`);
}

export function named(pattern: RegExp): Test {
  return ({ name }) => pattern.test(name);
}

/** A member that has the name of its class. */
export function namedAfterClass({ name, localId }: OutlineEntry): boolean {
  return localId.split(".").at(-2) === name;
}

export function headed(pattern: RegExp): Test {
  return ({ signature }) => pattern.test(signature);
}
