import { expect, test } from "vitest";
import { project } from "../repo.ts";

const usersOf = async (files, id) => {
  const { edges, possible } = await (await project(files)).repository.explore(id, {
    direction: "dependents",
    depth: 1,
  });
  return { proved: edges.map(({ from }) => from), possible: possible.map(({ from }) => from) };
};

test("a call on a library's object may run a method that was added to its type", async () => {
  const files = {
    "dates.js": "Date.prototype.addDays = function () {};\n",
    "plan.js": "export function next() { return new Date().addDays(1); }\n",
  };
  expect(await usersOf(files, "dates.js:Date.addDays")).toEqual({ proved: [], possible: ["plan.js:next"] });
});

test("it may run a method of a class that its file uses, and of no other", async () => {
  const files = {
    "jobs.py": "class Job:\n    def launch(self): pass\n",
    "near.py": "from proxies import Lazy\nfrom jobs import Job\ndef start(): Lazy(Job).launch()\n",
    "far.py": "from rockets import Rocket\ndef start(): Rocket().launch()\n",
  };
  expect(await usersOf(files, "jobs.py:Job.launch")).toEqual({ proved: [], possible: ["near.py:start"] });
});

test("a class uses the type alias that it names as its base", async () => {
  const files = { "a.ts": "interface Base { a: 1 }\ntype Same = Base;\nexport interface Shape extends Same {}\n" };
  expect((await usersOf(files, "a.ts:Same")).proved).toEqual(["a.ts:Shape"]);
});
