import { expect, onTestFinished, test, vi } from "vitest";
import { SharedTable } from "../../src/indexer/shared-table.ts";
import { project } from "../repo.ts";

const machine = vi.hoisted(() => ({ cores: 1 }));
vi.mock("node:os", async (original) => ({ ...(await original()), availableParallelism: () => machine.cores }));

/** Enough files for two linkers, whose edges rest on a manifest, on flow between files, and on a template. */
function manyFiles(method) {
  const files = {
    "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["code"]\n',
    "templates/page.html": "<p>{{ title }}</p>\n",
    "code/base.py": `class Base:\n    def ${method}(self):\n        return open("templates/page.html")\n`,
  };
  for (let n = 0; n < 510; n++) {
    files[`app/m${n}.py`] = `from base import Base
from app.m${(n + 1) % 510} import use_${(n + 1) % 510}
class C${n}(Base): pass
def use_${n}(thing):
    thing.run()
use_${(n + 1) % 510}(C${n}())
`;
  }
  return files;
}

function countWorkers() {
  const seen = { count: 0 };
  const note = () => seen.count++;
  process.on("worker", note);
  onTestFinished(() => process.off("worker", note));
  return seen;
}

test("any number of threads gives one graph, at first and after a large update", async () => {
  const workers = countWorkers();
  const graphs = [];
  for (const cores of [1, 3]) {
    machine.cores = cores;
    const { repository, write } = await project(manyFiles("run"));
    const stages = [await repository.export()];
    write({ "code/base.py": manyFiles("walk")["code/base.py"] });
    stages.push(await repository.export());
    // Only a worker has read the manifest, and an edit to it must still be noticed.
    write({ "pyproject.toml": "" });
    stages.push(await repository.export());
    graphs.push(stages.map(({ nodes, edges }) => ({ nodes, edges })));
    expect(workers.count).toBe(cores === 1 ? 0 : 6);
  }
  expect(graphs[1]).toEqual(graphs[0]);
  const count = (kind) => graphs[1].map(({ edges }) => edges.filter(kind).length);
  expect(count(({ basis }) => basis === "flow")).toEqual([510, 0, 0]);
  expect(count(({ kind }) => kind === "inherits")).toEqual([510, 510, 0]);
}, 120_000);

test("a shared table gives back what was added, until it is full", () => {
  const keys = ["", "a", "ab", "größe", "\ud800", "x".repeat(300)];
  const table = SharedTable.withRoom(keys.length, 400);
  for (const [n, key] of keys.entries()) expect(table.add(key, new Uint8Array(n).fill(n))).toBe(true);
  const other = new SharedTable(table.memory);
  for (const [n, key] of keys.entries()) expect([...other.get(key)]).toEqual(Array(n).fill(n));
  expect(other.get("b")).toBeUndefined();
  expect(table.add("large", new Uint8Array(1000))).toBe(false);
  expect(table.add("one too many", new Uint8Array())).toBe(false);
  expect(other.get("large")).toBeUndefined();
});
