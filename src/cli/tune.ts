import { createRequire } from "node:module";
import type { Progress } from "../indexer/context.ts";

const MANY_FILES = 200;
/** Flags can be renamed, and V8 prints an error for one that it does not know. These are checked up to this version. */
const NEWEST_CHECKED_NODE = 24;
const FLAGS = [
  "--max-inlined-bytecode-size-cumulative=100 --max-inlined-bytecode-size=60 --no-turbo-escape --no-turbo-loop-peeling",
  // Every core has a worker already, so a collector's helpers only wait for each other.
  "--no-parallel-scavenge",
].join(" ");

let tuned = false;

/**
 * In a large update the optimising compiler takes a fifth of the CPU time, on cores that the workers need, and the run
 * ends before its deeper passes pay. The flags hold for the whole process, so only the command sets them, not the library.
 */
export function tuneForLargeUpdate({ stage, total }: Progress): void {
  if (tuned || stage !== "parsing" || total < MANY_FILES) return;
  tuned = true;
  if (Number.parseInt(process.versions.node, 10) > NEWEST_CHECKED_NODE) return;
  const v8: typeof import("node:v8") = createRequire(import.meta.url)("node:v8");
  v8.setFlagsFromString(FLAGS);
}
