// One file, so that the test that restarts the database runs beside no other.
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Database } from "../../src/hub/database.ts";
import { checkUrl } from "../../src/hub/remote.ts";
import { MIGRATIONS, migrate } from "../../src/hub/schema.ts";
import { openHub } from "../../src/index.ts";
import { FAMILIES, SERVICES } from "../core/families.ts";
import { tempFolder } from "../repo.ts";
import { connectTo, DATABASE, mcpClient, newDatabase, newHub, restartDatabase } from "./setup.ts";

if (!DATABASE) process.stderr.write("The hub's tests are skipped: they need PostgreSQL. See docs/repositories.md.\n");

const [PYTHON] = FAMILIES;
const PAIR = PYTHON.lib("lib") + PYTHON.app;
const PATIENCE = { timeout: 100_000, interval: 100 };
const users = (id) => ({ start_code_entities: [id], direction: "dependents" });

test("an address with credentials, or one that would run a command, is refused without being repeated", () => {
  for (const url of [
    "https://me:s3cret@host/a",
    "https://s3cret@host/a",
    "https://host/a?key=s3cret",
    "me:s3cret@host:a",
    "ssh://me:s3cret@host/a",
  ]) {
    expect(() => checkUrl(url)).toThrow(/^The address holds credentials(?!.*s3cret)/);
  }
  for (const url of ["ext::sh -c id", "--upload-pack=id", "ftp://host/a", " "])
    expect(() => checkUrl(url)).toThrow("Give the address");
  for (const url of ["git@host:a/b.git", "ssh://git@host/a", "https://host/@a/b", "/srv/a"])
    expect(checkUrl(` ${url}\n`)).toBe(url);
});

test("without a database, the error says what to set", async () => {
  await expect(openHub("")).rejects.toThrow("Set RPGRAPH_HUB_URL");
});

describe.skipIf(!DATABASE)("on PostgreSQL", () => {
  test.each(FAMILIES)(
    "$name: uses cross repositories in both directions",
    async ({ lib, app, method, caller, pin }) => {
      const { hub, remotes, serve } = await newHub(lib("lib") + app);
      await hub.work({ once: true });
      const call = await serve();
      const answer = await call("explore_rpg", users(method));
      expect(answer).toContain(`# lib at ${remotes.lib.head().slice(0, 12)}\n`);
      expect(answer).toContain(`  app at ${remotes.app.head().slice(0, 12)}\n    ← invokes app/${caller} [`);
      expect(answer).toContain(`${pin}, and this describes`);
      expect(await call("fetch_node", { code_entities: [`app/${caller}`] })).toContain(`→ invokes lib/${method} [`);

      await hub.add(remotes.lib.root, { name: "fork" });
      await hub.work({ once: true });
      const doubted = await call("explore_rpg", users(`lib/${method}`));
      expect(doubted).toContain(`? possible app/${caller}`);
      expect(doubted).not.toContain("← invokes app");
    },
  );

  test("an inherited method, a constructor and an untyped call are found too", async () => {
    const more = `-- other/use.py --
from acme.core import Client
class Mine(Client):
    def go(self): self.send()
def make(): return Client()
def blind(thing): thing.send()
-- stranger/use.py --
def blind(thing): thing.send()
`;
    const { hub, serve } = await newHub(
      PAIR.replace("class Client:", "class Client:\n    def __init__(self): pass") + more,
    );
    await hub.work({ once: true });
    const call = await serve();
    const answer = await call("explore_rpg", users("Client.send"));
    expect(answer).toContain("← invokes other/use.py:Mine.go [3]");
    expect(answer).toContain("? possible other/use.py:blind [5]");
    expect(answer).not.toContain("stranger");
    expect(await call("explore_rpg", users("Client.__init__"))).toContain("← invokes other/use.py:make [4]");
  });

  test("a request leads to another repository's route", async () => {
    const { hub, serve } = await newHub(SERVICES);
    await hub.work({ once: true });
    const call = await serve();
    const lines = async (input) => (await call("explore_rpg", input)).match(/(← requests|→ requests|\? possible) \S+/g);
    const expected = [
      "← requests web/api.js:byBase",
      "← requests web/api.js:byPath",
      "← requests web/api.js:byService",
      "? possible web/api.js:byUnknownService",
    ];
    expect(await lines(users("GET /api/orders/7"))).toEqual(expected);
    expect(await lines(users("orders/app.py:view0"))).toEqual(expected);
    expect(await lines(users("orders/app.py:view1"))).toEqual(["? possible web/api.js:anyHealth"]);
    expect(await lines({ start_code_entities: ["billingHealth"] })).toEqual(["→ requests billing/route:GET"]);
  });

  test("the commands register, index and serve, and a wrong token gets nothing", async () => {
    const { cli, start, remotes } = await newHub(PAIR);
    expect(cli(["status"]).stdout).toContain("behind   lib: it is not indexed yet; it waits for a worker");
    expect(cli(["add", remotes.app.root, "--name", "lib"]).stderr).toContain(
      "Another repository or branch is named lib",
    );
    expect(JSON.parse(cli(["worker", "--once", "--json"]).stdout).published).toHaveLength(2);
    remotes.lib.write({ "src/acme/retry.py": "def retry_with_backoff():\n    return '\u2028'\n" });
    remotes.lib.commit();
    // Only the new file is parsed, since the update starts from the last index.
    const published = [{ name: "lib", commit: remotes.lib.head(), parsed: 1 }];
    expect(JSON.parse(cli(["worker", "--once", "--json"]).stdout)).toEqual({ published });
    expect(cli(["status"]).stdout).toContain("2 repositories, 0 behind or failing");

    const server = start("serve", "--http", "0", "--json");
    const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
    await expect(mcpClient(url, "fedcba9876543210")).rejects.toThrow();
    expect((await fetch(url.replace("/mcp", "/health"))).status).toBe(200);
    const call = await mcpClient(url);
    expect(await call("map")).toMatch(/^lib at \w{12}: 3 files; used by 1\napp at \w{12}: 2 files; uses lib\n/);
    const found = await call("search_node", { feature_terms: ["retry with backoff"] });
    expect(found).toMatch(/^# lib at \w{12}\n[\s\S]*def retry_with_backoff[\s\S]*Asked 1 of 2 repositories/);
    expect(await call("locate", { text: "order() fails in the shop" })).toContain("shop/main.py:order");
    expect(await call("search_node", { search_terms: ["zebra"] })).toBe(
      "None of 2 repositories has such a word or name.",
    );
    expect(cli(["remove", "app"]).stdout).toBe("Removed app.\n");
    expect(await call("explore_rpg", users("Client.send"))).toContain("No other repository");
    expect(await call("map", { repository: "app" })).toContain("The hub has no repository app");
    server.kill("SIGTERM");
    expect(await once(server, "exit")).toEqual([0, null]);
  });

  test("a repository that cannot be fetched is failing, holds up no other, and keeps its last answers", async () => {
    const { hub, remotes, state, serve } = await newHub(PAIR);
    await hub.add(join(tempFolder(), "gone.git"));
    await hub.add(remotes.app.root, { name: "typo", branch: "mian" });
    await hub.work({ once: true });
    expect(await state("gone")).toMatchObject({
      state: "failing",
      reason: expect.stringMatching(/^cannot be fetched: .*gone\.git/),
    });
    expect(await state("typo")).toMatchObject({ state: "failing", reason: "has no branch mian" });
    remotes.lib.git("symbolic-ref", "HEAD", "refs/heads/none");
    await hub.work({ once: true });
    const answer = await (await serve())("explore_rpg", users("Client.send"));
    expect(answer).toMatch(/^# lib at \w{12} \(has no commit\)[\s\S]*← invokes app[\s\S]*2 not indexed yet/);
    remotes.lib.git("symbolic-ref", "HEAD", "refs/heads/main");
    await hub.work({ once: true });
    expect((await state("lib")).state).toBe("current");
  });

  /** Starts a worker, and holds it in the middle of publishing a rename. */
  async function interrupted(interrupt) {
    const setup = await newHub(PAIR);
    const { hub, remotes, url, sql, start, state, serve } = setup;
    await hub.work({ once: true });
    const old = remotes.app.head();
    remotes.app.write({ "shop/main.py": "from acme import connect\n\ndef purchase():\n    connect().send()\n" });
    remotes.app.commit();
    const blocker = await connectTo(url);
    await blocker.query("BEGIN; LOCK rpgraph.terms IN SHARE MODE");
    const worker = start("worker", "--every", "1");
    const waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'rpgraph.terms'::regclass";
    await expect.poll(() => sql(waiting), PATIENCE).toHaveLength(1);

    const call = await serve({ cacheMegabytes: 0 });
    const expectOnly = async (commit, name) => {
      expect(await call("explore_rpg", users("Client.send"))).toMatch(
        new RegExp(`app at ${commit.slice(0, 12)}.*\n.*main.py:${name} `),
      );
      expect(await call("fetch_node", { code_entities: ["app/shop/main.py"] })).toContain(`def ${name}()`);
    };
    expect(await state("app")).toMatchObject({
      state: "behind",
      commit: old,
      reason: expect.stringContaining("a worker is at it"),
    });
    await expectOnly(old, "order");
    await interrupt({ ...setup, worker, blocker, expectOld: () => expectOnly(old, "order") });
    await expect
      .poll(() => state("app").catch(() => undefined), PATIENCE)
      .toMatchObject({ state: "current", commit: remotes.app.head() });
    await expectOnly(remotes.app.head(), "purchase");
  }

  test("a worker that is killed in mid-job leaves the old commit whole, and another does the job", () =>
    interrupted(async ({ worker, blocker, start, expectOld }) => {
      worker.kill("SIGKILL");
      await once(worker, "exit");
      await blocker.end();
      await expectOld();
      start("worker", "--every", "1");
    }));

  test("a worker and a server outlive a restart of the database in mid-job", () => interrupted(restartDatabase));

  test("with pushes at once and two workers, the last commit is published, and every answer is of one commit", async () => {
    const { hub, remotes, start, state, serve } = await newHub(PAIR);
    await hub.work({ once: true });
    const call = await serve();
    const names = new Map([[remotes.app.head().slice(0, 12), "order"]]);
    const workers = [start("worker", "--every", "1"), start("worker", "--every", "1")];
    const isSettled = async () => {
      const answer = await call("fetch_node", { code_entities: ["app/shop/main.py"] });
      const commit = /^# app at (\w+)/.exec(answer)[1];
      expect(answer).toContain(`def ${names.get(commit)}()`);
      return remotes.app.head().startsWith(commit);
    };
    for (const round of [1, 2]) {
      for (const name of [`first${round}`, `second${round}`]) {
        remotes.app.write({ "shop/main.py": `def ${name}(): pass\n` });
        remotes.app.commit();
        names.set(remotes.app.head().slice(0, 12), name);
        await hub.add(remotes.app.root, { name: "app" });
      }
      while (!(await isSettled())) await new Promise((resolve) => setTimeout(resolve, 50));
    }
    for (const worker of workers) worker.kill("SIGTERM");
    await Promise.all(workers.map((worker) => once(worker, "exit")));
    expect(await state("app")).toMatchObject({ state: "current", commit: remotes.app.head() });
  });

  test("nothing of a repository runs, and no secret reaches the database or the log", async () => {
    const files = "-- app/.env --\nAPI_KEY=s3cretvalue\n-- app/.gitattributes --\n* filter=trap\n";
    const { cli, sql, url, hub } = await newHub(PAIR + files);
    const folder = tempFolder();
    const [config, sprung] = [join(folder, "config"), join(folder, "sprung")];
    const rewrite = `[url "file://me:s3cretword@localhost${folder}/"]\ninsteadOf = ${folder}/`;
    writeFileSync(config, `[filter "trap"]\nsmudge = touch ${sprung}; cat\n${rewrite}\n`);
    await hub.add(join(folder, "private"));
    const { stderr } = cli(["worker", "--once"], { GIT_CONFIG_GLOBAL: config });
    expect(stderr).toContain("private: cannot be fetched");
    expect(existsSync(sprung)).toBe(false);
    const snapshots = await sql("SELECT kind, bytes FROM rpgraph.snapshots");
    const stored = snapshots
      .map(({ kind, bytes }) => gunzipSync(kind === "index" ? bytes.subarray(bytes.indexOf(10) + 1) : bytes))
      .join();
    expect(stored).toContain("API_KEY=…");
    expect(stored + stderr + JSON.stringify(await sql("SELECT * FROM rpgraph.repositories"))).not.toContain("s3cret");
    const refused = cli(["status"], { RPGRAPH_HUB_URL: url.replace("@", "s3cret@") }).stderr;
    expect(refused).toMatch(/^rpgraph: Cannot reach the database(?!.*s3cret)/);
  });

  test("the schema is made once, migrates with its rows, and a newer one is refused", async () => {
    const url = await newDatabase();
    const hubs = await Promise.all([openHub(url), openHub(url)]);
    await hubs[0].add("/srv/kept.git");
    const database = await Database.open(url, () => undefined);
    const upgrade = (step) => database.use((sql) => migrate(sql, async () => undefined, [...MIGRATIONS, step]));
    await expect(upgrade("DELETE FROM rpgraph.repositories; SELECT nonsense")).rejects.toThrow("nonsense");
    await upgrade("ALTER TABLE rpgraph.repositories ADD note text DEFAULT 'new'");
    expect(await database.use((sql) => sql.all("SELECT name, note FROM rpgraph.repositories"))).toEqual([
      { name: "kept", note: "new" },
    ]);
    await expect(openHub(url)).rejects.toThrow("Upgrade rpgraph");
    await Promise.all([database, ...hubs].map((each) => each.close()));
  });
});
