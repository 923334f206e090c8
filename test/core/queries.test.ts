import { expect, test } from "vitest";
import { exploreText } from "../../src/operations/explore/text.ts";
import { fetchText } from "../../src/operations/fetch/text.ts";
import { tokensOf } from "../../src/operations/shared/format.ts";
import { project } from "../repo.ts";

const STORES = `
-- store/base.py --
class Store:
    def __init__(self):
        self.items = []

    def save(self):
        """Write the items out."""
-- store/disk.py --
from store.base import Store

class Disk(Store):
    def save(self):
        super().save()

class Cloud(Store):
    def save(self):
        super().save()
-- app.py --
from store.base import Store
from store.disk import Disk

def flush(store: Store):
    store.save()

def guess(thing):
    thing.save()

def main():
    flush(Disk())
`;
const edgesOf = ({ edges }) => edges.map(({ from, kind, to, via }) => [from, kind, to, via].filter(Boolean).join(" "));

test("the dependents of a method include callers of what it overrides, and unresolved calls stand apart", async () => {
  const { repository } = await project(STORES);
  const result = await repository.explore("Disk.save", { direction: "downstream" });
  expect(result.direction).toBe("dependents");
  expect(edgesOf(result)).toEqual([
    "app.py:flush invokes store/disk.py:Disk.save store/base.py:Store.save",
    "app.py:main invokes app.py:flush",
  ]);
  expect(result.possible).toEqual([
    { from: "app.py:guess", to: "store/disk.py:Disk.save", sites: [8], code: "thing.save()" },
  ]);
  expect(exploreText(result)).toMatch(
    /← invokes \(via Store.save\) app.py:flush[\s\S]*Possible[\s\S]*\? app.py:guess \[8\]/,
  );
});

test("whoever constructs a class or its heir calls its constructor", async () => {
  const { repository } = await project(STORES);
  expect(edgesOf(await repository.explore("Store.__init__", { direction: "dependents" }))).toEqual([
    "app.py:main invokes store/base.py:Store.__init__ store/disk.py:Disk",
  ]);
});

test("explore filters by edge and by kind, and limits its answer", async () => {
  const { repository } = await project(STORES);
  const found = async (id, options) => (await repository.explore(id, options)).nodes.slice(1).map((node) => node.id);
  expect(await found("Store", { edges: ["inherits"] })).toEqual(["store/disk.py:Cloud", "store/disk.py:Disk"]);
  expect(await found("main", { direction: "dependencies", edges: ["invokes"], kinds: ["method"], depth: -1 })).toEqual([
    "store/base.py:Store.save",
  ]);
  expect(await found("app.py", { edges: ["depends_on"], depth: 1 })).toEqual(["store/base.py", "store/disk.py"]);
  expect(await repository.explore("Store", { edges: ["inherits"], limit: 2 })).toMatchObject({
    nodes: [{}, {}],
    total: 3,
  });
  const [area] = (await repository.map()).areas;
  expect(
    await found(area.id, { direction: "dependencies", edges: ["composes"], kinds: ["file"], depth: 3 }),
  ).toHaveLength(area.files);
  await expect(repository.explore("main", { edges: ["calls"] })).rejects.toThrow("no edge kind");
});

test("a node can be named in many ways", async () => {
  const { root, repository } = await project(STORES);
  const id = "store/disk.py:Disk.save";
  const spellings = [id, "Disk.save", "disk.py:Disk.save", "./store\\disk.py:Disk.save", `${root}/${id}`, "disk.py:5"];
  const { results } = await repository.fetch([...spellings, "store/disk.py->METHOD->save[in:Disk]"]);
  expect(new Set(results.map((node) => node.id))).toEqual(new Set([id]));
  await expect(repository.fetch("save")).rejects.toMatchObject({
    code: "ambiguous_id",
    message: expect.stringContaining(id),
  });
  await expect(repository.fetch("flsuh")).rejects.toMatchObject({
    code: "unknown_id",
    message: expect.stringContaining("app.py:flush"),
  });
});

test("fetch gives numbered source, or an outline of what is large", async () => {
  const methods = Array.from(
    { length: 60 },
    (_, i) => `    def step${i}(self):\n${"        self.count += 1\n".repeat(20)}`,
  );
  const { repository, write } = await project(STORES);
  write({ "big.py": `class Big:\n${methods.join("")}` });
  const small = await repository.fetch("flush");
  expect(small.results[0].source).toBe("def flush(store: Store):\n    store.save()");
  expect(fetchText(small)).toMatch(/calls: store\/base.py:Store.save\ncalled by: main\n4 {2}def flush/);
  const big = fetchText(await repository.fetch("Big"));
  expect(big).toContain("  2-22  def step0(self)");
  expect(big).toContain("Fetch big.py:Big.NAME");
  expect(tokensOf(big)).toBeLessThan(2000);
});

test("the command's exit codes, errors and output", async () => {
  const { cli } = await project({ "a.py": 'def f():\n    return "\x1b[2J\u009b"\n' });
  expect(cli(["search", "nothing", "like", "this"]).status).toBe(0);
  for (const args of [["fetch", "missing"], ["explore", "f", "--depth", "x"], ["mpa"], ["fetch"]]) {
    const { status, stdout } = cli([...args, "--json"]);
    expect([status, Object.keys(JSON.parse(stdout).error)]).toEqual([2, ["code", "message"]]);
  }
  expect(cli(["mpa"]).stderr).toContain("Did you mean map?");
  expect(cli(["impact"])).toMatchObject({ status: 1, stderr: expect.stringContaining("not in a git repository") });
  for (const flags of [[], ["--json"]])
    expect(cli(["fetch", "f", ...flags]).stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(cli(["fetch", "--help"]).stdout).toContain("Examples:");
});
