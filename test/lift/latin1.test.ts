import { expect, test } from "vitest";
import { LiftedIndex } from "../../src/store/lifted-match.ts";

test("features stored under a Latin-1 name stay with its definition, as stale", () => {
  const ids = ["a.py:gr", "a.py:Caf.go", "a.py:w\ufffdrme", "a.py:other"];
  const records = ["a.py:größe", "a.py:Café.go", "a.py:wärme"].map((id) => ({ id, hash: `old ${id}`, features: [id] }));
  const index = new LiftedIndex(records, (path) => ids.map((id) => ({ id, path, hash: id, bare: false })));
  expect([...index.matchFile("a.py")].map(([id, { record, stale }]) => [id, record.id, stale])).toEqual([
    ["a.py:gr", "a.py:größe", true],
    ["a.py:Caf.go", "a.py:Café.go", true],
    ["a.py:w\ufffdrme", "a.py:wärme", true],
  ]);
});
