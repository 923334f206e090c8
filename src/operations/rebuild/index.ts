import type { Blueprint } from "./format.ts";
import type { RebuildOptions, RebuildResult } from "./rebuild.ts";

export type { RebuildOptions, RebuildResult };

/**
 * Writes the skeleton of a blueprint, or of a blueprint's file, into a folder. If a model is set up or an agent is
 * named, it has the bodies written too. It needs no repository.
 */
export async function rebuild(
  source: Blueprint | string,
  directory: string,
  options?: RebuildOptions,
): Promise<RebuildResult> {
  return (await import("./rebuild.ts")).rebuild(source, directory, options);
}
