// A program that was written against a release keeps working: all that the release offered is still offered.
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import * as library from "../../src/index.ts";
import { typeLines, valueLines } from "./library.ts";
import { answerLines, broken, commandLines, routeLines, toolLines } from "./surface.ts";
import { FIXTURES, openWorkspace, RELEASES, readJson } from "./workspace.ts";

describe.each(RELEASES)("what %s offered", (release) => {
  const { commands, values, types, tools, routes, answers } = readJson(FIXTURES, release, "offered.json");
  const workspace = openWorkspace(join(FIXTURES, release), resolve("dist/cli.js"));
  beforeAll(() => workspace.startWork());
  afterAll(() => workspace.remove());

  test("commands, arguments and flags", () => {
    expect(broken(commands, commandLines(workspace))).toEqual([]);
  });

  test("the library's values and a repository's methods", async () => {
    expect(broken(values, await valueLines(library, workspace.root))).toEqual([]);
  });

  test("the library's types", () => {
    expect(broken(types, typeLines(resolve("src/index.ts")))).toEqual([]);
  });

  test("MCP tools and their parameters", async () => {
    expect(broken(tools.lines, await toolLines(workspace, tools.calls))).toEqual([]);
  });

  test("the viewer's routes", async () => {
    expect(broken(routes.lines, await routeLines(workspace, routes.requests))).toEqual([]);
  });

  // One test, because later commands read what earlier ones wrote.
  test("the exit code and JSON fields of each command", () => {
    const lost = answers.flatMap(({ args, lines }) =>
      broken(lines, answerLines(workspace, args)).map((line) => `${args.join(" ")}: ${line}`),
    );
    expect(lost).toEqual([]);
  }, 300_000);
});

test.each([
  ["an addition", ["a"], ["a", "b"], []],
  ["a removal", ["a", "b"], ["a"], ["gone: b"]],
  ["a choice that opens", ['a: "x"'], ["a: string"], []],
  ["a choice that closes", ["a: string"], ['a: "x"'], ["gone: a: string"]],
  ["a demand that goes", ["a: object", "a.b is required"], ["a: object"], []],
  ["a demand that comes", ["a: object"], ["a: object", "a.b is required"], ["new: a.b is required"]],
  ["a new tool's demand", ["a: object"], ["a: object", "c: object", "c.b is required"], []],
])("the comparison judges %s", (_name, recorded, now, expected) => {
  expect(broken(recorded, now)).toEqual(expected);
});
