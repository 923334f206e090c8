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
