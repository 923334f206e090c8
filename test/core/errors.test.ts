import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../repo.ts";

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

test.each([
  ["locate", "gone"],
  ["observe", "gone"],
  ["unpack", "gone", "-o", "out"],
  ["rebuild", "--from", "gone", "-o", "out"],
  ["export", "--graph", "gone"],
])("%s says in plain words that a named file is missing", async (...args) => {
  const { cli } = await project({ "a.py": "x = 1\n" });
  const { stderr } = cli(args, { env: { ...process.env, RPGRAPH_PASSPHRASE: "a long passphrase" } });
  expect(stderr).toMatch(/gone( is no usable blueprint)?: missing, or a broken link\./);
});
