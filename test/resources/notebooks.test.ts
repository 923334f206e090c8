import { expect, test } from "vitest";
import { cellText } from "../../src/workspace/notebooks.ts";
import { project } from "../repo.ts";

const PREP = `${["load", "plot", "timed", "in_prose", "in_shell", "in_output"].map((name) => `def ${name}():\n    pass\n`).join("")}
class Table:
    def show(self):
        pass
`;

const code = (...source) => ({
  cell_type: "code",
  outputs: [{ text: ["in_output() zanzibar"], source: "in_output()" }],
  source,
});

const CELLS = [
  { cell_type: "markdown", source: ["# Gaps in the rainfall\n", "in_prose()"] },
  code("%matplotlib inline\n", "!pip install (a\n", "import setup_style\n", "from prep import *\n", "table = Table()"),
  code("unfinished(("),
  code("%%bash\n", "in_shell()"),
  code("def draw():\n", '    plot("a")\n', "%time timed()\n", "table.show?\n", "table.show()"),
];

const notebook = (cells, indent, language = "python") =>
  JSON.stringify({ cells, metadata: { kernelspec: { language } } }, undefined, indent);

const FILES = {
  "train.py": 'from prep import load\nif __name__ == "__main__":\n    load()\n',
  "prep.py": PREP,
  "setup_style.py": "WIDE = 1\n",
};

test.each([
  ["as Jupyter saves it", notebook(CELLS, 1)],
  ["with CRLF and a BOM", `\ufeff${notebook(CELLS, 1).replaceAll("\n", "\r\n")}`],
  ["on one line", notebook(CELLS.map((cell) => ({ ...cell, source: cell.source.join("") })))],
])("the code cells of a notebook use code, %s", async (_, text) => {
  const { repository } = await project({ ...FILES, "look.ipynb": text });
  const { edges, nodes } = await repository.export();
  const used = edges.filter(({ from }) => from === "look.ipynb");
  expect(used.map(({ to }) => to).sort()).toEqual([
    "prep.py",
    "prep.py:Table",
    "prep.py:Table.show",
    "prep.py:plot",
    "prep.py:timed",
    "setup_style.py",
  ]);
  const [line] = used.find(({ to }) => to === "prep.py:plot").sites;
  expect(text.split("\n")[line - 1]).toContain("plot(");
  expect(nodes.find(({ id }) => id === "look.ipynb").features).toEqual(["notebook: Gaps in the rainfall"]);
  expect((await repository.reach()).unreached.filter((id) => id.startsWith("prep"))).toEqual([
    "prep.py:in_output",
    "prep.py:in_prose",
    "prep.py:in_shell",
  ]);
  const found = async (words) => JSON.stringify(await repository.search(words)).includes("look.ipynb");
  expect([await found("rainfall"), await found("zanzibar")]).toEqual([true, false]);
});

test("the cells of another kernel, and a damaged notebook, give no edges", async () => {
  const files = { "r.ipynb": notebook(CELLS, 1, "R"), "cut.ipynb": '{"cells": [{"cell_type": "code", "sour' };
  const { edges } = await (await project({ ...FILES, ...files })).repository.export();
  expect(edges.filter(({ from }) => from.endsWith(".ipynb"))).toEqual([]);
  expect(cellText(`{"cells": [{"cell_type": "raw", "source": "a"}], "b": ${"[".repeat(100_000)}`)).toBe("");
});
