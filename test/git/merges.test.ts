import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { open, SHOP } from "../lift/project.ts";
import { project } from "../repo.ts";

const [ROUND, LOGIN] = ["shop/money.ts:round", "shop/login.ts:login"];
const edited = (path, from, to) => ({ [path]: SHOP[path].replaceAll(from, to) });

/** Does `one` and `two` on two branches and merges them. Without the rules, git leaves conflict markers. */
async function merged(repo, one, two, { rules = true } = {}) {
  const commit = () => {
    if (!rules) rmSync(join(repo.root, ".rpgraph/.gitattributes"), { force: true });
    repo.commit();
  };
  commit();
  for (const [name, work] of Object.entries({ one, two })) {
    repo.git("checkout", "-qb", name, "main");
    await work();
    commit();
  }
  if (rules) repo.git("merge", "-q", "--no-edit", "one");
  else expect(() => repo.git("-c", "merge.conflictStyle=diff3", "merge", "-q", "one")).toThrow();
  repo.warnings.length = 0;
}

async function liftedShop() {
  const repo = await project(SHOP, { git: true });
  const shop = open(repo.root);
  await shop.finish();
  const relift = (files, phrase) => async () => {
    repo.write(files);
    await shop.finish((stage) => (stage === "definitions" ? [phrase] : undefined));
  };
  const branches = [
    relift(edited("shop/money.ts", "100", "1000"), "keep three digits"),
    relift(edited("shop/login.ts", "===", "=="), "compare words loosely"),
  ];
  const features = async () => (await repo.repository.fetch([ROUND, LOGIN])).results.map((node) => node.features);
  return { repo, shop, branches, features };
}

const BOTH = [["keep three digits"], ["compare words loosely"]];

test("branches that lift neighbouring functions merge with no set-up, and leave nothing to ask", async () => {
  const { repo, shop, branches, features } = await liftedShop();
  await merged(repo, ...branches);
  expect(await features()).toEqual(BOTH);
  expect(repo.warnings).toEqual([]);
  expect(await shop.finish()).toEqual([]);
});

test("during a conflict queries use both sides and warn, and mend settles it", async () => {
  const { repo, shop, branches, features } = await liftedShop();
  await merged(repo, ...branches, { rules: false });
  expect(shop.read("features.jsonl")).toContain("<<<<<<<");
  expect(await features()).toEqual(BOTH);
  expect(await features()).toEqual(BOTH);
  const warning = expect.stringMatching(/features.jsonl has a merge conflict.*rpgraph mend/);
  expect(repo.warnings.filter((text) => text.includes("features.jsonl"))).toEqual([warning]);
  // The second command finds the index fresh.
  repo.cli(["index"]);
  expect(repo.cli(["search", "digits"])).toMatchObject({ status: 0, stderr: warning });

  expect(repo.cli(["mend"])).toMatchObject({ status: 0, stdout: expect.stringContaining(".rpgraph/features.jsonl") });
  expect(shop.read("features.jsonl") + shop.read("map.jsonl")).not.toMatch(/^[<=>|]{7}/m);
  expect(shop.read(".gitattributes")).toContain("features.jsonl merge=union");
  expect(await features()).toEqual(BOTH);
  expect(repo.cli(["search", "digits"]).stderr).toBe("");
  expect(await repo.repository.mend()).toEqual({ mended: [], disputed: [] });
});

test.each([true, false])("a file that two branches placed differently keeps both lines (rules: %s)", async (rules) => {
  const { repo, shop } = await liftedShop();
  const move = (place) => () =>
    repo.write({
      ".rpgraph/map.jsonl": shop.read("map.jsonl").replace(/("shop\/login.ts","place":")[^"]+/, `$1${place}`),
    });
  await merged(repo, move("Guards/doors/locks"), move("People/names/words"), { rules });
  await repo.repository.status();
  expect(repo.warnings).toContainEqual(expect.stringContaining("disagree on shop/login.ts"));
  expect((await repo.repository.mend()).disputed).toEqual(["shop/login.ts"]);
  expect(await shop.placeOf("shop/login.ts")).toBe("People/names/words");
  const lost = shop.read("map.set-aside.jsonl");
  expect(JSON.parse(lost).place).toBe("Guards/doors/locks");
  // A later merge brings the losing line back.
  repo.write({ ".rpgraph/map.jsonl": shop.read("map.jsonl").replace("\n", `\n${lost}`) });
  expect(await shop.placeOf("shop/login.ts")).toBe("People/names/words");
  expect((await repo.repository.mend()).disputed).toEqual([]);
});

test.each(["rules", "mend", "pin"])("pins that two branches shrank are joined by %s", async (how) => {
  const main = 'if __name__ == "__main__":\n    pass\n';
  const dead = (n) => `def _dead${n}():\n    return ${n}\n`;
  const repo = await project({ "main.py": main, "a.py": dead(1), "b.py": dead(2), "c.py": dead(3) }, { git: true });
  const { repository } = repo;
  await repository.reach({ pin: true, reason: "start" });
  const drop = (path) => async () => {
    repo.write({ [path]: null });
    await repository.reach({ pin: true, reason: `drop ${path}` });
  };
  await merged(repo, drop("a.py"), drop("b.py"), { rules: how === "rules" });
  const during = await repository.reach({ check: true });
  expect(during.guard.ok).toBe(true);
  expect(during.notes.join().includes("merge conflict")).toBe(how !== "rules");
  if (how === "mend") await repository.mend();
  if (how === "pin") await repository.reach({ pin: true, reason: "merge" });
  const read = (name) => readFileSync(join(repo.root, `.rpgraph/reach-${name}.jsonl`), "utf8");
  expect(read("pin") + read("log")).not.toMatch(/^[<=>|]{7}/m);
  expect(
    read("log")
      .match(/drop \w/g)
      .sort(),
  ).toEqual(["drop a", "drop b"]);
  const { guard } = await repository.reach({ check: true });
  expect(guard).toMatchObject({ ok: true, unexamined: ["c.py", "c.py:_dead3"] });
});

test("mend makes nothing where nothing is stored, and changes nothing while a file is damaged", async () => {
  const { root, repository, write } = await project({ "a.py": "" });
  expect(await repository.mend()).toEqual({ mended: [], disputed: [] });
  expect(existsSync(join(root, ".rpgraph"))).toBe(false);
  const features = '{"format":"rpgraph-features","version":1}\n<<<<<<< a\n=======\n>>>>>>> b\n';
  write({ ".rpgraph/features.jsonl": features, ".rpgraph/map.jsonl": "{" });
  await expect(repository.mend()).rejects.toMatchObject({ code: "bad_saved_map" });
  expect(readFileSync(join(root, ".rpgraph/features.jsonl"), "utf8")).toBe(features);
});
