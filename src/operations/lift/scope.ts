import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { lineage } from "../../hierarchy/places.ts";
import { isGlob, literalMatcher, pathMatcher } from "../../workspace/path-matcher.ts";
import { resolveFeature } from "../map/resolve-feature.ts";
import type { Codebase, CodeFile } from "./codebase.ts";

export interface LiftScope {
  /** Files, folders or globs, or feature paths. By default, the whole repository. */
  scope?: string[];
  /** Lift tests, examples and vendored code too. */
  all?: boolean;
}

function filesOfFeature(code: Codebase, text: string): CodeFile[] {
  const feature = resolveFeature([...new Set([...code.places.values()].flatMap(lineage))], text);
  return [...code.files.values()].filter(({ path }) => lineage(code.places.get(path) ?? "").includes(feature));
}

/** A plain name can be a path or a feature. A path from the root comes first, then a feature, then a deeper path. */
function filesIn(code: Codebase, text: string): CodeFile[] {
  const files = [...code.files.values()];
  if (files.length === 0) return [];
  if (featurePathOf(text) !== text) return filesOfFeature(code, text);
  const isNamed = literalMatcher(code.root, text);
  const named = files.filter(({ path }) => isNamed(path));
  if (named.length > 0) return named;
  const matches = pathMatcher(code.root, text, []);
  const matching = files.filter(({ path }) => matches(path));
  if (matching.length > 0 && isGlob(text)) return matching;
  try {
    return filesOfFeature(code, text);
  } catch (error) {
    if (matching.length > 0) return matching;
    if (!(error instanceof RpgraphError) || error.code !== "unknown_id") throw error;
    throw new RpgraphError("unknown_id", `No indexed file is under ${JSON.stringify(text)}. ${error.message}`);
  }
}

/** The paths to lift. A scope that holds no source file at all is taken to ask for its tests or examples. */
export function chosenPaths(code: Codebase, { scope = [], all = false }: LiftScope): Set<string> {
  const groups = scope.length > 0 ? scope.map((text) => filesIn(code, text)) : [[...code.files.values()]];
  const chosen = groups.flatMap((files) => {
    const sources = files.filter((file) => file.role === "source");
    return all || (sources.length === 0 && scope.length > 0) ? files : sources;
  });
  return new Set(chosen.map((file) => file.path));
}
