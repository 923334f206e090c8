// A flow in one answer: the branch of each call, and nothing that would bury the calls.
import { expect, test } from "vitest";
import { guardOf } from "../../src/operations/explore/guards.ts";
import { exploreText } from "../../src/operations/explore/text.ts";
import { searchText } from "../../src/operations/search/text.ts";
import { project } from "../repo.ts";

test.each([
  ["def f():\n  if a:\n    for x in y:\n      go()", "if a"],
  ["def f():\n  if a:\n    b()\n  go()", undefined],
  ["def f():\n  if a:\n    b()\n# note\n  else:\n    go()", "else of if a"],
  ["def f():\n  try:\n    b()\n  except Gone:\n    go()", "except Gone"],
  ["def f():\n  default = [\n    go()\n  ]", undefined],
  ["def f():\n  if a:\n    go()\n  go()", undefined],
  ["f() {\n\tif a {\n\t\tb()\n\t} else if c {\n\t\tgo()\n\t}\n}", "else if c"],
  ["f()\n{\n  if (a)\n  {\n    b();\n  }\n  else\n  {\n    go();\n  }\n}", "else of if (a)"],
  ["f() {\n  if (\n    a &&\n    b\n  ) {\n    go();\n  }\n}", "if ( a && b )"],
  ["f() {\n  if (\n    a &&\n    go()\n  ) {\n    b();\n  }\n}", undefined],
  ["def f\r\n  unless a\r\n    go()\r\n  end\r\nend", "unless a"],
])("the guard of go() in %j is %s", (code, guard) => {
  const lines = code.split("\n");
  const sites = lines.flatMap((line, index) => (line.includes("go()") ? index + 1 : []));
  expect(guardOf(lines, sites, 1)).toBe(guard);
});

const SHOP = {
  "log.py": "class Log:\n    @staticmethod\n    def note():\n        flush()\n\ndef flush():\n    pass\n",
  "shop.py": `from log import Log

class Receipt:
    pass

def order(paid):
    Log.note()
    if paid:
        ship()
    else:
        remind()

def ship():
    return Receipt()

def remind():
    pass
`,
  ...Object.fromEntries(
    Array.from({ length: 7 }, (_, n) => [`user${n}.py`, "from log import Log\n\ndef use():\n    Log.note()\n"]),
  ),
};

test("calls come with their branches, and a helper is not opened unless edges are asked for", async () => {
  const { repository } = await project(SHOP);
  const result = await repository.explore("order", { direction: "dependencies" });
  expect(result.helpers).toEqual(["log.py:Log.note"]);
  expect(result.nodes.map(({ id }) => id)).toContain("log.py:flush");
  const text = exploreText(result);
  expect(text).toContain(`
  → invokes log.py:Log.note [2-4]  (helper)
  → invokes shop.py:ship [13-14]  if paid
    → makes Receipt
  → invokes :remind [16-17]  else of if paid
`);
  expect(text).toMatch(/\nNot opened: 1 node /);
  const opened = await repository.explore("order", { direction: "dependencies", edges: ["invokes"] });
  expect(exploreText(opened)).toContain("    → invokes :flush");
  // To its own class, a helper is a member like any other.
  expect(exploreText(await repository.explore("Log", { direction: "dependencies" }))).toContain("→ invokes :flush");
});

test("a long folder is not repeated, and the short form names the node", async () => {
  const folder = "src/main/java/org/example/shop/orders";
  const { repository } = await project({
    [`${folder}/Cart.java`]: "class Cart { void pay() { Till.ring(); } }",
    [`${folder}/Till.java`]: "class Till { static void ring() {} }",
  });
  expect(exploreText(await repository.explore("Cart.pay"))).toContain("→ invokes …/Till.java:Till.ring");
  expect((await repository.explore("…/Till.java:Till.ring")).starts).toEqual([`${folder}/Till.java:Till.ring`]);
});

test("rows of data that start alike are given as one, with their lines", async () => {
  const rows = Array.from({ length: 6 }, (_, n) => `INSERT INTO owners (name, telephone) VALUES ('a', ${n});\n`);
  const result = await (await project({ "a.py": "x = 1\n", "seed.sql": rows.join("") })).repository.search(
    '"telephone"',
  );
  expect(result.results[0].snippets).toHaveLength(6);
  expect(searchText(result)).toMatch(/\n {2}1: INSERT.* \(lines 2-6 start alike\)$/);
});

test("a chain with one guess is given before a shorter one with two", async () => {
  const { repository } = await project({
    "a.py": `class Box:
    def __init__(self):
        self.first()

    def first(self):
        second()

def start(thing):
    thing.first()

def second():
    third()

def third(other=None):
    other.finish()
    fourth()

def fourth():
    End().finish()

class End:
    def finish(self):
        pass
`,
  });
  const { nearMiss } = await repository.explore("start", { to: "End.finish" });
  expect(nearMiss?.steps.map(({ kind }) => kind)).toEqual(["possible", "invokes", "invokes", "invokes", "invokes"]);
});
