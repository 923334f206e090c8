import { expect, test } from "vitest";
import { project } from "../repo.ts";

const each = (count, name, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${name}${n}.py`, text]));
const edgesOf = async (repository) => (await repository.export()).edges.filter(({ kind }) => kind !== "composes");

/** Applies each edit, checks the graph against a fresh one, and gives how many files were linked and the flow edges. */
async function replay(files, edits) {
  const { repository, write } = await project(files);
  await repository.index();
  const steps = [];
  let current = files;
  for (const edit of edits) {
    write(edit);
    current = { ...current, ...edit };
    const { relinked } = await repository.index();
    const edges = await edgesOf(repository);
    expect(edges).toEqual(await edgesOf((await project(current)).repository));
    steps.push({ relinked, flow: edges.filter(({ basis }) => basis === "flow").length });
  }
  return steps;
}

const LIBRARY = "class Job:\n    def go(self): pass\ndef start(given):\n    given.go()\n";
const CALLER = "from lib import Job, start\nstart(Job())\n";

test("one more caller relinks the callee's file only if the name becomes too common, or stops being so", async () => {
  const files = { "lib.py": LIBRARY, "last.py": "", "more.py": "", ...each(23, "caller", CALLER), "extra.py": "" };
  const edits = ["last.py", "more.py", "extra.py"].map((path) => ({ [path]: CALLER }));
  expect(await replay(files, [...edits, { "extra.py": "" }, { "more.py": "" }])).toEqual([
    { relinked: 1, flow: 1 },
    { relinked: 2, flow: 0 },
    { relinked: 1, flow: 0 },
    { relinked: 1, flow: 0 },
    { relinked: 2, flow: 1 },
  ]);
});

test("a new result relinks the files that use the result, and not those that only call the function", async () => {
  const library = (made) =>
    `class A:\n    def go(self): pass\nclass B:\n    def go(self): pass\ndef make():\n    return ${made}()\n`;
  const files = {
    "lib.py": library("A"),
    "user.py": "from lib import make\nmake().go()\n",
    ...each(5, "caller", "from lib import make\nmake()\n"),
  };
  expect(await replay(files, [{ "lib.py": library("B") }])).toEqual([{ relinked: 2, flow: 0 }]);
});

test("a call that passes something else changes the answer, though the same files make calls", async () => {
  const files = { "lib.py": LIBRARY, "caller.py": CALLER };
  const edits = [
    { "caller.py": CALLER.replace("Job())", "Job)") },
    { "caller.py": CALLER.replace("Job())", "start)") },
  ];
  expect((await replay(files, edits)).at(-1)).toEqual({ relinked: 2, flow: 0 });
});

test("new versions and settings of a JavaScript workspace link nothing, and a new list of packages does", async () => {
  const workspace = (packages, version) =>
    `catalog:\r\n  x: ^${version}\r\npackages:\r\n# ours\r\n- ${packages}/*\r\n\r\nfast: ${version}\r\n`;
  const manifest = (version) => JSON.stringify({ name: "a", version, dependencies: { x: `^${version}` } });
  const { repository, write } = await project({
    "pnpm-workspace.yaml": workspace("libs", "1.0.0"),
    "libs/a/package.json": manifest("1.0.0"),
    "libs/a/index.js": "export function run() {}\n",
    "main.js": 'import { run } from "a";\nrun();\n',
  });
  const calls = async () => (await edgesOf(repository)).filter(({ kind }) => kind === "invokes").length;
  expect(await calls()).toBe(1);
  write({ "pnpm-workspace.yaml": workspace("libs", "2.0.0"), "libs/a/package.json": manifest("2.0.0-rc.1") });
  expect((await repository.index()).relinked).toBe(0);
  write({ "pnpm-workspace.yaml": workspace("other", "2.0.0") });
  expect(await calls()).toBe(0);
});
