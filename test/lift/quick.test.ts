import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { estimateTokens } from "../../src/models/chat.ts";
import { digest } from "../../src/operations/lift/quick/digest.ts";
import { placesOf, SHOP } from "../hierarchy/shop.ts";
import { FORMATS, scriptedServer } from "../models/server.ts";
import { project } from "../repo.ts";
import { answerFor } from "./project.ts";

const FILE = ".rpgraph/areas.toml";
const FIRST = "Reports | sum up sales | shop/storage/reports.py\nMoney | charge customers | shop/{billing,storage}/\n";
const SECOND = "People | admit customers | shop/auth/\n";
const read = (root) => readFileSync(join(root, FILE), "utf8");

test("an agent maps a repository from its digest, and is then asked only about what it left out", async () => {
  const { repository, root } = await project(SHOP);
  const first = await repository.liftNext({ quick: true });
  expect(first.background).toContain("Shop sells hats");
  expect(first.units[0].source).toContain("shop/billing/: __init__.py invoices.py(issue_invoice)");
  expect(first.units[0].source).not.toContain("test_invoices");
  expect(await repository.liftSubmit(`quickmap\n${FIRST}Ghost | haunt | nowhere/\n`)).toMatchObject({
    accepted: 2,
    refused: [{ id: "Ghost: nowhere/" }],
    stage: "areas",
  });
  const second = await repository.liftNext({ quick: true });
  expect(second.background).toContain("Money: charge customers");
  expect(second.units[0].source).toMatch(/^shop\/auth\/: [^\n]*$/);
  expect(await repository.liftSubmit(`quickmap\n${SECOND}`)).toMatchObject({ stage: "done" });
  expect(read(root)).toMatchInlineSnapshot(`
    "# The map of this repository. Edit it freely. A file lies in the last entry that matches it.
    version = 1
    origin = "model"

    [[area]]
    name = "Reports"
    purpose = "sum up sales"
    files = ["shop/storage/reports.py"]

    [[area]]
    name = "Money"
    purpose = "charge customers"
    files = ["shop/{billing,storage}/", "!shop/storage/reports.py"]

    [[area]]
    name = "People"
    purpose = "admit customers"
    files = ["shop/auth/"]
    "
  `);
  expect((await placesOf(repository))["shop/storage/reports.py"]).toMatch(/^Reports\//);
  expect((await repository.audit()).passed).toBe(true);
  expect((await repository.liftNext({ quick: true })).stage).toBe("done");
});

test.each([
  [
    "a table",
    "Here it is:\n| Name | Purpose | Files |\n|---|---|---|\n| **People** | admit customers | `shop/auth/` |",
  ],
  ["JSON", '```json\n{"areas": [{"name": "people", "purpose": "admit customers", "files": ["shop/auth/"]}]}\n```'],
  ["TOML", 'version = 1\n[[area]]\nname = "People"\npurpose = "admit customers"\nfiles = ["shop/auth/"]'],
])("the command takes the answer as %s", async (_, input) => {
  const { cli, root } = await project(SHOP);
  expect(cli(["lift", "--quick", "--submit", "-"], { input }).status).toBe(0);
  expect(read(root)).toContain('name = "People"\npurpose = "admit customers"\nfiles = ["shop/auth/"]\n');
});

test("what a person wrote keeps its words and its files", async () => {
  const { repository, root, write } = await project(SHOP);
  const own = '# Ours.\n[[area]]\nname = "Till" # short\nfiles = ["shop/billing/"]\n';
  write({ [FILE]: `version = 1\n\n${own}` });
  await repository.liftSubmit("quickmap\nRest | do all else | shop/");
  expect(read(root).endsWith(own)).toBe(true);
  expect(await placesOf(repository)).toMatchObject({
    "shop/billing/taxes.py": "Till/general/all",
    "shop/auth/login.py": "Rest/auth/all",
  });
});

test("a provider gets at most three rounds and no source, and a dry run sends nothing", async () => {
  const { options, requests } = await scriptedServer((_, n) => ["Sorry.", FIRST, SECOND][n], FORMATS[0]);
  const { repository } = await project(SHOP);
  expect(await repository.lift({ ...options, quick: true, dryRun: true })).toMatchObject({ dryRun: true, requests: 1 });
  expect(requests).toEqual([]);
  expect(await repository.lift({ ...options, quick: true })).toMatchObject({
    requests: 3,
    quick: { entries: 3, unclaimed: 0 },
  });
  expect(JSON.stringify(requests)).not.toContain("amount * 1.2");
  const babbler = await scriptedServer(() => "Sorry.", FORMATS[0]);
  await expect((await project(SHOP)).repository.lift({ ...babbler.options, quick: true })).rejects.toThrow(
    "no usable map",
  );
  expect(babbler.requests).toHaveLength(3);
});

test("a full lift starts from the declared areas, and adds the levels below them", async () => {
  const { repository } = await project(SHOP);
  await repository.liftSubmit(`quickmap\n${FIRST}${SECOND}`);
  const stages = new Set();
  for (let batch = await repository.liftNext(); batch.stage !== "done"; batch = await repository.liftNext()) {
    stages.add(batch.stage);
    const area = /this area:\n(\w+)/.exec(batch.background)?.[1];
    const answer = (id) => (batch.stage === "places" ? `${area}/serve shop/do work` : answerFor(batch.stage, id));
    const { refused } = await repository.liftSubmit(
      batch.units.map(({ id, revision }) => `${revision} ${answer(id)}`).join("\n"),
    );
    expect(refused).toEqual([]);
  }
  expect([...stages]).toEqual(["definitions", "files", "places"]);
  expect((await placesOf(repository))["shop/auth/login.py"]).toBe("People/serve shop/do work");
});

test("the digest of a large repository keeps to its budget, and still names every top folder", () => {
  const files = Array.from({ length: 5000 }, (_, i) => ({
    path: `part${i % 20}/folder${i % 400}/file${i}.py`,
    lineCount: i % 20 === 0 ? 900 : 10,
    title: `Thing${i}x`,
    users: 0,
  }));
  const text = digest(files, 1500);
  expect(estimateTokens(text)).toBeLessThanOrEqual(1500);
  for (let part = 0; part < 20; part++) expect(text).toContain(`part${part}/`);
});
