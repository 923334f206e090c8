// Narrows the possible tests by what `observe` has seen them run.
import { ensure } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { Hashes } from "../observe/hashes.ts";
import type { Run } from "../observe/observations.ts";
import type { Code } from "./code.ts";
import type { Suite } from "./suite.ts";

interface Sighting {
  run: Run;
  hash: string;
  ran: number[];
}

export class Observed {
  private readonly runs: Run[];
  private readonly hashes: Hashes;
  private readonly sightings = new Map<string, Sighting>();
  private readonly measured: Map<Run, { files: Map<string, string>; outside: Set<string> }>;
  private readonly changed: ReadonlySet<string>;
  private readonly reasons = new Map<Run, Map<number, string | undefined>>();
  private everRun: Set<string> | undefined;

  /** `changed` holds the IDs of all that the change touches. */
  constructor(code: Code, suite: Suite, runs: Run[], changed: ReadonlySet<string>) {
    this.runs = runs;
    this.changed = changed;
    this.hashes = new Hashes(code, suite);
    for (const run of runs) for (const [id, hash, ran] of run.tests) this.sightings.set(id, { run, hash, ran });
    this.measured = new Map(
      runs.map((run) => [
        run,
        { files: new Map(run.files), outside: new Set(run.outside.map((index) => run.definitions[index]?.[0] ?? "")) },
      ]),
    );
  }

  /** The runs that measured a function's file. */
  runsCovering({ path }: StoredNode): Run[] {
    return this.runs.filter((run) => this.measured.get(run)?.files.has(fileId(path)));
  }

  /** What runs outside tests, as on import, serves tests that never call it. */
  ranOutside({ id }: StoredNode): boolean {
    return this.runs.some((run) => this.measured.get(run)?.outside.has(id));
  }

  /** The tests that were seen to run changed code. The graph may know no way from them to it. */
  witnesses(): Map<string, string> {
    const found = new Map<string, string>();
    for (const [test, { run, ran }] of this.sightings) {
      const id = ran.map((index) => run.definitions[index]?.[0] ?? "").find((each) => this.changed.has(each));
      if (id) found.set(test, `it was observed to run ${id}`);
    }
    return found;
  }

  /** Whether any test was seen to run a function. */
  wasRun(id: string): boolean {
    this.everRun ??= new Set(this.runs.flatMap(({ definitions }) => definitions.map(([each]) => each)));
    return this.everRun.has(id);
  }

  /** Why a test must stay in the list although it was not seen to run the change, or undefined if it can go. */
  doubt(test: StoredNode, covering: Run[]): string | undefined {
    const sighting = this.sightings.get(test.id);
    if (!sighting || !covering.includes(sighting.run)) return "it has not been observed";
    if (sighting.hash !== this.hashes.ofTest(test)) return "it has changed since it was observed";
    for (const index of sighting.ran) {
      const reason = ensure(
        ensure(this.reasons, sighting.run, () => new Map()),
        index,
        () => this.outdated(sighting.run, index),
      );
      if (reason) return reason;
    }
    return undefined;
  }

  /** A test may take another way now, if anything on its old way has changed. */
  private outdated(run: Run, index: number): string | undefined {
    const [id = "", hash] = run.definitions[index] ?? [];
    const file = id.split(":")[0] ?? "";
    const holds =
      this.hashes.ofCode(id) === hash && this.hashes.ofCode(file) === this.measured.get(run)?.files.get(file);
    return holds ? undefined : `it ran ${id}, which has changed since it was observed`;
  }
}
