import { expect, test } from "vitest";
import { parseSource } from "../../src/languages/parse.ts";
import { DamagedCache } from "../../src/store/database.ts";
import { packFacts } from "../../src/store/packed-facts.ts";
import { unpackFacts } from "../../src/store/parses.ts";

const plain = ({ terms, references, definitions, scopes, symbols, exports, wiring, resources }) => ({
  terms: Array.from({ length: terms.length }, (_, id) => terms.at(id)),
  ...{ references, definitions, scopes, symbols, exports, wiring, resources },
});

const SOURCE = `from flask import Flask
app = Flask(__name__)
class Größe(Base):
    def __proto__(self, x=1): return self.other(x, key=[x])
    def __proto__(self): pass
@app.route("/a")
def view(): return open("data/a.json")
${Array.from({ length: 400 }, (_, n) => `def f${n}(x): return f${n + 1}(x).part${n}`).join("\n")}
`;

test("facts come back from their bytes as they were", async () => {
  const { facts } = await parseSource("python", SOURCE);
  expect(facts.wiring?.routes).toHaveLength(1);
  expect(plain(unpackFacts(packFacts(facts)))).toEqual(plain(facts));
});

test("equal expressions are one term, however large the table grows", async () => {
  const { terms } = plain((await parseSource("python", SOURCE)).facts);
  expect(terms.length).toBeGreaterThan(2000);
  expect(new Set(terms.map((term) => JSON.stringify(term))).size).toBe(terms.length);
});

test("bytes that are missing or cut short count as damage", async () => {
  const bytes = packFacts((await parseSource("python", SOURCE)).facts);
  for (const bad of [undefined, bytes.slice(0, 100), bytes.slice(0, bytes.length * 0.8)]) {
    expect(() => unpackFacts(bad)).toThrow(DamagedCache);
  }
});
