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

/** An agent never sees the server's log, so the next answer carries each warning too. */
const untold: string[] = [];

function onWarning(warning: string): void {
  untold.push(`Warning: ${warning}`);
  report({ warning });
}

const repository = await openRepository(workerData, { onProgress, onWarning });
const tools = loadTools();

async function run({ tool: name, input }: Job): Promise<string> {
  const tool = name && (await tools).find((each) => each.name === name);
  if (tool) {
    const text = await tool.run(repository, input);
    // What a tool that writes gives back may be read by a program.
    return tool.readOnly ? [text, ...untold.splice(0)].join("\n") : text;
  }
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
