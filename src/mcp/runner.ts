// Runs tool calls on one repository, in turn, on a worker thread. Indexing holds its thread for seconds at a time,
// and this one must stay free to send progress, hear of a cancelled call, and answer before the client gives up.
import { Worker } from "node:worker_threads";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import type { Progress } from "../indexer/context.ts";
import { builtFile } from "../workspace/home.ts";
import type { ToolCall } from "./server.ts";
import type { Job, Report } from "./tool-worker.ts";

const MAX_WAITING = 256;
/** A cancelled call that ends this soon is left to end, since a new thread starts with cold caches. */
const GRACE_MS = 1000;

export interface RunnerOptions {
  /** How long a call waits for the index, in seconds, before it is answered without it. 0 is for ever. */
  wait: number;
  warn(message: string): void;
}

interface Task {
  job: Job;
  call?: ToolCall;
  resolve(text: string): void;
  reject(error: unknown): void;
}

export class ToolRunner {
  readonly root: string;
  private readonly options: RunnerOptions;
  private readonly waiting = new Set<Task>();
  private running: Task | undefined;
  private worker: Worker | undefined;
  /** How far the running task's update has come, if it needed one. */
  private progress: Progress | undefined;

  /** Starts to index at once. */
  constructor(root: string, options: RunnerOptions) {
    this.root = root;
    this.options = options;
    const reject = (error: unknown): void => options.warn(`rpgraph: ${messageOf(error)}`);
    this.waiting.add({ job: {}, resolve: () => undefined, reject });
    this.next();
  }

  /** Undefined unless the index is being built or updated. */
  get indexing(): Progress | undefined {
    return this.progress ?? (this.running && !this.running.call ? { stage: "starting", done: 0, total: 0 } : undefined);
  }

  run(call: ToolCall): Promise<string> {
    call.signal.throwIfAborted();
    if (this.waiting.size >= MAX_WAITING) {
      throw new RpgraphError("busy", `${MAX_WAITING} calls are waiting already. Try again shortly.`);
    }
    let timer: NodeJS.Timeout | undefined;
    return new Promise<string>((resolve, reject) => {
      const task: Task = { job: { tool: call.tool.name, input: call.input }, call, resolve, reject };
      call.signal.addEventListener("abort", () => this.cancel(task), { once: true });
      if (this.options.wait > 0 && call.tool.readOnly) {
        timer = setTimeout(() => this.answerEarly(task, call), this.options.wait * 1000);
      }
      this.waiting.add(task);
      if (this.indexing) call.onProgress(this.indexing);
      // A cancellation that came in the same read is heard first.
      setImmediate(() => this.next());
    }).finally(() => clearTimeout(timer));
  }

  /** An update that is cut short is rolled back. */
  async close(): Promise<void> {
    const { worker } = this;
    const error = new RpgraphError("interrupted", "The server stopped working on this repository. Call again.");
    for (const task of [this.running, ...this.waiting]) if (task?.call) task.reject(error);
    this.waiting.clear();
    this.running = this.worker = undefined;
    await worker?.terminate();
  }

  private next(): void {
    const [task] = this.waiting;
    if (this.running || !task) return;
    this.waiting.delete(task);
    this.running = task;
    this.worker ??= this.startWorker();
    this.worker.postMessage(task.job);
  }

  private finish(settle: (task: Task) => void): void {
    if (this.running) settle(this.running);
    this.running = this.progress = undefined;
    this.next();
  }

  private startWorker(): Worker {
    const worker = new Worker(builtFile("tool-worker.js"), { workerData: this.root, execArgv: [] });
    worker.on("message", (report: Report) => {
      if (worker !== this.worker) return;
      if ("warning" in report) this.options.warn(report.warning);
      else if ("text" in report) this.finish((task) => task.resolve(report.text));
      else if ("error" in report) this.finish((task) => task.reject(new Error(report.error)));
      else {
        this.progress = report.progress.indexed ? undefined : report.progress;
        for (const task of [this.running, ...this.waiting]) task?.call?.onProgress(report.progress);
      }
    });
    worker.on("error", (error) => {
      if (worker !== this.worker) return;
      this.worker = undefined;
      this.finish((task) => task.reject(error));
    });
    return worker;
  }

  private cancel(task: Task): void {
    task.reject(task.call?.signal.reason);
    if (this.waiting.delete(task) || task !== this.running || !task.call?.tool.readOnly) return;
    setTimeout(async () => {
      const { worker } = this;
      // An update goes on, since the next call needs it too.
      if (task !== this.running || this.progress) return;
      this.worker = undefined;
      await worker?.terminate();
      this.finish(() => undefined);
    }, GRACE_MS).unref();
  }

  private answerEarly(task: Task, call: ToolCall): void {
    const progress = this.indexing;
    if (!progress) return;
    this.waiting.delete(task);
    task.call = undefined;
    import("./early-answer.ts")
      .then(({ earlyAnswer }) => earlyAnswer(this.root, call.input, progress))
      .then(task.resolve, task.reject);
  }
}
