import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { impactText } from "../../src/operations/impact/text.ts";
import { tempFolder } from "../repo.ts";
import { committed, listed } from "./edit.ts";

const WALKER = `
-- .gitignore --
report*
-- walker.py --
LIMIT = 7
class Walker:
    def visit(self, kind):
        return getattr(self, "visit_" + kind)()
    def visit_leaf(self):
        return 41
    def visit_twig(self):
        return 51
-- tests/test_walker.py --
from walker import Walker
def test_leaf():
    Walker().visit("leaf")
def test_twig():
    Walker().visit("twig")
`;
const RAN = { test_leaf: [4, 6], test_twig: [4, 8] };
const BOTH = ["test_leaf", "test_twig"];
const FILE = ".rpgraph/observed/runs.json.gz";

const lcov = (ran = RAN) =>
  Object.entries(ran)
    .map(([name, lines]) => {
      const hits = lines.map((line) => `DA:${line},1\n`).join("");
      return `TN:tests/test_walker.py::${name}\nSF:/ci/build/walker.py\n${hits}DA:1,0\nend_of_record\n`;
    })
    .join("");
const context = (name) => `tests/test_walker.py::${name}[a|b]|run`;

function json() {
  const contexts = { 1: [""], 4: BOTH.map(context), 6: [context("test_leaf")], 8: [context("test_twig")] };
  return JSON.stringify({ files: { "walker.py": { contexts } } });
}

function database(withBranches) {
  const file = join(tempFolder(), "data");
  const db = new DatabaseSync(file);
  db.exec(`CREATE TABLE file (id, path); CREATE TABLE context (id, context); INSERT INTO file VALUES (1, 'C:\\ci\\walker.py');
    CREATE TABLE line_bits (file_id, context_id, numbits); CREATE TABLE arc (file_id, context_id, fromno, tono)`);
  for (const [id, [name, lines]] of Object.entries(RAN).entries()) {
    db.prepare("INSERT INTO context VALUES (?, ?)").run(id, context(name));
    const bits = new Uint8Array(2);
    for (const line of lines) bits[line >> 3] |= 1 << (line & 7);
    if (withBranches) for (const line of lines) db.prepare("INSERT INTO arc VALUES (1, ?, -1, ?)").run(id, line);
    else db.prepare("INSERT INTO line_bits VALUES (1, ?, ?)").run(id, bits);
  }
  db.close();
  return readFileSync(file);
}

async function walker(fixture = WALKER) {
  const made = await committed(fixture);
  const observe = (report) => {
    made.write({ report });
    return made.repository.observe(join(made.root, "report"));
  };
  return { ...made, observe };
}

test.each([
  ["LCOV", lcov],
  ["LCOV as Windows saves it", () => `\ufeff${lcov().replaceAll("\n", "\r\n").replaceAll("/", "\\")}`],
  ["coverage.py's JSON", json],
  ["coverage.py's lines", () => database(false)],
  ["coverage.py's branches", () => database(true)],
])("%s narrows the possible tests", async (_, report) => {
  const { after, observe, git } = await walker();
  expect(listed(await after("walker.py"))).toEqual(BOTH);
  expect(await observe(report())).toEqual({ file: FILE, tests: 2, definitions: 3, unknownTests: [], editedSince: [] });
  const result = await after("walker.py");
  expect(listed(result)).toEqual(["test_leaf"]);
  expect(impactText(result)).toMatch(/less than a day old, from commit \w+, rules out 1 test\./);
  expect(git("status", "--porcelain")).toBe("");
});

test("a test stays if it is new, has changed, or ran code that has changed since; a moved line does not matter", async () => {
  const { observe, write, commit, files, repository } = await walker();
  await observe(lcov());
  const afterCommit = async (path, from, to) => {
    const now = { ...files, [path]: files[path].replace(from, to) };
    write(now);
    commit();
    write({ "walker.py": now["walker.py"].replace("41", "42") });
    return listed(await repository.impact());
  };
  expect(await afterCommit("walker.py", "LIMIT", "# A comment.\n\nLIMIT")).toEqual(["test_leaf"]);
  expect(await afterCommit("walker.py", "51", "52")).toEqual(BOTH);
  expect(await afterCommit("walker.py", "7", "8")).toEqual(BOTH);
  expect(await afterCommit("tests/test_walker.py", '"twig"', '"leaf"')).toEqual(BOTH);
  const added = 'def test_new():\n    Walker().visit("x")\ndef test_twig';
  expect(await afterCommit("tests/test_walker.py", "def test_twig", added)).toEqual(["test_leaf", "test_new"]);
});

test("coverage says nothing of code that runs on import, or of a new decorator", async () => {
  const { observe, after } = await walker();
  await observe(lcov());
  expect(listed(await after("walker.py", "7", "8"))).toEqual(BOTH);
  expect(listed(await after("walker.py", "    def visit_leaf", "    @wrap\n    def visit_leaf"))).toEqual(BOTH);
  await observe(`${lcov()}TN:\nSF:walker.py\nDA:6,1\nend_of_record\n`);
  expect(listed(await after("walker.py"))).toEqual(BOTH);
});

test("coverage also rules out a test whose edges lead through a branch that it does not take, until a signature changes", async () => {
  const source = WALKER.replace(
    'getattr(self, "visit_" + kind)()',
    'self.visit_leaf() if kind == "leaf" else self.visit_twig()',
  );
  const { observe, after } = await walker(`${source}def test_name():\n    assert Walker.visit_leaf.__name__\n`);
  expect((await after("walker.py")).tests).toHaveLength(3);
  await observe(lcov({ ...RAN, test_name: [] }));
  expect(listed(await after("walker.py"))).toEqual(["test_leaf", "test_name"]);
  expect(listed(await after("walker.py", "visit_leaf(self)", "visit_leaf(self, a=1)"))).toHaveLength(3);
});

test("a cached result, or a shared fixture, counts for the tests that came after the first", async () => {
  const { observe, after } = await walker(`
-- .gitignore --
report
-- rates.py --
from functools import cache
def read():
    return 41
@cache
def rates():
    return read()
def price(cheap):
    return 0 if cheap else rates()
def connect():
    return 51
-- tests/test_a.py --
import pytest, rates
@pytest.fixture(scope="session")
def db():
    rates.connect()
def test_first(db):
    rates.price(False)
def test_second(db):
    rates.price(False)
def test_other():
    pass
`);
  const [first, second, other] = ["first", "second", "other"].map((name) => `tests/test_a.py::test_${name}|run`);
  const contexts = { 3: [first], 6: [first], 8: [first, second], 10: ["tests/test_a.py::test_first|setup"] };
  await observe(
    JSON.stringify({ files: { "rates.py": { contexts }, "tests/test_a.py": { contexts: { 10: [other] } } } }),
  );
  expect(listed(await after("rates.py"))).toEqual(["test_first", "test_second"]);
  expect(listed(await after("rates.py", "51"))).toEqual(["test_first", "test_second"]);
});

test("a fixture for all tests is not credited with what another fixture ran beside it", async () => {
  const { observe, after } = await walker(`
-- .gitignore --
report
-- app.py --
def connect():
    return 41
@register
def log_in():
    return 51
-- tests/test_a.py --
import pytest, app
@pytest.fixture(scope="session")
def db():
    app.connect()
@pytest.fixture
def user():
    app.log_in()
def test_first(db, user):
    pass
def test_second(db):
    pass
`);
  const setUp = ["tests/test_a.py::test_first|setup"];
  const files = { "app.py": { 2: setUp, 5: setUp }, "tests/test_a.py": { 11: ["tests/test_a.py::test_second|run"] } };
  await observe(
    JSON.stringify({
      files: Object.fromEntries(Object.entries(files).map(([path, contexts]) => [path, { contexts }])),
    }),
  );
  expect(listed(await after("app.py"))).toEqual(["test_first", "test_second"]);
  expect(listed(await after("app.py", "51"))).toEqual(["test_first"]);
});

test("what ran on import keeps the tests whose files or decorators ran it", async () => {
  const { observe, after } = await walker(`
-- .gitignore --
report
-- lib.py --
def make():
    return 41
def build():
    return make()
def run(fresh):
    return build() if fresh else 0
def wrap():
    def inner():
        return 51
    return inner
call = wrap()
-- tests/test_a.py --
import lib
SHARED = lib.build()
def test_shared():
    lib.run(False)
-- tests/test_b.py --
import lib, pytest
@pytest.mark.parametrize("x", [lib.build()])
def test_each(x):
    lib.run(False)
def test_other():
    lib.run(False), lib.call()
`);
  const [shared, each, other] = ["a.py::test_shared", "b.py::test_each", "b.py::test_other"].map(
    (name) => `tests/test_${name}|run`,
  );
  const contexts = { 2: [""], 4: [""], 6: [shared, each, other], 8: [""], 9: [other], 10: [""] };
  await observe(JSON.stringify({ files: { "lib.py": { contexts } } }));
  expect(listed(await after("lib.py"))).toEqual(["test_each", "test_shared"]);
  expect(listed(await after("lib.py", "51"))).toEqual(["test_other"]);
});

test("coverage rules out a test that calls a method's base, but never has its class", async () => {
  const { observe, after } = await walker(`
-- .gitignore --
report
-- lib.py --
class Base:
    def go(self):
        return 0
class Other(Base):
    def go(self):
        return 41
def run(item: Base):
    return item.go()
-- tests/test_a.py --
import lib
def test_base():
    lib.run(lib.Base())
`);
  expect(listed(await after("lib.py"))).toEqual(["test_base"]);
  await observe("TN:test_base\nSF:lib.py\nDA:3,1\nDA:8,1\nend_of_record\n");
  expect(listed(await after("lib.py"))).toEqual([]);
});

test("reports of parts of a suite add up, and the answer gives the age of the oldest", async () => {
  const { observe, after, root, write, repository } = await walker();
  const ago = (days) => new Date(Date.now() - days * 86_400_000);
  write({ report: lcov({ test_leaf: RAN.test_leaf }) });
  for (const path of ["walker.py", "tests/test_walker.py"]) utimesSync(join(root, path), ago(4), ago(4));
  utimesSync(join(root, "report"), ago(3.5), ago(3.5));
  await repository.observe([join(root, "report")]);
  expect(listed(await after("walker.py"))).toEqual(BOTH);
  await observe(lcov({ test_twig: RAN.test_twig }));
  const result = await after("walker.py");
  expect(listed(result)).toEqual(["test_leaf"]);
  expect(impactText(result)).toContain("3 days old");
});

test("a report that is older than the code narrows nothing there", async () => {
  const { after, root, write, repository } = await walker();
  write({ report: lcov() });
  utimesSync(join(root, "report"), 1e9, 1e9);
  expect((await repository.observe(join(root, "report"))).editedSince).toContain("walker.py");
  expect(listed(await after("walker.py"))).toEqual(BOTH);
});

test("a bad report gets its reason, and loses nothing", async () => {
  const { observe, after, repository, root } = await walker();
  await observe(lcov());
  const firstOnly = { 4: [context("test_leaf")], 6: [context("test_leaf")], 8: [context("test_twig")] };
  const refusals = [
    ["hello", "neither LCOV"],
    [JSON.stringify({ files: { "walker.py": { contexts: firstOnly } } }), "COVERAGE_CORE=ctrace"],
    ["{}", "no report of coverage.py"],
    [lcov().slice(0, -15), "ends in the middle"],
    [lcov().replace(/TN:.*/g, "TN:"), "do not say which test"],
    [lcov().replace(/TN:.*/g, "TN:suite"), '"suite"'],
    [lcov().replaceAll("build/walker", "other"), "no source file"],
  ];
  for (const [report, reason] of refusals) await expect(observe(report)).rejects.toThrow(reason);
  await expect(repository.observe(join(root, "gone"))).rejects.toThrow("Cannot read the coverage");
  await expect(repository.observe([])).rejects.toThrow("at least one");
  expect(listed(await after("walker.py"))).toEqual(["test_leaf"]);
});

test.each([
  ["damaged", "x"],
  ["newer rpgraph", gzipSync('{"version":2}')],
])("a kept file that is unreadable (%s) warns, narrows nothing and is not overwritten", async (cause, content) => {
  const { observe, after, write, warnings } = await walker();
  write({ [FILE]: content });
  expect(listed(await after("walker.py"))).toEqual(BOTH);
  expect(warnings.join()).toContain(cause);
  await expect(observe(lcov())).rejects.toThrow(cause);
});

test("the command reads a report from the working directory", async () => {
  const { write, cli } = await walker();
  write({ report: lcov() });
  expect(cli(["observe", "report"]).stdout).toContain("Observed 2 tests running 3 functions");
});
