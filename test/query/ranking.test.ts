// What the ranker knows beyond the text and the code: template words, files that change together, and history.
import { expect, test } from "vitest";
import { readHistory } from "../../src/ranking/history.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { taskOf } from "../../src/ranking/query-form.ts";
import { acrossFiles } from "../../src/ranking/ranking.ts";
import { templateDiscount } from "../../src/ranking/template.ts";
import { termOf } from "../../src/words/terms.ts";
import { project } from "../repo.ts";

test.each([
  ["## Title\n\nTotals are wrong\nMore", "Totals are wrong"],
  ["**Title:** Totals are wrong", "Totals are wrong"],
  ["[Bug]: Totals are wrong", "Totals are wrong"],
  ["fix(cart): totals are wrong", "(cart) totals are wrong"],
  ["Bug report\n==========\nTotals are wrong", "Totals are wrong"],
  ["Title is cut off", "Title is cut off"],
  ["Title", "Title"],
])("the title of %j", (text, title) => {
  expect(readIssue(text).title).toBe(title);
});

test("a word of every report tells little, however rare it is in the code", () => {
  expect(templateDiscount(termOf("expected"), 8)).toBeLessThan(0.2);
  expect(templateDiscount(termOf("fix"), 8)).toBeLessThan(0.5);
  expect(templateDiscount(termOf("voucher"), 8)).toBe(1);
});

test("a heading and a commit's verb find no namesakes", async () => {
  const { repository } = await project({
    "history.py": "def title(page):\n    return page.title.title()\n",
    "migrations/fix_rows.py": "def fix(rows):\n    return rows\n",
    "cart.py": "def total(cart):\n    return sum(cart.prices) - cart.voucher\n",
  });
  for (const text of ["# Title\nThe voucher is ignored", "fix: the voucher is ignored"]) {
    expect((await repository.locate(text)).files.map(({ id }) => id)).toEqual(["cart.py"]);
  }
});

test("one file does not fill a search, and its best hit stands for all of them", () => {
  const hits = [0.3, 0.25, 0.2, 0.15, 0.1].map((share, index) => ({ share, file: "abbbc"[index] }));
  expect(acrossFiles(hits, ({ file }) => file).map(({ share }) => share)).toEqual([0.25, 0.3, 0.1, 0.2, 0.15]);
});

test.each([
  ["Evict entries when the cache is full", "behaviour"],
  ["where are vouchers checked", "behaviour"],
  ["rasterise a glyph", "behaviour"],
  ["how the cache evicts entries", "question"],
  ["index and constraint helpers for tables", "question"],
  ["hooks for the request lifecycle", "question"],
  ["the cache", "question"],
  ["evict", "question"],
  ["", "question"],
])("%j is ranked as a %s", (query, task) => {
  expect(taskOf(query)).toBe(task);
});

test("the files that implement the best hit come with it, though they share no word with the text", async () => {
  const { repository } = await project({
    "base.py": 'class Store:\n    def put(self):\n        """Vouchers expire at midnight."""\n',
    "disk.py": "from base import Store\n\nclass Disk(Store):\n    def put(self):\n        pass\n",
    "other.py": "def put():\n    pass\n",
  });
  const { files } = await repository.locate("Vouchers expire too early");
  expect(files.map(({ id }) => id)).toEqual(["base.py", "disk.py"]);
});

test("what history shows to change with the best file comes with it, unless it has gone", async () => {
  const { repository, root, write, commit } = await project({ "idle.py": "x = 1\n" }, { git: true });
  for (const n of [1, 2, 3]) {
    const [code, other] = [`def redeem(voucher):\n    return ${n}\n`, `y = ${n}\n`];
    write({ "cart.py": code, "wire format.py": other, "gone.py": other, "db/schema.sql": `-- ${n}\n` });
    commit();
  }
  write({ "gone.py": null });
  const { files, resources } = await repository.locate("A voucher cannot be redeemed");
  expect(files.map(({ id }) => id)).toEqual(["cart.py", "wire format.py"]);
  expect(files[1].reason).toBe("changed in 3 of the last 3 commits to cart.py");
  expect(resources.map(({ id }) => id)).toEqual(["db/schema.sql"]);
  const [latest] = await readHistory(`${root}/db`, "HEAD");
  expect(latest).toEqual(["schema.sql"]);
  expect(await readHistory(root, "no-such-branch")).toEqual([]);
});

test("a word that is also the name of a resource is no definition", async () => {
  const { repository } = await project({ Makefile: "all:\n\ttrue\n", "build.py": "def run():\n    pass\n" });
  expect((await repository.locate("The Makefile calls `run`")).functions[0].id).toBe("build.py:run");
  expect((await repository.search("Makefile")).results[0].id).toBe("Makefile");
});

test("of two types with one name, the one that its file is named after comes first", async () => {
  const { repository } = await project({
    "channel.py": "class RateLimit:\n    pass\n\ndef open():\n    return RateLimit()\n",
    "rate_limit.py": "class RateLimit:\n    pass\n",
  });
  expect((await repository.search("RateLimit")).results[0].id).toBe("rate_limit.py:RateLimit");
});
