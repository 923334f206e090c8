// Answers that need no second call: which namesake a call runs, the line of each use, and no more than was asked for.
import { expect, test } from "vitest";
import { exploreText } from "../../src/operations/explore/text.ts";
import { fetchText } from "../../src/operations/fetch/text.ts";
import { searchText } from "../../src/operations/search/text.ts";
import { project } from "../repo.ts";

const BANS = `
-- models.py --
LIMIT = 3

class Audit:
    pass

class Log(Audit):
    pass

class User:
    def ban(self):
        return self.close() or [LIMIT, Log]

    def close(self):
        pass

class Domain:
    def ban(self):
        pass
-- views.py --
from models import Domain, User

def moderate(user: User, domain: Domain, other):
    user.ban()
    domain.ban()

def guess(other):
    other.ban()
-- tests/test_views.py --
from models import User

def test_ban():
    User().ban()
    only_in_tests = 1
`;

const OVERLOADS = `
-- Owner.java --
class Owner {
  int pet(String name) { return 1; }
  int pet(int a, int b) { return 2; }
  int both() { return pet("a") + pet(1, 2); }
}
`;

test("a call says which of the namesakes it runs, where that is proved", async () => {
  const result = await (await project(BANS)).repository.search("ban", { tests: false, source: true });
  const calls = result.results.flatMap(({ snippets }) => snippets).filter(({ kind }) => kind === "call");
  expect(calls.map(({ line, callee }) => [line, callee])).toEqual([
    [4, "models.py:User.ban"],
    [5, "models.py:Domain.ban"],
    [8, undefined],
  ]);
  expect(searchText(result)).toContain("  4 call of User.ban: user.ban()\n");
  expect(searchText(result)).not.toContain("none proved");
});

test("a search of a part does not say that the text is nowhere at all", async () => {
  const { repository } = await project(BANS);
  expect((await repository.search("only_in_tests")).results).toHaveLength(1);
  for (const options of [{ tests: false }, { path: "views.py" }]) {
    const text = searchText(await repository.search("only_in_tests", options));
    expect(text).toMatch(/^"only_in_tests" occurs nowhere in the part that was searched\./);
  }
});

test("each direct use comes with its line, proved or possible", async () => {
  const { repository } = await project(BANS);
  const text = exploreText(await repository.explore("User#ban", { direction: "dependents", tests: false }));
  expect(text).toContain("← invokes views.py:moderate [3-5]  4: user.ban()\n");
  expect(text).toContain("? views.py:guess [8]  other.ban()\n");
});

test("the types and constants that a function names share a line, and what lies behind them is counted", async () => {
  const result = await (await project(BANS)).repository.explore("User.ban", { direction: "dependencies" });
  expect(result.nodes.map(({ id }) => id)).toContain("models.py:Audit");
  expect(exploreText(result).split("\n").slice(1)).toEqual([
    "models.py:User.ban [10-11]",
    "  → invokes :User.close [13-14]",
    "  → uses LIMIT, Log",
    "Not opened: 1 node behind helpers, types and links.",
  ]);
});

test("a name stands for all its overloads, and an ID for one", async () => {
  const { repository } = await project(OVERLOADS);
  const ids = ["Owner.java:Owner.pet", "Owner.java:Owner.pet#2"];
  for (const name of ["pet", "Owner.pet"]) {
    const result = await repository.explore(name, { direction: "dependents" });
    expect(result.starts).toEqual(ids);
    expect(exploreText(result).match(/← invokes :Owner.both/g)).toHaveLength(2);
  }
  for (const id of ids) expect((await repository.fetch(id)).results.map((node) => node.id)).toEqual([id]);
});

test("a name is found in generated files too, and the answer says which files were not read", async () => {
  const { repository } = await project({
    "mail.py": "def send(valid_hours):\n    pass\n",
    "mail/reset.html": `${"<td></td>".repeat(700)}{{ valid_hours }} {{ only_generated }}`,
    "rows.csv": "valid_hours\n",
    "locales/de.json": '{"valid_hours": "Stunden"}',
  });
  for (const [text, options] of [["valid_hours"], ["valid_h.urs", { regex: true }]]) {
    const result = await repository.search(text, options);
    expect(result.results.map(({ path }) => path)).toEqual(["mail.py", "mail/reset.html"]);
    expect(searchText(result)).toContain("\nNot searched: bulk data (1), translations (1).\n");
  }
  expect((await repository.search("valid_hours", { path: "mail/**" })).unsearched).toBeUndefined();
  expect(searchText(await repository.search("who sets only_generated"))).not.toContain("nowhere");
});

test("a chain names what else each step calls", async () => {
  const { repository } = await project(BANS);
  expect(exploreText(await repository.explore("moderate", { to: "User.close" }))).toContain(
    "views.py:moderate [3-5]\n  also calls models.py:Domain.ban\n  ↓ invokes at line 4: user.ban()\n",
  );
});

test("what short nodes leave of a budget goes to a long one", async () => {
  const body = Array.from({ length: 80 }, (_, n) => `    total = total + ${n}\n`).join("");
  const { repository } = await project({
    "a.py": `def long():\n${body}\ndef a(): pass\ndef b(): pass\ndef c(): pass\n`,
  });
  const text = fetchText(await repository.fetch(["long", "a.py:a", "b", "c"]), 900);
  expect(text).toMatch(/^a\.py:long[\s\S]*total \+ 79\n/);
});
