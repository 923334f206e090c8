import { parentPort } from "node:worker_threads";
import { type ParseJob, parseFile } from "./parse-file.ts";

// Answers must come in the order of the jobs.
let previous = Promise.resolve();
parentPort?.on("message", (job: ParseJob) => {
  previous = previous.then(async () => parentPort?.postMessage(await parseFile(job)));
});
