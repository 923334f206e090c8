// All that a command prints: answers on standard output, and warnings and progress on standard error.
import { once } from "node:events";
import type { Progress } from "../../indexer/context.ts";
import { number, printable } from "./format.ts";

/** Quick work shows no progress. */
const QUIET_MS = 400;
const REDRAW_MS = 80;
const BAR = 24;
const CHUNK = 1 << 16;

let drawnAt = 0;

export function showProgress({ stage, done, total }: Progress): void {
  const now = performance.now();
  if (!process.stderr.isTTY || now < QUIET_MS || now - drawnAt < REDRAW_MS) return;
  drawnAt = now;
  const filled = Math.min(BAR, Math.round((BAR * done) / total));
  const bar = total > 0 ? ` ${"█".repeat(filled)}${"░".repeat(BAR - filled)} ${number(done)}/${number(total)}` : "…";
  process.stderr.write(`\r\x1b[K${printable(stage + bar).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function clearProgress(): void {
  if (drawnAt > 0) process.stderr.write("\r\x1b[K");
  drawnAt = 0;
}

export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message)}\n`);
}

export function printText(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

/** JSON leaves some control characters as they are, and a terminal would act on those too. */
function escapeControls(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printJson(value: unknown): void {
  clearProgress();
  process.stdout.write(`${escapeControls(JSON.stringify(value))}\n`);
}

/** Writes lines of a machine's format, at the pace of whatever reads them. */
export async function printLines(lines: Iterable<string>): Promise<void> {
  clearProgress();
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK) continue;
    if (!process.stdout.write(escapeControls(chunk))) await once(process.stdout, "drain");
    chunk = "";
  }
  process.stdout.write(escapeControls(chunk));
}
