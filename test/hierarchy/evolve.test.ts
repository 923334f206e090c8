import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { currentMap, savedMapChanged } from "../../src/indexer/place.ts";
import { parseSavedMap, writeSavedMap } from "../../src/store/saved-map.ts";
import { file, project, SHOP } from "./project.ts";

const MONEY = "shop/utils/money.py";
const namesOf = (store) => store.nodes().map(({ place }) => place);

describe("updates", () => {
  test("a small edit moves and renames nothing", async () => {
    const { store, update } = await project(SHOP);
    const before = [namesOf(store), store.places()];
    await update([file(SHOP[0].path, "authenticate user, open session, close session")]);
    expect([namesOf(store), store.places()]).toEqual(before);
    expect(store.status().changed).toBe(0);
  });

  test("a new file goes to its folder, or by its words where the folder says nothing", async () => {
    const { areaOf, update } = await project(SHOP);
    await update([file("shop/catalog/images.py", "resize photo"), file("shop/utils/hashing.py", "hash user password")]);
    expect(areaOf("shop/catalog/images.py")).toBe("Catalog");
    expect(areaOf("shop/utils/hashing.py")).toBe("Authentication");
  });

  test("a new purpose gets new levels, which go again with its last file", async () => {
    const { store, placeOf, update } = await project(SHOP);
    const before = store.nodes();
    const added = [
      file("shop/shipping/parcels.py", "weigh parcel", [MONEY]),
      file("shop/shipping/labels.py", "print label"),
    ];
    await update(added);
    for (const { path } of added) expect(placeOf(path)).toMatch(/^Shipping\//);
    expect(store.node("Shipping").paths).toEqual(["shop/shipping"]);
    await update(
      [],
      added.map(({ path }) => path),
    );
    expect(store.nodes()).toEqual(before);
  });

  test("a new test stays among the tests", async () => {
    const { placeOf, update } = await project(SHOP);
    await update([file("tests/test_refunds.py", "test refunds", ["shop/billing/refunds.py"])]);
    expect(placeOf("tests/test_refunds.py")).toMatch(/^Tests\/billing\//);
  });

  test.each(["lib/money.py", "shop/auth/cash.py"])("a file moved to %s keeps its place", async (path) => {
    const { store, placeOf, update } = await project(SHOP);
    const place = placeOf(MONEY);
    await update([{ ...SHOP.find((other) => other.path === MONEY), path, uses: [] }], [MONEY]);
    expect(placeOf(path)).toBe(place);
    expect(store.node("Billing").paths).toEqual(path.startsWith("lib") ? ["lib", "shop/billing"] : ["shop"]);
    expect(store.status().changed).toBe(0);
  });

  test.each([
    [0.5, "Authentication"],
    [1, "Billing"],
  ])("with a drift threshold of %d, a rewritten file ends in %s", async (driftThreshold, area) => {
    const { areaOf, update } = await project(SHOP);
    await update([file(MONEY, "hash password, verify password", ["shop/auth/passwords.py"])], [], { driftThreshold });
    expect(areaOf(MONEY)).toBe(area);
  });

  test("much change is reported until the map is reorganised", async () => {
    const { store, update } = await project(SHOP);
    await update(
      ["a", "b", "c", "d"].map((name) => file(`shop/auth/${name}.py`, `lock ${name}x`)),
      [MONEY],
    );
    expect(store.status()).toMatchObject({ changed: 5, outdated: true });
    await update([], [], { reorganize: true });
    expect(store.status()).toMatchObject({ changed: 0, outdated: false });
  });

  test("the first source files of an empty project are organised together", async () => {
    const { store, update } = await project([]);
    await update(SHOP);
    expect(store.places()).toEqual((await project(SHOP)).store.places());
  });

  test("a definition whose purpose differs from its file's has its own place while it exists", async () => {
    const path = "shop/catalog/stock.py";
    const definition = (name, linked) => ({
      id: `${path}:${name}`,
      name,
      kind: "class",
      topLevel: true,
      lineCount: 30,
      features: [],
      linked,
    });
    const linked = ["shop/billing/invoices.py", "shop/billing/invoices.py"];
    const definitions = [definition("BillingInvoice", linked), definition("InvoiceBilling", [...linked, path])];
    const stock = file(path, "reserve product stock", [], { definitions });
    const { areaOf, update } = await project([...SHOP.filter((other) => other.path !== path), stock]);
    await update([stock]);
    expect(areaOf(`${path}:BillingInvoice.send`)).toBe("Billing");
    expect(areaOf(`${path}:InvoiceBilling`)).toBe("Catalog");
    await update([{ ...stock, definitions: [] }]);
    expect(areaOf(`${path}:BillingInvoice`)).toBe("Catalog");
  });
});

describe("the saved map", () => {
  async function saved() {
    const shop = await project(SHOP);
    await shop.update([], [], { saveMap: true });
    const path = join(shop.root, ".rpgraph/map.jsonl");
    const read = () => readFileSync(path, "utf8");
    return { ...shop, path, read, edit: (change) => writeFileSync(path, change(read())) };
  }

  test("is followed by a clone, which routes the files that it lacks and follows moves", async () => {
    const { root, edit, store, update } = await saved();
    edit((text) => text.replaceAll("Billing", "Money"));
    expect(savedMapChanged(store, root)).toBe(true);
    await update();
    expect(savedMapChanged(store, root)).toBe(false);
    expect(currentMap((await project(SHOP, root)).store)).toEqual(currentMap(store));
    const moved = SHOP.map((other) => (other.path === MONEY ? { ...other, path: "shop/auth/money.py" } : other));
    const clone = await project([...moved, file("shop/billing/coupons.py", "redeem coupon")], root);
    expect([clone.areaOf("shop/billing/coupons.py"), clone.areaOf("shop/auth/money.py")]).toEqual(["Money", "Money"]);
  });

  test("is the same when saved again, and changes only when asked", async () => {
    const { read, update } = await saved();
    const text = read();
    await update([], [], { saveMap: true });
    const warnings = [];
    await update([], [MONEY], { reorganize: true, warn: (message) => warnings.push(message) });
    expect(read()).toBe(text);
    expect(warnings).toEqual([expect.stringContaining("--save-map")]);
  });

  test("by a model is followed, survives saving, and is never replaced by a derived one", async () => {
    const { root, path, store, update, placeOf, read } = await saved();
    const derived = currentMap(store);
    const summary = { features: ["sell goods"], origin: "model" };
    const placements = new Map(SHOP.map((other) => [other.path, "Sales/sell/online"]));
    writeSavedMap(root, { origin: "model", nodes: new Map([["Sales", summary]]), placements });
    await update([], [], { saveMap: true });
    expect(placeOf(MONEY)).toBe("Sales/sell/online");
    expect(parseSavedMap(read()).nodes.get("Sales")).toEqual(summary);
    await expect(update([], [], { reorganize: true, saveMap: true })).rejects.toMatchObject({ code: "model_map" });
    expect(() => writeSavedMap(root, derived)).toThrow("A model wrote");
    rmSync(path);
    await update();
    expect(currentMap(store)).toEqual(derived);
  });

  const HEADER = '{"format":"rpgraph-map","version":1,"origin":"derived"}\n';
  test.each([
    ["", "line 1: the file is empty"],
    ['{"id":"a.py"}', "header is missing"],
    [HEADER.replace("1", "3"), "Upgrade rpgraph"],
    [`${HEADER}{"id":`, "line 2: this is not a JSON object"],
    [`${HEADER}{"id":"a.py","place":"A/b"}`, "area/category/subcategory"],
    [`${HEADER}{"id":"a.py","place":"A/b/\\u001b"}`, "area/category/subcategory"],
    [`${HEADER}{"id":"feature:A","features":"x"}`, "list of phrases"],
  ])("is refused when damaged: %#", (text, message) => expect(() => parseSavedMap(text)).toThrow(message));
});
