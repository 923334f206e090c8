// A worker queues the repositories that are due, and takes jobs one at a time. Any number can share a hub.
import { setTimeout as sleep } from "node:timers/promises";
import type { TaskList } from "graphile-worker";
import { messageOf } from "../graph/errors.ts";
import type { Database } from "./database.ts";
import { type Published, refresh } from "./refresh.ts";
import { enqueue, TASK } from "./registry.ts";

const DEFAULT_EVERY = 60;
const MAX_TICK_MS = 5000;
const RETRY_MS = 1000;
/** Only in batches does the queue retry marking a job as ended. Otherwise a lost connection ends the process. */
const PRESET = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

export interface HubWorkOptions {
  /** The seconds between two looks at a repository: 60 by default. */
  every?: number;
  /** Looks at every repository once, and ends when no job is left. */
  once?: boolean;
  /** Ends the work. A job under way is given up, and done after the next poll. */
  signal?: AbortSignal;
  onPublish?: (published: Published) => void;
}

export async function work(database: Database, options: HubWorkOptions): Promise<void> {
  const { every = DEFAULT_EVERY, once, signal = new AbortController().signal, onPublish } = options;
  const poll = (condition: string): Promise<void> =>
    database.use((sql) => enqueue(sql, condition, "now() + make_interval(secs => $1)", every));
  const taskList: TaskList = {
    [TASK]: async (payload) => {
      const published = signal.aborted ? undefined : await refresh(database, (payload as { id: number }).id, signal);
      if (published) onPublish?.(published);
    },
  };
  const settings = {
    ...database.queueOptions,
    taskList,
    concurrency: 1,
    noHandleSignals: true,
    parsedCronItems: [],
    preset: PRESET,
  };
  if (once) return poll("true").then(() => database.queue.runOnce(settings));

  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => undefined);
  const runUntilFailure = async (): Promise<void> => {
    const utils = await database.queue.makeWorkerUtils(database.queueOptions);
    // The jobs of workers that were killed stay behind.
    await utils.cleanup({ tasks: ["DELETE_PERMAFAILED_JOBS"] }).finally(() => utils.release());
    const runner = await database.queue.run(settings);
    let isRunning = true;
    void Promise.allSettled([runner.promise]).then(() => {
      isRunning = false;
    });
    try {
      while (!signal.aborted) {
        if (!isRunning) throw new Error("the queue stopped");
        // Where workers differ, the shortest interval holds.
        await poll("due_at NOT BETWEEN now() AND now() + make_interval(secs => $1)");
        await pause(Math.min(every * 1000, MAX_TICK_MS));
      }
    } finally {
      await runner.stop().catch(() => undefined);
    }
  };
  while (!signal.aborted) {
    await runUntilFailure().catch((error: unknown) => {
      database.warn(`The worker starts again: ${messageOf(error)}`);
      return pause(RETRY_MS);
    });
  }
}
