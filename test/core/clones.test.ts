import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openRepository } from "../../src/index.ts";
import { project } from "../repo.ts";
import { FAMILIES, SERVICES } from "./families.ts";

/** A folder in which each top folder is a git repository with one commit. */
async function clones(fixture) {
  const folder = await project(fixture);
  const names = new Set([...fixture.matchAll(/^-- ([^/\s]+)\//gm)].map((match) => match[1]));
  const commit = (name) => {
    folder.git("-C", name, "add", "-A");
    folder.git("-C", name, "commit", "-qm", "change");
  };
  for (const name of names) {
    folder.git("-C", name, "init", "-qb", "main");
    commit(name);
  }
  return { ...folder, commit };
}

const callers = (repository, id) => repository.explore(id, { direction: "dependents", edges: ["invokes"], depth: 1 });
const froms = (edges) => edges.map(({ from }) => from);

test.each(FAMILIES)(
  "$name: an import leads to the sibling that publishes it",
  async ({ lib, app, method, caller, pin }) => {
    const { repository, cli } = await clones(lib("lib") + app);
    const result = await callers(repository, `lib/${method}`);
    expect(froms(result.edges)).toEqual([`app/${caller}`]);
    expect(result.possible).toEqual([]);
    expect(result.otherVersions).toMatchObject([{ repository: "lib", pinned: pin }]);
    expect(cli(["explore", `lib/${method}`]).stdout).toContain(`${pin}, and this describes`);
  },
);

test.each(FAMILIES)(
  "$name: two siblings that publish one name are both possible",
  async ({ lib, app, method, caller }) => {
    const { repository, root } = await clones(lib("lib") + lib("fork") + app);
    for (const clone of ["lib", "fork"]) {
      const { edges, possible } = await callers(repository, `${clone}/${method}`);
      expect([froms(edges), froms(possible)]).toEqual([[], [`app/${caller}`]]);
    }
    rmSync(join(root, "fork"), { recursive: true });
    expect(froms((await callers(repository, `lib/${method}`)).edges)).toEqual([`app/${caller}`]);
  },
);

test.each(FAMILIES)("$name: a pin that the checkout meets is not reported", async ({ lib, app }) => {
  const { repository, git } = await clones(lib("lib") + app.replaceAll("1.0.0", "2.0.0"));
  git("-C", "lib", "tag", "v2.0.0");
  const status = await repository.status();
  expect(status.repositories).toEqual(["app", "lib"]);
  expect(status.otherVersions).toBeUndefined();
});

test("a name that says nothing of its package stays in its own clone", async () => {
  const { repository, root, git } = await clones(`
-- a/user.rb --
    class User
      def self.find; end
    end
-- b/job.rb --
    def work
      User.find
    end
  `);
  expect((await callers(repository, "a/user.rb:User.find")).edges).toEqual([]);
  // As one repository, the same files are one program.
  for (const name of ["a", "b"]) rmSync(join(root, name, ".git"), { recursive: true });
  git("init", "-q");
  expect(froms((await callers(repository, "a/user.rb:User.find")).edges)).toEqual(["b/job.rb:work"]);
});

test("an unresolved name is possible only between clones that use each other", async () => {
  const { lib, app, method } = FAMILIES[0];
  const blind = (clone) => `-- ${clone}/blind.py --\ndef relay(thing):\n    thing.send()\n`;
  const { repository } = await clones(lib("lib") + app + blind("app") + blind("stranger"));
  expect(froms((await callers(repository, `lib/${method}`)).possible)).toEqual(["app/blind.py:relay"]);
});

test("a request leads to a sibling's route, unless several offer it or the host is a stranger", async () => {
  const { repository } = await clones(SERVICES);
  const order = await callers(repository, "route:GET /api/orders/{id}");
  expect(froms(order.edges).sort()).toEqual(["web/api.js:byBase", "web/api.js:byPath", "web/api.js:byService"]);
  expect(froms(order.possible)).toEqual(["web/api.js:byUnknownService"]);
  const [billing, orders] = await Promise.all(["", "#2"].map((n) => callers(repository, `route:GET /api/health${n}`)));
  expect([froms(billing.edges), froms(orders.edges)]).toEqual([["web/api.js:billingHealth"], []]);
  for (const { possible } of [billing, orders]) expect(froms(possible)).toEqual(["web/api.js:anyHealth"]);
});

test("impact reads each clone's own git, and names code and tests in the others", async () => {
  const { lib, app, method, caller } = FAMILIES[0];
  const test = "-- app/tests/test_main.py --\nfrom shop.main import order\ndef test_order():\n    order()\n";
  const { repository, write, commit, warnings } = await clones(lib("lib") + app + test);
  expect((await repository.impact()).changed).toEqual([]);
  write(lib("lib").replace("return 1", "return 2"));
  const expected = {
    changed: [{ id: `lib/${method}` }],
    affected: [{ id: `app/${caller}`, area: "app" }],
    tests: [{ id: "app/tests/test_main.py:test_order" }],
    commands: [{ cwd: "app" }],
    otherVersions: [{ package: "acme-lib", checkedOut: "2.0.0" }],
  };
  expect(await repository.impact()).toMatchObject(expected);
  commit("lib");
  expect((await repository.impact()).changed).toEqual([]);
  write({ "app/shop/new.py": "def added(): pass\n" });
  for (const revision of ["lib:HEAD~1", "lib:HEAD^!", "HEAD~1..HEAD"]) {
    expect(await repository.impact({ revision })).toMatchObject(expected);
  }
  expect(warnings).toEqual(["Taken as unchanged, since they have no revision HEAD~1..HEAD: app/"]);
  expect((await repository.impact()).changed.map(({ id }) => id)).toContain("app/shop/new.py:added");
  await expect(repository.impact({ revision: "nowhere" })).rejects.toThrow("No clone has");
});

test("the map's top level is the repositories, with a diagram of which uses which", async () => {
  const { lib, app } = FAMILIES[1];
  const { repository, root } = await clones(`${lib("lib")}${app}-- app/test/a.test.js --\nexport const a = 1;\n`);
  const { nodes } = await repository.export();
  expect(
    nodes
      .filter(({ kind }) => kind === "area")
      .map(({ id }) => id)
      .sort(),
  ).toEqual(["feature:app", "feature:lib"]);
  expect(await repository.mapPage()).toMatch(/```mermaid[^`]*"app[^`]*-->/);
  const alone = await openRepository(join(root, "app"));
  expect((await alone.status()).repositories).toBeUndefined();
  await alone.close();
});

test.each([
  [
    "npm",
    "package-lock.json",
    '{ "packages": { "node_modules/@acme/lib": {\n"version": "V" }, "node_modules/x": { "version": "9.0.0" } } }',
  ],
  ["npm", "pnpm-lock.yaml", "packages:\n  '@acme/lib@V':\n    resolution: {}\n  '@acme/lib-x@9.0.0': {}"],
  ["npm", "yarn.lock", '"@acme/lib@>=1.0.0":\n  version "V"\n'],
  ["Python", "uv.lock", '[[package]]\nname = "acme-lib"\nversion = "V"\n'],
  ["Cargo", "Cargo.lock", '[[package]]\nname = "acme-lib"\nversion = "V"\n'],
])("%s: %s can pin another version than a manifest admits", async (family, file, text) => {
  const { lib, app } = FAMILIES.find(({ name }) => name === family);
  const { repository, write } = await clones(lib("lib") + app.replace(/(==|\^)?1\.0\.0/, ">=1.0.0"));
  write({ [`app/${file}`]: text.replace("V", "1.5.0") });
  expect((await repository.status()).otherVersions).toMatchObject([
    { manifest: `app/${file}`, pinned: "1.5.0", repository: "lib", checkedOut: "2.0.0" },
  ]);
  write({ [`app/${file}`]: text.replace("V", "2.0.0") });
  expect((await repository.status()).otherVersions).toBeUndefined();
});

const TWINS = ["a", "b"]
  .flatMap((clone) => [
    `-- ${clone}/main.py --\nif __name__ == "__main__":\n    print(1)`,
    ...["jobs/nightly", "old/legacy", "plugins/export"].map(
      (path) => `-- ${clone}/${path}.py --\ndef ${path.split("/")[1]}(): pass`,
    ),
  ])
  .join("\n");
const filesIn = async (repository) =>
  (await repository.export()).nodes.flatMap(({ kind, path }) => (kind === "file" ? path : [])).sort();

test("a clone's own include and exclude hold in it alone, on disk and in its history", async () => {
  const { repository, write, commit } = await clones(TWINS);
  expect(await filesIn(repository)).toHaveLength(8);
  write({
    "a/.rpgraph/config.toml": 'exclude = ["/old", "*.py", "!main.py"]',
    "b/.rpgraph/config.toml": 'include = ["./old"]',
  });
  expect(await filesIn(repository)).toEqual(["a/main.py", "b/old/legacy.py"]);
  for (const clone of ["a", "b"]) commit(clone);
  write({ "b/old/legacy.py": "def legacy(): return 1" });
  expect((await repository.impact()).changed.map(({ id }) => id)).toEqual(["b/old/legacy.py:legacy"]);
  write({ "b/.rpgraph/config.toml": "exlude = []" });
  await expect(repository.status()).rejects.toThrow(/^In b: \.rpgraph\/config\.toml: .*exlude/);
});

test("a clone's own roots, exemptions and wired edges hold in it alone", async () => {
  const { repository } = await clones(`${TWINS}
-- a/formats.txt --
csv
-- a/.rpgraph/config.toml --
[reach]
public_api = false
channel = [{ name = "production", roots = { ids = ["nightly"] } }]
exempt = [{ globs = ["old/"], rationale = "Kept" }]
edge = [{ from = "main.py", to = "plugins/export.py:export", rationale = "A table", file = "formats.txt", quote = "csv" }]
`);
  const { unreached, problems, notes } = await repository.reach();
  expect(unreached.filter((id) => id.includes(":"))).toEqual([
    "b/jobs/nightly.py:nightly",
    "b/old/legacy.py:legacy",
    "b/plugins/export.py:export",
  ]);
  expect(problems).toEqual([]);
  expect(notes).toEqual(["Only inside a do these of its settings apply: public_api."]);
});

test("a clone's own areas are its categories, unless the folder's take the files", async () => {
  const { repository, write } = await clones(TWINS);
  const placeOf = async (path) =>
    (await repository.export()).edges.find(({ from, to }) => to === path && from.startsWith("feature:")).from;
  expect(await placeOf("a/jobs/nightly.py")).toMatch(/^feature:a\/jobs\//);
  write({
    "a/.rpgraph/areas.toml": '[[area]]\nname = "Batch"\npurpose = "Runs at night"\nfiles = ["jobs/", "export.py"]',
  });
  for (const path of ["a/jobs/nightly.py", "a/plugins/export.py"])
    expect(await placeOf(path)).toMatch(/^feature:a\/Batch\//);
  expect(await placeOf("b/jobs/nightly.py")).toMatch(/^feature:b\/jobs\//);
  expect((await repository.export()).nodes).toContainEqual(
    expect.objectContaining({ id: "feature:a/Batch", features: ["Runs at night"] }),
  );
  write({ ".rpgraph/areas.toml": '[[area]]\nname = "Plugins"\nfiles = ["plugins/"]' });
  expect(await placeOf("a/plugins/export.py")).toMatch(/^feature:Plugins\//);
});
