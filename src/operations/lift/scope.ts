import picomatch from "picomatch";
import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { lineage } from "../../hierarchy/places.ts";
import { graphPath } from "../../workspace/paths.ts";
import { resolveFeature } from "../map/map.ts";
import type { Codebase, CodeFile } from "./codebase.ts";

export interface LiftScope {
  /** Files, folders or globs from the root, or feature paths. By default, the whole repository. */
  scope?: string[];
  /** Lift tests, examples and vendored code too. */
  all?: boolean;
}

function filesUnder(code: Codebase, text: string): CodeFile[] {
  const path = graphPath(code.root, text).replace(/^\.(\/|$)|\/+$/g, "");
  const files = [...code.files.values()];
  const named = files.filter((file) => path === "" || file.path === path || file.path.startsWith(`${path}/`));
  if (named.length > 0 || path === "") return named;
  const matches = picomatch([path, `${path}/**`, `**/${path}`], { dot: true });
  return /[*?{[]/.test(path) ? files.filter((file) => matches(file.path)) : [];
}

function filesIn(code: Codebase, text: string): CodeFile[] {
  const byPath = featurePathOf(text) === text ? filesUnder(code, text) : [];
  if (byPath.length > 0 || code.files.size === 0) return byPath;
  try {
    const feature = resolveFeature([...new Set([...code.places.values()].flatMap(lineage))], text);
    return [...code.files.values()].filter(({ path }) => lineage(code.places.get(path) ?? "").includes(feature));
  } catch (error) {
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
