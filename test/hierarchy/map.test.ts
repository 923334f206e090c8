import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveFeature } from "../../src/operations/map/resolve-feature.ts";
import { mapText } from "../../src/operations/map/text.ts";
import { tokensOf } from "../../src/operations/shared/format.ts";
import { project } from "../repo.ts";
import { placesOf, SHOP } from "./shop.ts";

test("a small project is shown down to its files, in its authors' words, and any budget is kept", async () => {
  const result = await (await project(SHOP)).repository.map();
  expect(mapText(result)).toMatchInlineSnapshot();
  for (const budget of [30, 60, 120]) {
    const text = mapText(result, { budget });
    expect(tokensOf(text)).toBeLessThanOrEqual(budget);
    expect(text).toMatch(/Billing.*--budget/s);
  }
});

test("a package's description comes before its README, and small parts share a line", async () => {
  const plugins = [..."abcde"].map((name) => [`packages/host/plugins/${name}x/index.ts`, "export const a = 1;\n"]);
  const more = [..."abcdefg"].map((name) => [`packages/host/plugins/${name}.ts`, "export const a = 1;\n"]);
  const { repository, write } = await project({
    ...Object.fromEntries([...plugins, ...more]),
    "packages/host/main.ts": "export const a = 1;\n",
    "packages/math/package.json": '{"description": "Vectors and curves"}',
    "packages/math/README.md": "Numbers of all kinds live here.",
    "packages/math/src/curve.ts": "export const a = 1;\n",
  });
  const purposes = async () => (await repository.map()).areas.map(({ purpose }) => purpose);
  expect(await purposes()).toEqual([undefined, "Vectors and curves"]);
  write({ "packages/math/package.json": "{}" });
  expect(await purposes()).toEqual([undefined, "Numbers of all kinds live here"]);
  expect(mapText(await repository.map(), { budget: 130 })).toContain("    also: ax · bx · cx · dx · ex");
});

test("depth counts from the top, or from the feature asked for", async () => {
  const { repository } = await project(SHOP);
  const kinds = (node) => [node.kind, ...(node.children[0] ? kinds(node.children[0]) : [])];
  expect(kinds((await repository.map()).areas[0])).toEqual(["area", "category", "subcategory", "file"]);
  expect(kinds((await repository.map({ depth: 1 })).areas[0])).toEqual(["area"]);
  const { areas } = await repository.map({ feature: "auth", depth: 1 });
  expect(areas).toMatchObject([
    { id: "feature:Auth", path: "shop/auth", uses: [{ id: "feature:Storage", weight: 1 }] },
  ]);
  expect(kinds(areas[0])).toEqual(["area", "category"]);
  await expect(repository.map({ depth: 0 })).rejects.toThrow("whole number");
});

test("a feature is found by the end of its path or its folder's spelling, and a wrong one gets near matches", () => {
  const places = ["Db", "Db/models", "Db/views", "Web", "Web/views", "Web/basic auth", "Tests", "Tests/models"];
  expect(resolveFeature(places, "feature:db/Models/")).toBe("Db/models");
  expect(resolveFeature(places, "models")).toBe("Db/models");
  expect(resolveFeature(places, "basic-auth")).toBe("Web/basic auth");
  expect(() => resolveFeature(places, "views")).toThrow('"Db/views", "Web/views"');
  expect(() => resolveFeature(places, "modles")).toThrow('Did you mean "Db/models"');
});

test("an empty map says why", async () => {
  expect(mapText(await (await project()).repository.map())).toContain("No source files");
});

test("after any edits, the map is that of a fresh index of the same files", async () => {
  const { repository, write, root } = await project(SHOP);
  const rows = readFileSync(join(root, "shop/storage/rows.py"), "utf8");
  const first = await repository.map();
  const edits = [
    { "shop/storage/rows.py": null },
    { "shop/storage/rows.py": rows, "shop/mail/send.py": "def send_mail():\n    pass\n" },
    { "shop/mail/send.py": "def send_mail():\n    pass\n\ndef queue_mail():\n    pass\n" },
    { "tests/test_invoices.py": "from shop.auth.login import log_in\n\ndef test_issue():\n    log_in(1)\n" },
  ];
  const fresh = [];
  for (const edit of edits) {
    write(edit);
    fresh.push(edit);
    const other = await project(SHOP);
    for (const each of fresh) other.write(each);
    expect(await repository.map()).toEqual(await other.repository.map());
  }
  expect((await placesOf(repository))["tests/test_invoices.py"]).toMatch(/^Tests\/auth\//);
  write(SHOP);
  write({ "shop/mail/send.py": null });
  expect(await repository.map()).toEqual(first);
});

test("a saved map is followed once it is edited, through moves and new files, until it is reorganised", async () => {
  const { root, repository, write, warnings } = await project(SHOP);
  await repository.index({ saveMap: true });
  const read = () => readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8");
  const saved = read();
  await repository.index({ saveMap: true });
  expect(read()).toBe(saved);
  write({ ".rpgraph/map.jsonl": saved.replaceAll("Billing", "Money") });
  write({ "shop/billing/taxes.py": null, "shop/auth/taxes.py": "RATE = 1\n" });
  write(Object.fromEntries([..."abcde"].map((name) => [`shop/billing/${name}.py`, "A = 1\n"])));
  expect(await placesOf(repository)).toMatchObject({
    "shop/auth/taxes.py": "Money/general/all",
    "shop/billing/a.py": "Money/general/all",
  });
  expect((await repository.status()).hierarchy).toMatchObject({ saved: true, changed: 5, outdated: true });
  await repository.index({ reorganize: true });
  expect(warnings).toEqual([expect.stringContaining("--save-map")]);
  expect((await placesOf(repository))["shop/billing/a.py"]).toBe("Billing/general/all");
  expect((await repository.status()).hierarchy).toMatchObject({ saved: false, outdated: false });
});

test("generated code is known by its name or its notice, and a pragma is no doc", async () => {
  const { repository } = await project({
    "a/models.go": "// Copyright Acme.\n\n// Code generated by sqlc. DO NOT EDIT.\npackage a\n",
    "a/client.gen.ts": "export const a = 1;\n",
    "b/writer.go": "// Package b cleans up after auto-generated code.\npackage b\n",
    "c/story.rb": "# typed: false\n\nclass Story\nend\n",
  });
  expect((await repository.map()).areas).toMatchObject([
    { name: "C", purpose: undefined, features: ["represent story"] },
    { name: "B", purpose: "cleans up after auto-generated code" },
    { name: "Generated code", files: 2 },
  ]);
});
