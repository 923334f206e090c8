// Scores the `invokes` edges of C and C++ against the calls that oracle.py has written to a file.
// Usage: npx tsx bench/calls/c/run.ts CLONE FILE [--only REGEXP] [--list]
import { readFileSync } from "node:fs";
import { commandLine, scoreSites } from "../sites.ts";

const options = commandLine();
await scoreSites(options, ["c", "cpp"], JSON.parse(readFileSync(options.file, "utf8")));
