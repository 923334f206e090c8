import { expect, onTestFinished, test } from "vitest";
import { parseFile } from "../../src/indexer/parse-file.ts";
import { Pool } from "../../src/indexer/pool.ts";

function startPool() {
  const pool = new Pool(2);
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
    path: `job_${index}.py`,
    language: "python",
    text: `def job_${index}():\n${"    step()\n".repeat(1 + ((index * 37) % 50))}`,
  }));
  const outcomes = await Promise.all(jobs.map((job) => pool.run("source", job)));
  expect(started).toBeGreaterThan(0);
  for (const [index, job] of jobs.entries()) expect(outcomes[index]).toEqual(await parseFile(job));
});

test("a file that cannot be parsed is skipped, and the worker goes on", async () => {
  const pool = startPool();
  const texts = [`x = ${"(".repeat(5000)}1${")".repeat(5000)}`, "y = 1"];
  const [deep, plain] = await Promise.all(
    texts.map((text) => pool.run("source", { path: "a.py", language: "python", text })),
  );
  expect(deep).toEqual({ skipped: expect.stringContaining("nested too deeply") });
  expect(plain).toHaveProperty("parse.facts");
});
