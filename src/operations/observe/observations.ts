// The file that keeps what tests were seen to run. It holds IDs and canonical hashes and no line numbers, so it stays true
// while the code around them is edited.
import { existsSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { RpgraphError } from "../../graph/errors.ts";
import { readRegular } from "../../workspace/read.ts";
import { committedPath, writeAtomically } from "../../workspace/write.ts";

const NAME = "observed/runs.json.gz";
export const OBSERVATIONS = `.rpgraph/${NAME}`;
const VERSION = 1;
const MAX_BYTES = 500 * 1024 * 1024;

/** Checked by hand, since a large suite has millions of them. */
const indexes = z.custom<number[]>((value) => Array.isArray(value) && value.every(Number.isInteger));

const RUN = z.object({
  /** When the oldest of its reports was written, and the commit that was checked out. */
  time: z.iso.datetime(),
  commit: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
  /** Each file that was measured, with the hash of its code outside functions. */
  files: z.array(z.tuple([z.string(), z.string()])),
  /** Each function that ran, with its hash. A file stands for its code outside functions. */
  definitions: z.array(z.tuple([z.string(), z.string()])),
  /** The indexes of those that also ran outside any known test. */
  outside: indexes,
  /** Each test, with its hash and the indexes of what it ran. */
  tests: z.array(z.tuple([z.string(), z.string(), indexes])),
});

/** One call of `observe`. A test is in the newest run that saw it, and in no other. */
export type Run = z.infer<typeof RUN>;

export function readRuns(root: string): Run[] {
  const file = committedPath(root, NAME);
  if (!existsSync(file)) return [];
  const content = readRegular(file, MAX_BYTES);
  const data = "bytes" in content ? unpack(content.bytes) : undefined;
  const version = z.object({ version: z.number() }).safeParse(data).data?.version;
  const runs = version === VERSION ? z.object({ runs: z.array(RUN) }).safeParse(data).data?.runs : undefined;
  if (runs) return runs;
  const cause =
    version !== undefined && version > VERSION
      ? "was written by a newer rpgraph. Upgrade, or remove it"
      : "is damaged. Remove it";
  throw new RpgraphError("unreadable_file", `${OBSERVATIONS} ${cause} and run rpgraph observe again.`);
}

function unpack(bytes: Buffer): unknown {
  try {
    return JSON.parse(gunzipSync(bytes, { maxOutputLength: MAX_BYTES }).toString());
  } catch {
    return undefined;
  }
}

export function addRun(root: string, run: Run): void {
  const seen = new Set(run.tests.map(([id]) => id));
  const earlier = readRuns(root).map((each) => ({ ...each, tests: each.tests.filter(([id]) => !seen.has(id)) }));
  const runs = [...earlier.filter(({ tests }) => tests.length > 0), run];
  // Two branches could not merge it, so it is for CI to cache and not for git.
  writeAtomically(committedPath(root, "observed/.gitignore"), "*\n");
  writeAtomically(committedPath(root, NAME), gzipSync(JSON.stringify({ version: VERSION, runs })));
}
