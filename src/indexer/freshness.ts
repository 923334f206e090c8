import { Worker } from "node:worker_threads";
import { builtFile } from "../workspace/home.ts";
import type { Expected } from "../workspace/watch.ts";

/** Compares stamps on a thread of its own, so that a query can run meanwhile. It takes one check at a time. */
export class FreshnessChecker {
  private worker: Worker | undefined;
  private sent: Expected[] | undefined;
  private answer: ((holds: boolean) => void) | undefined;

  constructor() {
    const worker = new Worker(builtFile("freshness-worker.js"), { execArgv: [] });
    worker.on("message", (holds: boolean) => this.answer?.(holds));
    // Without its thread it vouches for nothing, and every query makes the usual check.
    worker.on("error", () => this.close());
    worker.unref();
    this.worker = worker;
  }

  get isAlive(): boolean {
    return this.worker !== undefined;
  }

  /** Whether every stamp, taken from now on, is as expected. */
  async holds(expected: Expected[]): Promise<boolean> {
    if (!this.worker) return false;
    this.worker.ref();
    this.worker.postMessage(expected === this.sent ? undefined : expected);
    this.sent = expected;
    const holds = await new Promise<boolean>((resolve) => {
      this.answer = resolve;
    });
    this.worker?.unref();
    return holds;
  }

  close(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.answer?.(false);
  }
}
