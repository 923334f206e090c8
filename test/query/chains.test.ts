import { expect, test } from "vitest";
import { exploreText } from "../../src/operations/explore/text.ts";
import { project } from "../repo.ts";

const FILES = {
  "app/clean.py": "def sanitize(text):\n    return text\n",
  "app/steps.py": `from app.clean import sanitize

class Step:
    def run(self):
        pass

class Clean(Step):
    def run(self):
        sanitize("a")

def left(step: Step):
    step.run()

def right(step: Step):
    step.run()

def main():
    def inner():
        left(None)
        right(None)
    return 1
`,
  "app/pool.py": `from app.clean import sanitize

class Pool:
    def push(self, job):
        pass

def work():
    sanitize("b")

def new_pool():
    work()
    return Pool()

def schedule(pool: Pool):
    pool.push(1)

def blind(thing):
    getattr(thing, "x").run()

def alone():
    pass
`,
  "tests/test_clean.py": `from app.clean import sanitize

def helper():
    sanitize("")

def test_clean():
    helper()
`,
};
const SANITIZE = "app/clean.py:sanitize";
const steps = (...names) => [...names.map((name) => `app/steps.py:${name}`), SANITIZE];

test("chains pass through closures and overrides, with each step's line", async () => {
  const { repository } = await project(FILES);
  const result = await repository.explore("main", { to: "sanitize" });
  expect(result.paths).toEqual([
    steps("main", "main.inner", "left", "Clean.run"),
    steps("main", "main.inner", "right", "Clean.run"),
  ]);
  expect(exploreText(result)).toBe(`Chain 1, 4 steps:
app/steps.py:main [17-21]
  ↓ contains
:main.inner [18-20]
  also calls right
  ↓ invokes at line 19: left(None)
:left [11-12]
  ↓ invokes (via Step.run) at line 12: step.run()
:Clean.run [8-9]
  ↓ invokes at line 9: sanitize("a")
app/clean.py:sanitize [1-2]

Chain 2, 4 steps:
… as in the first, up to
app/steps.py:main.inner [18-20]
  ↓ invokes at line 20: right(None)
:right [14-15]
  ↓ invokes (via Step.run) at line 15: step.run()
:Clean.run [8-9]
… and on as in the first`);
  const one = await repository.explore("main", { to: "sanitize", limit: 1 });
  expect(exploreText(one)).toContain("1 of 2 shortest chains shown");
  expect((await repository.explore("main", { to: "sanitize", depth: 2 })).paths).toEqual([]);
});

test("a class, file or folder stands for what it holds, and the direction can be turned", async () => {
  const { repository } = await project(FILES);
  const paths = async (from, options) => (await repository.explore(from, options)).paths;
  expect(await paths("Clean", { to: "app/clean.py" })).toEqual([steps("Clean", "Clean.run")]);
  expect(await paths("test_clean", { to: "app/" })).toEqual([
    ["tests/test_clean.py:test_clean", "tests/test_clean.py:helper", SANITIZE],
  ]);
  expect(await paths("sanitize", { to: "left", direction: "dependents" })).toEqual([
    steps("left", "Clean.run").reverse(),
  ]);
  await expect(paths("left", { to: "left" })).rejects.toMatchObject({ code: "usage" });
  await expect(paths("left", { to: "sanitise" })).rejects.toThrow(SANITIZE);
});

test.each([
  ["sanitize", "left", "reverse", "There is one the other way"],
  ["schedule", "sanitize", "built_by", "? its Pool is made by\n:new_pool"],
  ["blind", "sanitize", "possible", "? may use at line 18"],
  ["alone", "sanitize", undefined, "are not seen"],
])("from %s to %s there is no path, and the answer gives what comes nearest", async (from, to, reason, text) => {
  const { repository } = await project(FILES);
  const result = await repository.explore(from, { to });
  expect([result.paths, result.nearMiss?.reason]).toEqual([[], reason]);
  expect(exploreText(result)).toContain(text);
});

test("tests can be left out, and are counted", async () => {
  const { repository } = await project(FILES);
  const all = await repository.explore("sanitize");
  const result = await repository.explore("sanitize", { tests: false });
  expect(result.nodes).toEqual(all.nodes.filter((node) => !node.path.startsWith("tests/")));
  expect(result.testsLeftOut).toBe(2);
  expect(exploreText(result)).toMatch(/\n2 nodes of tests left out\.$/);
});
