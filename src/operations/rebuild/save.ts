// Writes a blueprint to a file, and estimates its size against the source.
import { resolve } from "node:path";
import { estimateTokens } from "../../models/chat.ts";
import { writeAtomically } from "../../workspace/write.ts";
import type { Blueprint } from "./format.ts";

/** Estimated tokens. */
export interface BlueprintSize {
  file: string;
  /** The planned files' source. */
  sourceTokens: number;
  /** The blueprint without its kept files, and the skeleton within it. */
  tokens: number;
  skeletonTokens: number;
  keptFiles: number;
}

/** JSON with one file or batch to a line, so that two blueprints can be compared with `diff`. */
function serialize(blueprint: Blueprint): string {
  const fields = Object.entries(blueprint).map(([name, value]) => {
    const json = Array.isArray(value)
      ? `[\n${value.map((item) => JSON.stringify(item)).join(",\n")}\n]`
      : JSON.stringify(value);
    return `"${name}":${json}`;
  });
  return `{${fields.join(",\n")}}\n`;
}

export function saveBlueprint(blueprint: Blueprint, file: string): BlueprintSize {
  writeAtomically(resolve(file), serialize(blueprint));
  const files = blueprint.files.filter((each) => !each.kept);
  return {
    file,
    sourceTokens: blueprint.sourceTokens,
    tokens: estimateTokens(serialize({ ...blueprint, files })),
    skeletonTokens: files.reduce((sum, each) => sum + estimateTokens(each.text), 0),
    keptFiles: blueprint.files.length - files.length,
  };
}
