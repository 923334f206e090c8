import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { onTestFinished } from "vitest";
import { placeFiles } from "../../src/indexer/place.ts";
import { roleOf } from "../../src/languages/roles.ts";
import { HIERARCHY_SCHEMA, HierarchyStore } from "../../src/store/hierarchy.ts";

/** A file's profile, with its features as one comma-separated string. */
export function file(path, phrases, uses = [], more = {}) {
  const features = phrases.split(", ");
  const title = features[0].replace(/ (.)/g, (_, letter) => letter.toUpperCase());
  return { path, role: roleOf(path), lineCount: 100, features, title, text: features.join(" "), uses, ...more };
}

export const SHOP = [
  file("shop/auth/login.py", "authenticate user, open session", ["shop/auth/passwords.py"]),
  file("shop/auth/passwords.py", "hash password, verify user password"),
  file("shop/auth/tokens.py", "sign reset token, expire user token", ["shop/auth/passwords.py"]),
  file("shop/billing/invoices.py", "issue invoice, total invoice amount", ["shop/billing/taxes.py"]),
  file("shop/billing/taxes.py", "compute tax amount, round currency"),
  file("shop/billing/refunds.py", "refund invoice, reverse payment", ["shop/billing/invoices.py"]),
  file("shop/catalog/products.py", "list products, price product"),
  file("shop/catalog/search.py", "search products, rank product matches", ["shop/catalog/products.py"]),
  file("shop/catalog/stock.py", "reserve product stock", ["shop/catalog/products.py"]),
  file("shop/utils/money.py", "format currency amount, split tax amount", ["shop/billing/taxes.py"]),
  file("tests/test_login.py", "test login", ["shop/auth/login.py"]),
  file("tests/test_invoices.py", "test invoices", ["shop/billing/invoices.py"]),
];

/** A checkout with an empty cache. `root` shares the committed files of another. */
export async function project(profiles, root) {
  if (!root) {
    root = mkdtempSync(join(tmpdir(), "rpgraph-map-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
  }
  const database = new DatabaseSync(":memory:");
  database.exec(HIERARCHY_SCHEMA);
  const store = new HierarchyStore(database);
  const files = new Map();
  const definitions = () => [...files.values()].flatMap((profile) => profile.definitions ?? []);
  const code = {
    paths: () => [...files.keys()],
    profile: (path) => files.get(path),
    users: (path) => [...files.values()].filter(({ uses }) => uses.includes(path)).map((user) => user.path),
    definitions: (path) => files.get(path).definitions ?? [],
    linkedFiles: (id) => definitions().find((definition) => definition.id === id).linked,
  };
  const update = (changed = [], removed = [], options = {}) => {
    for (const path of removed) files.delete(path);
    for (const profile of changed) files.set(profile.path, profile);
    const paths = changed.map(({ path }) => path);
    return placeFiles(store, code, { root, changed: paths, removed, driftThreshold: 0.5, ...options });
  };
  await update(profiles);
  return { root, store, update, placeOf: (id) => store.placeOf(id), areaOf: (id) => store.placeOf(id).split("/")[0] };
}
