// Worker threads for parsing and linking, whose outcomes are taken in a fixed order.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "../workspace/home.ts";
import { type JobOf, type OutcomeOf, runTask, type TaskName } from "./tasks.ts";

/** For less source than this, starting workers takes longer than parsing it here. */
const BYTES_PER_PARSER = 600_000;
const FILES_PER_LINKER = 250;
const MAX_WORKERS = 8;
/** Each worker holds a few jobs, so that it never idles while this thread is busy. */
const JOBS_PER_WORKER = 12;

/** A small ceiling makes a heap grow slowly. A file that needs more is skipped. */
const HEAP = { maxOldGenerationSizeMb: 1000, maxYoungGenerationSizeMb: 48 };

export const parsersFor = (bytes: number): number =>
  Math.min(availableParallelism(), MAX_WORKERS, Math.floor(bytes / BYTES_PER_PARSER));

/** Each linker compiles its code anew, so it needs many files to pay, and a second core. */
export const linkersFor = (files: number): number =>
  availableParallelism() === 1
    ? 0
    : Math.min(availableParallelism(), MAX_WORKERS, Math.floor(files / FILES_PER_LINKER));

interface Pending {
  message: { task: TaskName; job: unknown };
  resolve(outcome: never): void;
  reject(error: unknown): void;
}

interface Lane {
  worker: Worker;
  pending: Pending[];
}

/**
 * Its threads start with the first job, and with a size of 0 it works on this thread. A general pool spends about twice
 * the CPU on passing jobs, and fails all of a worker's jobs when one exhausts its memory.
 */
export class Pool {
  private readonly size: number;
  private readonly workerData: unknown;
  private readonly lanes = new Set<Lane>();
  private readonly waiting: Pending[] = [];

  constructor(size: number, workerData?: unknown) {
    this.size = size;
    this.workerData = workerData;
  }

  /** How many jobs to have under way. */
  get capacity(): number {
    return Math.max(1, this.size * JOBS_PER_WORKER * 2);
  }

  /** Undefined if the job exhausted a worker's memory. */
  run<T extends TaskName>(task: T, job: JobOf<T>): Promise<OutcomeOf<T> | undefined> {
    if (this.size === 0) return runTask(task, job);
    return new Promise((resolve, reject) => {
      this.waiting.push({ message: { task, job }, resolve, reject });
      this.dispatch();
    });
  }

  /** Starts on the first items at once, and yields the outcomes in order, so that the index does not depend on timing. */
  inOrder<I, O>(items: readonly I[], start: (item: I) => Promise<O>): AsyncGenerator<[I, O]> {
    const underWay: Promise<O>[] = [];
    const fill = (done: number): void => {
      for (const item of items.slice(done + underWay.length, done + this.capacity)) {
        underWay.push(start(item));
        // A failure is thrown when its turn comes.
        underWay.at(-1)?.catch(() => undefined);
      }
    };
    fill(0);
    return (async function* (): AsyncGenerator<[I, O]> {
      for (const [done, item] of items.entries()) {
        fill(done);
        yield [item, await (underWay.shift() as Promise<O>)];
      }
    })();
  }

  close(): void {
    this.waiting.length = 0;
    for (const { worker } of this.lanes) void worker.terminate();
    this.lanes.clear();
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      if (this.lanes.size < this.size) this.addLane();
      const lane = [...this.lanes].reduce((a, b) => (b.pending.length < a.pending.length ? b : a));
      const next = lane.pending.length < JOBS_PER_WORKER ? this.waiting.shift() : undefined;
      if (!next) return;
      lane.pending.push(next);
      lane.worker.postMessage(next.message);
    }
  }

  private addLane(): void {
    const options = { execArgv: [], resourceLimits: HEAP, workerData: this.workerData };
    const lane: Lane = { worker: new Worker(builtFile("worker.js"), options), pending: [] };
    lane.worker.on("message", (outcome) => {
      lane.pending.shift()?.resolve(outcome as never);
      this.dispatch();
    });
    // The jobs behind one that exhausts a worker's memory go to a new worker. Any other fault is rpgraph's.
    lane.worker.on("error", (error: NodeJS.ErrnoException) => {
      if (!this.lanes.delete(lane)) return;
      const failed = lane.pending.shift();
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") failed?.resolve(undefined as never);
      else failed?.reject(error);
      this.waiting.unshift(...lane.pending);
      this.dispatch();
    });
    this.lanes.add(lane);
  }
}
