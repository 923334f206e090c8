import { expect, test } from "vitest";
import { impactText } from "../../src/operations/impact/text.ts";
import { committed, ids, listed } from "./edit.ts";

const SITE = `
-- pyproject.toml --
[project]
name = "site"
version = "41"
dependencies = ["flask"]
-- .rpgraph/config.toml --
max_file_bytes = 2000
-- README.md --
Call \`show_page\` 41 times.
-- web/pages.py --
from flask import render_template

def show_page():
    return render_template("page.html")
-- web/templates/page.html --
<p>41</p>
-- web/locale/de.json --
{ "count": 41 }
-- sums/add.py --
def add():
    return 41
-- tests/test_pages.py --
from web.pages import show_page

def test_page():
    show_page()
-- tests/test_add.py --
from sums.add import add

def test_add():
    add()
`;

test("a resource is followed through its edges, and one without any is named and widens to the code beside it", async () => {
  const { after } = await committed(SITE);
  const template = await after("web/templates/page.html");
  expect(template).toMatchObject({ changed: [{ id: "web/templates/page.html", kind: "resource" }], notAnalysed: [] });
  expect([ids(template.affected), listed(template)]).toEqual([["web/pages.py:show_page"], ["test_page"]]);

  const words = await after("web/locale/de.json");
  expect(words).toMatchObject({ notAnalysed: [{ path: "web/locale/de.json" }], lowerBound: true });
  expect(listed(words)).toEqual(["test_page"]);
  expect(impactText(words)).toContain("Not analysed (1)");
});

test("a manifest means every test, and prose means none", async () => {
  const { after } = await committed(SITE);
  expect(listed(await after("pyproject.toml"))).toEqual(["test_add", "test_page"]);
  const prose = await after("README.md");
  expect([ids(prose.changed), listed(prose)]).toEqual([["README.md"], []]);
});

test("a file that grows past the limit is not called removed, and edits to it are not passed over", async () => {
  const { after, write, commit, repository } = await committed(SITE);
  const padding = "# padding\n".repeat(300);
  const skipped = {
    changed: [],
    notAnalysed: [{ path: "sums/add.py", reason: expect.stringMatching(/^skipped: oversized/) }],
  };
  const grown = await after("sums/add.py", "41", `41\n${padding}`);
  expect(grown).toMatchObject(skipped);
  expect(listed(grown)).toContain("test_add");
  write({ "sums/add.py": `${padding}x = 1\n` });
  commit();
  write({ "sums/add.py": `${padding}x = 2\n` });
  expect(await repository.impact()).toMatchObject(skipped);
});

test("a file that is not text is listed", async () => {
  const { write, repository } = await committed(SITE);
  write({ "tests/sample.bin": Buffer.of(0, 1, 2) });
  const result = await repository.impact();
  expect(result.notAnalysed.map(({ path }) => path)).toEqual(["tests/sample.bin"]);
  expect(listed(result)).toEqual(["test_add", "test_page"]);
});
