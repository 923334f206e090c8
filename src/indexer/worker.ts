// A worker of the pool.
import { parentPort } from "node:worker_threads";
import { type JobOf, runTask, type TaskName } from "./tasks.ts";

// Answers must come in the order of the jobs.
let previous = Promise.resolve();
parentPort?.on("message", ({ task, job }: { task: TaskName; job: JobOf<TaskName> }) => {
  previous = previous.then(async () => parentPort?.postMessage(await runTask(task, job)));
});
