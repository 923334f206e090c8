import { expect, onTestFinished, test } from "vitest";
import { parseFile } from "../../src/indexer/parse-file.ts";
import { ParsePool } from "../../src/indexer/pool.ts";

/** Enough source to be worth every worker that the machine can run. */
function startPool() {
  const pool = new ParsePool(100_000_000);
  onTestFinished(() => pool.close());
  return pool;
}

test("workers give each job the answer that this thread would, with more jobs than they can hold", async () => {
  const pool = startPool();
  let started = 0;
  const count = () => started++;
  process.on("worker", count);
  onTestFinished(() => process.off("worker", count));
  const jobs = Array.from({ length: pool.capacity + 5 }, (_, index) => ({
    language: "python",
    text: `def job_${index}():\n${"    step()\n".repeat(1 + ((index * 37) % 50))}`,
  }));
  const outcomes = await Promise.all(jobs.map((job) => pool.parse(job)));
  expect(started).toBeGreaterThan(0);
  for (const [index, job] of jobs.entries()) expect(outcomes[index]).toEqual(await parseFile(job));
});

test("a file that cannot be parsed is skipped, and the worker goes on", async () => {
  const pool = startPool();
  const texts = [`x = ${"(".repeat(5000)}1${")".repeat(5000)}`, "y = 1"];
  const [deep, plain] = await Promise.all(texts.map((text) => pool.parse({ language: "python", text })));
  expect(deep).toEqual({ skipped: expect.stringContaining("nested too deeply") });
  expect(plain).toHaveProperty("facts");
});
