import type { ServerContext } from "@modelcontextprotocol/server";
import type { Progress } from "../indexer/context.ts";
import { number } from "../operations/shared/format.ts";

const PROGRESS_MS = 500;
const HEARTBEAT_MS = 5000;

export function progressText({ stage, done, total }: Progress): string {
  return total > 0 ? `${stage}: ${number(done)} of ${number(total)}` : stage;
}

/** Progress must rise with every notice, and each stage counts from nought, so the number only counts the notices. */
export function progressSender({ mcpReq }: ServerContext): { onProgress(progress: Progress): void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  let [sent, sentAt, message] = [0, -Infinity, "working"];
  const send = (): void => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    sentAt = performance.now();
    const params = { progressToken, progress: ++sent, message };
    // A client that has gone needs no progress.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS).unref();
  return {
    onProgress: (progress) => {
      message = progressText(progress);
      if (performance.now() - sentAt >= PROGRESS_MS) send();
    },
    stop: () => clearInterval(heartbeat),
  };
}
