import { clip } from "../shared/format.ts";

/** Git and editors change line ends and trailing spaces, which do not make a page stale. */
function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.trimEnd());
}

/** Why a committed page is not the current one, or undefined if it is. */
export function staleness(file: string, committed: string, current: string): string | undefined {
  const [old, now] = [linesOf(committed), linesOf(current)];
  const index = (old.length > now.length ? old : now).findIndex((_, line) => old[line] !== now[line]);
  if (index < 0) return undefined;
  return [
    `${file} is out of date, from line ${index + 1}:`,
    `- ${clip(old[index] ?? "(the end)", 200)}`,
    `+ ${clip(now[index] ?? "(the end)", 200)}`,
    "Write it again: run this command without --check, and send its output to the file.",
  ].join("\n");
}
