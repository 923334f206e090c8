import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textTerms } from "../../src/words/terms.ts";
import { commit, folder, git, repository } from "../workspace/folder.ts";
import { liftedProject, open, SHOP } from "./project.ts";

const ROUND = "shop/money.ts:round";
const LIFTED = { features: ["explain round zebra"], origin: "model" };
const rounding = (digits) => ({ "shop/money.ts": SHOP["shop/money.ts"].replaceAll("100", digits) });

function documentsWith(shop, word) {
  return shop.session.run(({ store: { postings } }) => {
    let count = 0;
    postings.each(textTerms(word)[0], postings.documents(), () => count++);
    return count;
  });
}

test("a fresh clone has the features and the map, and nothing to ask", async () => {
  const shop = open(repository(SHOP));
  await shop.finish();
  commit(shop.root);
  const copy = folder();
  git(copy, "clone", shop.root, ".");
  const clone = open(copy);
  expect(await clone.node(ROUND)).toMatchObject(LIFTED);
  expect(await clone.placeOf(ROUND)).toBe("Selling/take orders/sum prices");
  expect(await clone.finish()).toEqual([]);
});

test("model features are searched while their file is there", async () => {
  const shop = await liftedProject();
  expect(await documentsWith(shop, "zebra")).toBe(4);
  rmSync(join(shop.root, ".rpgraph/features.jsonl"));
  expect(await documentsWith(shop, "zebra")).toBe(0);
  expect((await shop.node(ROUND)).origin).toBe("derived");
});

test("a moved folder keeps everything, and the next save follows it", async () => {
  const shop = await liftedProject();
  renameSync(join(shop.root, "shop"), join(shop.root, "store"));
  expect(await shop.node("store/money.ts:round")).toEqual(expect.objectContaining(LIFTED));
  expect(await shop.finish()).toEqual([]);
  await shop.lift({ prune: true });
  expect(shop.read("features.jsonl") + shop.read("map.jsonl")).not.toContain("shop/");
  expect(await shop.placeOf("store/login.ts")).toBe("Accounts/admit customers/check passwords");
});

test("what is edited while its file moves keeps its features, as stale ones", async () => {
  const shop = await liftedProject({ "a.ts": "function one(x) { return x + 1; }\nfunction two(x) { return x + 2; }" });
  rmSync(join(shop.root, "a.ts"));
  shop.write({ "b.ts": "start();\nfunction one(x) { return x + 1; }\nfunction two(x) { return 2 + x; }" });
  expect(await shop.node("b.ts:two")).toMatchObject({ features: ["explain two zebra"], stale: true });
  expect(await shop.finish()).toEqual([
    ["definitions", "b.ts:two"],
    ["files", "b.ts"],
  ]);
});

test("a twin takes no features until the original goes, whichever file is edited last", async () => {
  const shop = await liftedProject();
  shop.write({ "shop/twin.ts": SHOP["shop/money.ts"].replace("round(amount)", "cents(amount)") });
  expect((await shop.node("shop/twin.ts:cents")).origin).toBe("derived");
  rmSync(join(shop.root, "shop/money.ts"));
  expect(await shop.node("shop/twin.ts:cents")).toMatchObject(LIFTED);
});

test("an empty class does not inherit the features of another", async () => {
  const app = await liftedProject({ "a.ts": "export class Late extends Error {}" });
  app.write({ "a.ts": "export class Lost extends Error {}" });
  expect((await app.node("a.ts:Lost")).origin).toBe("derived");
});

test("going back to earlier code costs nothing, until it is pruned", async () => {
  const shop = await liftedProject();
  shop.write(rounding("10"));
  await shop.finish((stage) => (stage === "definitions" ? ["explain round zebra coarsely"] : undefined));
  rmSync(join(shop.root, "shop/login.ts"));
  await shop.finish();
  shop.write(SHOP);
  expect(await shop.finish()).toEqual([]);
  expect(await shop.node(ROUND)).toMatchObject(LIFTED);
  expect((await shop.lift({ prune: true })).pruned).toBe(1);
  expect(shop.read("features.jsonl")).not.toMatch(/coarsely|"old"/);
});

test.each([
  [(text) => text.replace('"version":1', '"version":3'), /Upgrade rpgraph/],
  [(text) => `${text}{"id":`, /line 9: this is not a JSON object/],
  [(text) => text.replace("zebra", "\\u001b[2J"), /must be a list of phrases/],
])("a file that cannot be read is named, case %#", async (damage, message) => {
  const shop = await liftedProject();
  shop.write({ ".rpgraph/features.jsonl": damage(shop.read("features.jsonl")) });
  await expect(shop.next()).rejects.toThrow(message);
});
