import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the type of error codes names every code that is thrown", () => {
  const sources = readdirSync("src", { recursive: true }).filter((path) => path.endsWith(".ts"));
  const thrown = sources.flatMap((path) =>
    [...readFileSync(`src/${path}`, "utf8").matchAll(/new (?:Rpgraph|Retryable)Error\(\s*("\w+")/g)].map(
      ([, code]) => code,
    ),
  );
  const declared = readFileSync("src/graph/errors.ts", "utf8");
  expect(thrown).toContain('"usage"');
  expect([...new Set(thrown)].filter((code) => !declared.includes(code))).toEqual([]);
});
