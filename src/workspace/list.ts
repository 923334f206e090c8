import { statSync } from "node:fs";
import type { SkippedFile } from "../graph/types.ts";
import type { Selections, Settings } from "./settings.ts";
import { type Inputs, recheck, Watch } from "./watch.ts";

const VERSION = 1;
/** These decide which git runs and where it finds the user's own ignore rules. */
const VARIABLES = ["HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_COUNT"];

/** Plain data, which can be stored as JSON and given back as `previous`. */
export interface Listing {
  /** Every file that is not ignored, of any type: sorted, from the root, with `/`. */
  paths: string[];
  /** What could not be listed: folders that are unreadable, too deep, hidden or other clones, and undecodable names. */
  skipped: SkippedFile[];
  /** What every answer should say, because the listing may lack what the user expects in it. */
  warnings: string[];
  /** The outermost checkouts, where the root is in none itself. Each ends with `/`. */
  clones: string[];
  selections: Selections;
  /** All that the listing depends on apart from `inputs`. */
  context: string;
  inputs: Inputs;
}

export function listingContext(root: string, { include, exclude }: Settings): string {
  // git refuses a repository that belongs to another user.
  const isOwn = statSync(root, { throwIfNoEntry: false })?.uid === process.getuid?.();
  return JSON.stringify([VERSION, root, isOwn, include, exclude, VARIABLES.map((name) => process.env[name])]);
}

/**
 * The files of a repository, as git sees them. If `previous` still holds, it comes back without a walk or a git process:
 * the same object, or a copy with the same `paths` array when stamps had to be renewed.
 */
export async function listFiles(root: string, settings: Settings, previous?: Listing): Promise<Listing> {
  const context = listingContext(root, settings);
  if (previous?.context === context) {
    const inputs = recheck(root, previous.inputs);
    if (inputs) return inputs === previous.inputs ? previous : { ...previous, inputs };
  }
  const { scan } = await import("./scan.ts");
  const watch = new Watch(root);
  return { ...(await scan(root, settings, watch)), context, inputs: watch.inputs };
}
