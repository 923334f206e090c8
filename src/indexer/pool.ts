import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "../workspace/home.ts";
import type { ParseJob, ParseOutcome } from "./parse-file.ts";

/** For less source than this, starting workers takes longer than parsing it here. */
const BYTES_PER_WORKER = 600_000;
const MAX_WORKERS = 8;
/** Each worker holds a few jobs, so that it never idles while this thread is busy. */
const JOBS_PER_WORKER = 12;

/** A small ceiling makes a heap grow slowly. A file that needs more is skipped. */
const HEAP = { maxOldGenerationSizeMb: 1000, maxYoungGenerationSizeMb: 24 };

interface Task {
  job: ParseJob;
  resolve(outcome: ParseOutcome): void;
  reject(error: unknown): void;
}

interface Lane {
  worker: Worker;
  tasks: Task[];
}

/**
 * Parses on worker threads, which start with the first job. A general pool spends about twice the CPU on passing jobs,
 * and fails all of a worker's jobs when one exhausts its memory.
 */
export class ParsePool {
  private readonly size: number;
  private readonly lanes = new Set<Lane>();
  private readonly waiting: Task[] = [];

  constructor(expectedBytes: number) {
    this.size = Math.min(availableParallelism(), MAX_WORKERS, Math.floor(expectedBytes / BYTES_PER_WORKER));
  }

  /** How many jobs to have under way. */
  get capacity(): number {
    return Math.max(1, this.size * JOBS_PER_WORKER * 2);
  }

  async parse(job: ParseJob): Promise<ParseOutcome> {
    if (this.size === 0) return (await import("./parse-file.ts")).parseFile(job);
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve, reject });
      this.dispatch();
    });
  }

  close(): void {
    this.waiting.length = 0;
    for (const { worker } of this.lanes) void worker.terminate();
    this.lanes.clear();
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      if (this.lanes.size < this.size) this.addLane();
      const lane = [...this.lanes].reduce((a, b) => (b.tasks.length < a.tasks.length ? b : a));
      const task = lane.tasks.length < JOBS_PER_WORKER ? this.waiting.shift() : undefined;
      if (!task) return;
      lane.tasks.push(task);
      lane.worker.postMessage(task.job);
    }
  }

  private addLane(): void {
    const lane: Lane = {
      worker: new Worker(builtFile("worker.js"), { execArgv: [], resourceLimits: HEAP }),
      tasks: [],
    };
    lane.worker.on("message", (outcome: ParseOutcome) => {
      lane.tasks.shift()?.resolve(outcome);
      this.dispatch();
    });
    // A file that exhausts a worker's memory is skipped, and the others go to a new one. Any other fault is rpgraph's.
    lane.worker.on("error", (error: NodeJS.ErrnoException) => {
      if (!this.lanes.delete(lane)) return;
      const task = lane.tasks.shift();
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") task?.resolve({ skipped: "needs too much memory to parse" });
      else task?.reject(error);
      this.waiting.unshift(...lane.tasks);
      this.dispatch();
    });
    this.lanes.add(lane);
  }
}
