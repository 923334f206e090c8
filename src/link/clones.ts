// In a folder of clones, which of the files that publish a name another file can mean.
import { cloneOf } from "../graph/clones.ts";
import type { Project, Rules } from "../syntax/rules.ts";

/** The name of an unresolved use in a file that imports what several clones offer. Its clone may be using any. */
export const ANY_CLONE = "<clone>";

/** A clone's own definition hides those of others. Theirs count only under a name that says whose they are. */
export function visibleFromClone(
  paths: readonly string[],
  name: string,
  from: string,
  rules: Rules,
  project: Project,
): readonly string[] {
  const clones = project.clones();
  // What is included, or attached to a type, is checked against the includes or the type anyway.
  if (clones.length === 0 || rules.includes || (name.startsWith("<") && !rules.infersParameters)) return paths;
  const home = cloneOf(clones, from);
  const own = paths.filter((path) => cloneOf(clones, path) === home);
  if (own.length > 0 || name.startsWith("<") || !name.includes(".") || rules.openNames) return own;
  return rules.prefer && liesInSeveralClones(paths, project) ? rules.prefer(paths, from, project) : paths;
}

export function liesInSeveralClones(paths: readonly string[], project: Project): boolean {
  const clones = project.clones();
  return clones.length > 0 && new Set(paths.map((path) => cloneOf(clones, path))).size > 1;
}
