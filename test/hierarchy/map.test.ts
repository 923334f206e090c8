import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { map, resolveFeature } from "../../src/operations/map/map.ts";
import { mapText } from "../../src/operations/map/text.ts";
import { tokensOf } from "../../src/operations/shared/format.ts";
import { project as onDisk } from "../repo.ts";
import { project, SHOP } from "./project.ts";

test("a small project is shown down to its files", async () => {
  expect(mapText(map((await project(SHOP)).store))).toMatchInlineSnapshot(`
    "12 files in 4 areas

    Billing (4)         [shop/{billing,utils}]
      shop/billing/invoices.py  issue invoice · total invoice amount
      shop/billing/refunds.py   refund invoice · reverse payment
      shop/billing/taxes.py     compute tax amount · round currency
      shop/utils/money.py       format currency amount · split tax amount

    Authentication (3)  [shop/auth]
      shop/auth/login.py      authenticate user · open session
      shop/auth/passwords.py  hash password · verify user password
      shop/auth/tokens.py     sign reset token · expire user token

    Catalog (3)         [shop/catalog]
      shop/catalog/products.py  list products · price product
      shop/catalog/search.py    search products · rank product matches
      shop/catalog/stock.py     reserve product stock

    Tests (2)           [tests]  authentication · billing

    Open a part with \`rpgraph map "Tests"\`, or show more with --depth or --budget."
  `);
});

test.each([30, 60, 120, 200])("the text keeps to a budget of %d tokens", async (budget) => {
  const text = mapText(map((await project(SHOP)).store), { budget });
  expect(tokensOf(text)).toBeLessThanOrEqual(budget);
  expect(text).toContain("Billing");
  expect(text).toContain("--budget");
});

test("depth counts from the top, or from the feature asked for", async () => {
  const { store } = await project(SHOP);
  const kinds = (node) => [node.kind, ...(node.children[0] ? kinds(node.children[0]) : [])];
  expect(kinds(map(store).areas[0])).toEqual(["area", "category", "subcategory", "file"]);
  expect(kinds(map(store, { depth: 1 }).areas[0])).toEqual(["area"]);
  const { areas } = map(store, { feature: "catalog", depth: 1 });
  expect(areas).toMatchObject([{ id: "feature:Catalog", path: "shop/catalog", files: 3 }]);
  expect(kinds(areas[0])).toEqual(["area", "category"]);
  expect(() => map(store, { depth: 0 })).toThrow("whole number");
});

test("a feature is found by the end of its path, and a wrong one gets near matches", () => {
  const places = ["Db", "Db/models", "Db/views", "Web", "Web/views", "Tests", "Tests/models"];
  expect(resolveFeature(places, "feature:db/Models/")).toBe("Db/models");
  expect(resolveFeature(places, "models")).toBe("Db/models");
  expect(() => resolveFeature(places, "views")).toThrow('"Db/views", "Web/views"');
  expect(() => resolveFeature(places, "modles")).toThrow('Did you mean "Db/models"');
});

test("an empty map says why", async () => {
  expect(mapText(map((await project([])).store))).toContain("No source files");
});

test("the map of files on disk follows a rename, and a saved map once it is edited", async () => {
  const { root, repository, write } = await onDisk({
    "parser.py": "def parse_query(text):\n    return text\n",
    "storage.py": "def save_rows(rows):\n    return rows\n",
    "mail.py": "def send_report(report):\n    return report\n",
  });
  const areas = async () => Object.fromEntries((await repository.map()).areas.map(({ name, paths }) => [name, paths]));
  expect(await areas()).toEqual({ Mail: ["."], Parser: ["."], Storage: ["."] });
  write({ "mail.py": null, "out/notify.py": "def send_report(report):\n    return report\n" });
  expect(await areas()).toEqual({ Mail: ["out"], Parser: ["."], Storage: ["."] });
  await repository.index({ saveMap: true });
  const saved = readFileSync(join(root, ".rpgraph/map.jsonl"), "utf8");
  write({ ".rpgraph/map.jsonl": saved.replaceAll("Mail", "Reports") });
  expect(await areas()).toEqual({ Reports: ["out"], Parser: ["."], Storage: ["."] });
});
