import { createRequire } from "node:module";
import type { Progress } from "../indexer/context.ts";

const MANY_FILES: Record<string, number> = { parsing: 8, linking: 40, "finding roots": 200 };
const NODE = Number.parseInt(process.versions.node, 10);
/** Flags can be renamed, and V8 prints an error for one that it does not know. These are checked up to this version. */
const NEWEST_CHECKED_NODE = 24;
const FLAGS = [
  "--max-inlined-bytecode-size-cumulative=100 --max-inlined-bytecode-size=60 --no-turbo-escape --no-turbo-loop-peeling",
  // Code starts out compiled plainly, and must run three times as long as usual before it is optimised.
  "--always-sparkplug",
  NODE < 21 ? "--interrupt-budget=400000" : "--invocation-count-for-turbofan=9000",
  // Every core has a worker already, so a collector's helpers only wait for each other.
  "--no-parallel-scavenge",
].join(" ");

let tuned = false;

/**
 * In a large update the optimising compiler takes a fifth of the CPU time, on cores that the workers need, and the run
 * ends before much of its work pays. The flags hold for the whole process, so only the command sets them, not the library.
 */
export function tuneForLargeUpdate({ stage, total }: Progress): void {
  if (tuned || total < (MANY_FILES[stage] ?? Infinity)) return;
  tuned = true;
  if (NODE > NEWEST_CHECKED_NODE) return;
  const v8: typeof import("node:v8") = createRequire(import.meta.url)("node:v8");
  v8.setFlagsFromString(FLAGS);
}
