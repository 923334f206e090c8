import { expect, test } from "vitest";
import { parseSavedMap, readSavedMap, writeSavedMap } from "../../src/store/saved-map.ts";
import { project } from "../repo.ts";
import { placesOf, SHOP } from "./shop.ts";

test("a model's map is followed, survives saving, and is never replaced by a derived one", async () => {
  const { root, repository, write } = await project(SHOP);
  const derived = await placesOf(repository);
  const summary = { features: ["sell goods"], origin: "model" };
  const placements = new Map(Object.keys(derived).map((path) => [path, "Sales/sell/online"]));
  placements.set("shop/billing/taxes.py:add_tax", "Taxes/charge/add");
  writeSavedMap(root, { origin: "model", nodes: new Map([["Sales", summary]]), placements });
  await repository.index({ saveMap: true });
  write({ "shop/billing/taxes.py": "def add_tax(amount):\n    return amount * 2\n" });
  expect((await repository.map()).areas).toMatchObject([{ name: "Sales", purpose: "sell goods" }, { name: "Taxes" }]);
  expect(readSavedMap(root).nodes.get("Sales")).toEqual(summary);
  await expect(repository.index({ reorganize: true, saveMap: true })).rejects.toMatchObject({ code: "model_map" });
  expect(() => writeSavedMap(root, { origin: "derived", nodes: new Map(), placements })).toThrow("A model wrote");
  write({ ".rpgraph/map.jsonl": null });
  expect(await placesOf(repository)).toEqual(derived);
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
])("a damaged saved map is refused: %#", (text, message) => expect(() => parseSavedMap(text)).toThrow(message));
