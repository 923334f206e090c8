import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openGraph } from "../../src/index.ts";
import { reachText } from "../../src/operations/reach/text.ts";
import { project } from "../repo.ts";

const app = (body, dead = "old") =>
  `def leaf():\n    return 1\n\ndef step():\n    leaf()\n\ndef ${dead}(n):\n    return ${dead}(n - 1)\n\n` +
  `def main():\n    ${body}\n\nif __name__ == "__main__":\n    main()\n`;

async function pinned(options) {
  const repo = await project({ "app.py": app("step()") }, options);
  await repo.repository.reach({ pin: true, reason: "start" });
  const check = async () => (await repo.repository.reach({ check: true })).guard;
  return { ...repo, check, read: (name) => readFileSync(join(repo.root, ".rpgraph", name), "utf8") };
}

test("removing one edge fails the check, which names the nodes and the edge", async () => {
  const { repository, write, commit, check, cli, read } = await pinned({ git: true });
  commit();
  expect((await check()).ok).toBe(true);
  write({ "app.py": app("pass") });
  commit();
  const edge = { from: "app.py:main", to: "app.py:step", kind: "invokes" };
  const changes = ["app.py:leaf", "app.py:step"].map((id) => ({ set: "unreached", id, change: "added", edge }));
  expect((await check()).changes).toEqual(changes);
  expect(cli(["reach", "--check"])).toMatchObject({ status: 1, stdout: expect.stringContaining("+ app.py:step") });

  await expect(repository.reach({ pin: true, reason: "more" })).rejects.toMatchObject({ code: "pin_growth" });
  await repository.reach({ pin: true, reason: "more", allowGrowth: true });
  expect(JSON.parse(read("reach-log.jsonl").trim().split("\n").at(-1))).toMatchObject({ reason: "more", changes });
  expect((await check()).ok).toBe(true);
}, 60_000);

test("a member that becomes reached is named, and a rename is not growth", async () => {
  const { repository, write, check } = await pinned();
  write({ "app.py": app("step(); old(1)") });
  expect((await check()).changes).toMatchObject([{ id: "app.py:old", now: "reached", edge: { from: "app.py:main" } }]);
  write({ "app.py": app("step()", "older") });
  const { guard } = await repository.reach({ pin: true, reason: "rename" });
  expect(guard.changes).toEqual([{ set: "unreached", id: "app.py:older", change: "renamed", was: "app.py:old" }]);
  expect((await check()).ok).toBe(true);
});

test("an edit of the pin that the log does not explain lets nothing in", async () => {
  const { repository, write, check, read } = await pinned();
  const added = '{"set":"unreached","id":"app.py:step"}\n';
  write({ "app.py": app("leaf()"), ".rpgraph/reach-pin.jsonl": read("reach-pin.jsonl") + added });
  expect(await check()).toMatchObject({ ok: false, unexplained: [{ set: "unreached", id: "app.py:step" }] });
  await expect(repository.reach({ pin: true, reason: "quietly" })).rejects.toMatchObject({ code: "pin_growth" });
});

test("dispositions take members off the unexamined list", async () => {
  const { write, check } = await pinned();
  expect((await check()).unexamined).toEqual(["app.py:old"]);
  write({ ".rpgraph/config.toml": '[[reach.disposition]]\nglobs = ["app.py:o*"]\nstatus = "delete"\n' });
  expect(await check()).toMatchObject({ unexamined: [], dispositions: [{ status: "delete", ids: ["app.py:old"] }] });
});

test("a wired edge holds while its quotation does, and only from a reached node", async () => {
  const wire = (from) =>
    `[[reach.edge]]\nfrom = "${from}"\nto = "old"\nrationale = "cron"\nfile = "jobs.txt"\nquote = "run old"\n`;
  const { repository, write } = await project({ "app.py": app("leaf()"), "jobs.txt": "run old\n" });
  write({ ".rpgraph/config.toml": wire("main") });
  expect(reachText(await repository.reach({ why: "old" }))).toContain("app.py:old (wired in the settings: cron)");
  const isDeadWith = async (problem) =>
    expect(await repository.reach()).toMatchObject({
      unreached: ["app.py:old", "app.py:step"],
      problems: [{ problem }],
    });
  write({ ".rpgraph/config.toml": wire("step") });
  await isDeadWith("unneeded");
  write({ ".rpgraph/config.toml": wire("main"), "jobs.txt": "" });
  await isDeadWith("unquoted");
});

test("an exemption needs a rationale, and is reported once it is stale", async () => {
  const exempt = '[[reach.exempt]]\nids = ["old", "leaf", "gone"]\n';
  const { repository, write } = await project({ "app.py": app("step()"), ".rpgraph/config.toml": exempt });
  await expect(repository.reach()).rejects.toThrow(/rationale/);
  write({ ".rpgraph/config.toml": `${exempt}rationale = "kept"\n` });
  const { unreached, problems } = await repository.reach();
  expect(unreached).toEqual([]);
  expect(problems.map(({ subject, problem }) => `${subject} ${problem}`)).toEqual(["leaf unneeded", "gone missing"]);
});

test("the legs of a channel are walked apart", async () => {
  const edges = ["r scope a", "a needs b", "a hints c", "b hints d", "c hints e"].map((text) => {
    const [from, kind, to] = text.split(" ");
    return { from, kind, to };
  });
  const { root } = await project({
    "graph.json": JSON.stringify({ nodes: [..."rabcdez"], edges }),
    "walk.toml": `[[reach.channel]]\nname = "one"\nroots = { ids = ["r"] }\nenter = { edges = ["scope"], depth = 1 }
      legs = [{ edges = ["needs"] }, { edges = ["hints"], depth = 1 }]`,
  });
  const graph = await openGraph(join(root, "graph.json"));
  const result = await graph.reach({ config: join(root, "walk.toml"), why: "c" });
  expect(result).toMatchObject({ missed: { one: ["d", "e", "z"] }, isolated: ["z"] });
  expect(result.why.paths[0].edges.map(({ to }) => to)).toEqual(["a", "c"]);
});
