// Notices a report that has each line for only the first test that ran it, as coverage.py writes under its sysmon core.
// Such a report would rule out nearly every test.
import type { Code } from "../impact/code.ts";
import type { Coverage } from "./reports.ts";
import type { Sets } from "./shared-work.ts";

/** No suite of this size shares nothing. */
const MANY_TESTS = 100;

export class FirstHits {
  private readonly seen = new Set<string>();
  private repeats = false;

  add({ test, path, lines, fromContexts }: Coverage): void {
    if (this.repeats || !test) return;
    const before = this.seen.size;
    for (const line of lines) this.seen.add(`${line} ${path}`);
    this.repeats = !fromContexts || this.seen.size < before + lines.length;
  }

  /** Whether no line is recorded twice, although the tests must have shared some. */
  isAllThereIs(code: Code, ran: Sets): boolean {
    if (this.repeats) return false;
    const functions = [...ran.values()].flatMap((nodes) => [...nodes].filter(({ kind }) => kind !== "file"));
    return (
      ran.size >= MANY_TESTS ||
      functions.some(
        (node) =>
          code.edgesTo(node).filter(({ kind, source }) => kind === "invokes" && ran.has(code.at(source))).length > 1,
      )
    );
  }
}
