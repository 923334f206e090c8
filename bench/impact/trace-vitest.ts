// A Vite plugin that records the functions that each test file enters, as LCOV.
// usage: add `traceTests("out.lcov")` to the `plugins` of a project's Vitest settings, and run its tests.
import { writeFileSync } from "node:fs";
import { relative } from "node:path";
import ts from "typescript";

const TEST_FILE = /\.(test|spec)\.[jt]sx?$/;

export function traceTests(out) {
  writeFileSync(out, "");
  return {
    name: "trace-tests",
    enforce: "pre",
    transform(text, path) {
      if (!/\.[jt]sx?$/.test(path) || path.includes("node_modules")) return undefined;
      return TEST_FILE.test(path) ? text + report(out, relative(".", path)) : instrument(path, text);
    },
  };
}

function instrument(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const inserts = [];
  const visit = (node) => {
    if (ts.isFunctionLike(node) && node.body) {
      const line = file.getLineAndCharacterOfPosition(node.body.getStart()).line + 1;
      const hit = `(globalThis.__entered ??= new Set()).add(${JSON.stringify(`SF:${path}\nDA:${line},1`)})`;
      if (ts.isBlock(node.body)) inserts.push([node.body.getStart() + 1, `${hit};`]);
      else inserts.push([node.body.getStart(), `(${hit},`], [node.body.end, ")"]);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return inserts
    .sort((a, b) => b[0] - a[0])
    .reduce((result, [offset, code]) => result.slice(0, offset) + code + result.slice(offset), text);
}

/** A file of shared cases is named like a test, but only imported by others, and reports nothing itself. */
function report(out, test) {
  const records = `["SF:${test}\\nDA:1,1", ...(globalThis.__entered ?? [])].map((each) => "TN:${test}\\n" + each + "\\nend_of_record\\n")`;
  return `\nimport { afterAll as __afterAll, expect as __expect } from "vitest";
__afterAll(() => __expect.getState().testPath.endsWith("/${test}") && process.getBuiltinModule("node:fs").appendFileSync(${JSON.stringify(out)}, ${records}.join("")));`;
}
