import { clip, counted } from "../shared/format.ts";
import type { ObserveResult } from "./observe.ts";

export function observeText({ file, tests, definitions, unknownTests, editedSince }: ObserveResult): string {
  const lines = [
    `Observed ${counted(tests, "test")} running ${counted(definitions, "function")}. impact reads them from ${file}.`,
  ];
  if (unknownTests[0]) {
    lines.push(
      `No single test fits ${counted(unknownTests.length, "name")}, such as ${clip(unknownTests[0], 200)}. What those ran narrows nothing.`,
    );
  }
  if (editedSince[0]) {
    lines.push(
      `${counted(editedSince.length, "file")}, such as ${editedSince[0]}, changed after the coverage was recorded. The tests that ran code there are always listed until you record it again.`,
    );
  }
  return lines.join("\n");
}
