import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shareEndings } from "../../src/operations/map/lists.ts";
import { resolveFeature } from "../../src/operations/map/resolve-feature.ts";
import { mapText } from "../../src/operations/map/text.ts";
import { tokensOf } from "../../src/operations/shared/format.ts";
import { project } from "../repo.ts";
import { placesOf, SHOP } from "./shop.ts";

test("a small project is shown down to its files, in its authors' words, and any budget is kept", async () => {
  const result = await (await project(SHOP)).repository.map();
  expect(mapText(result)).toMatchInlineSnapshot(`
    "Shop sells hats to anyone who asks
    8 files in 4 areas, mostly under shop/; → leads to what an area uses most

    Billing (3)  Invoices and the taxes on them  → Storage
      shop/billing/invoices.py  issue_invoice
      shop/billing/taxes.py     add_tax
      shop/billing/__init__.py  Invoices and the taxes on them
    Auth (2)  → Storage
      shop/auth/login.py
      shop/auth/passwords.py  hash_password
    Storage (2)  Keeps every record on the local disk  → Billing
      shop/storage/reports.py  total_report
      shop/storage/rows.py     save_row
    Tests  [tests]"
  `);
  for (const budget of [30, 60, 120]) {
    const text = mapText(result, { budget });
    expect(tokensOf(text)).toBeLessThanOrEqual(budget);
    expect(text).toMatch(/Billing.*--budget/s);
  }
});

test("a package's description comes before its README, and small parts have no line", async () => {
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
  expect(mapText(await repository.map(), { budget: 130 })).toMatch(/^ {2}plugins \(12\) .*\bax\b/m);
});

test.each([
  ["home_job login_job tags_job mail_job", "{home, login, tags, mail}_job"],
  ["HelpDialog Dialog ErrorDialog PasteDialog SaveDialog", "{Help, Error, Paste, Save}Dialog|Dialog"],
  ["a_job b_job c_job a.rake b.rake c.rake d.rake", "a_job|b_job|c_job|a.rake|b.rake|c.rake|d.rake"],
])("%s share their endings as %s", (names, list) => {
  expect(shareEndings(names.split(" ")).join("|")).toBe(list);
});

test("the files that matter most are named first, and room that is left goes to their docs", async () => {
  const names = Array.from({ length: 40 }, (_, i) => `step${i}${"x".repeat(8)}`);
  const { repository } = await project({
    ...Object.fromEntries(names.map((name) => [`flow/${name}.py`, "from disk.wal import replay\n\nA = replay()\n"])),
    ...Object.fromEntries(
      names.map((name) => [`disk/${name}.py`, "def save():\n    a = 1\n    b = 2\n    return a\n"]),
    ),
    "disk/wal.py": '"""Replays writes after a crash."""\ndef replay():\n    pass\n',
  });
  const result = await repository.map();
  expect(mapText(result, { budget: 100 })).toMatch(/\.py is left off.*^Disk \(41\) {2}wal, step0x+, .*\+\d+$/ms);
  const text = mapText(result, { budget: 500 });
  expect(text).toContain("\n  wal.py  Replays writes after a crash\n");
  for (const name of names) expect(text.split(name)).toHaveLength(3);
});

test("a request leads to the area that handles its route, and not to the table of routes", async () => {
  const { repository } = await project({
    "config/urls.py":
      'from django.urls import path\nfrom books.views import shelf\n\nurlpatterns = [path("books/", shelf, name="shelf")]\n',
    "books/views.py": "def shelf(request):\n    return 1\n\ndef _unused():\n    pass\n",
    "mail/digest.py": 'from django.urls import reverse\n\ndef link():\n    return reverse("shelf")\n',
  });
  const { areas } = await repository.map();
  const area = (name) => areas.find((each) => each.name === name);
  expect(area("Mail").uses).toEqual([{ id: "feature:Books", weight: 1 }]);
  expect([area("Books").routes, area("Config").routes]).toEqual([1, undefined]);
  expect(area("Books").children[0].children[0].children[0].defines).toEqual(["shelf"]);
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
    "a/parser.c": "/* A Bison parser, made by GNU Bison 3.8.2.  */\nint yyparse(void) { return 0; }\n",
    "b/writer.go": "// Package b cleans up after auto-generated code.\n// Generated code has long lines.\npackage b\n",
    "c/story.rb": "# typed: false\n\nclass Story\nend\n",
  });
  expect((await repository.map()).areas).toMatchObject([
    { name: "C", purpose: undefined, features: ["represent story"] },
    { name: "B", purpose: "cleans up after auto-generated code" },
    { name: "Generated code", files: 3 },
  ]);
});
