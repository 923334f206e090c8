import { parentPort } from "node:worker_threads";
import { type Expected, isAsExpected } from "../workspace/watch.ts";

// An empty message asks about the same stamps again.
let expected: Expected[] = [];
parentPort?.on("message", (stamps: Expected[] | undefined) => {
  expected = stamps ?? expected;
  parentPort?.postMessage(expected.every(isAsExpected));
});
