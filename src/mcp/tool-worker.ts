// The thread that holds the repository and runs the tools. See `runner.ts`.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../graph/errors.ts";
import type { Progress } from "../indexer/context.ts";
import { loadTools } from "../operations/table.ts";
import { openRepository } from "../repository.ts";

/** Without a tool, the job only brings the index up to date. */
export interface Job {
  tool?: string;
  input?: unknown;
}

export type Report = { progress: Progress } | { warning: string } | { text: string } | { error: string };

const PROGRESS_MS = 100;

const report = (message: Report): void => parentPort?.postMessage(message);
let last = { stage: "", at: 0 };

function onProgress(progress: Progress): void {
  const stage = `${progress.indexed} ${progress.stage}`;
  const at = performance.now();
  if (stage === last.stage && at - last.at < PROGRESS_MS) return;
  last = { stage, at };
  report({ progress });
}

const repository = await openRepository(workerData, { onProgress, onWarning: (warning) => report({ warning }) });
const tools = loadTools();

async function run({ tool: name, input }: Job): Promise<string> {
  const tool = name && (await tools).find((each) => each.name === name);
  if (tool) return tool.run(repository, input);
  await repository.index();
  return "";
}

parentPort?.on("message", (job: Job) => {
  last.stage = "";
  run(job).then(
    (text) => report({ text }),
    (error: unknown) => report({ error: messageOf(error) }),
  );
});
