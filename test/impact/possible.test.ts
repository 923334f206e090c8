import { expect, test } from "vitest";
import { committed, ids, listed } from "./edit.ts";

/** Tests of which one uses the class `Shop` and one only imports it. */
const python = (members, use = "Shop()", base = "") => ({
  "shop.py": `import lib\nclass Shop${base}:\n${members.replace(/^/gm, "    ")}\n`,
  "tests/test_shop.py": `from shop import Shop\ndef test_uses():\n    ${use}\ndef test_other():\n    pass\n`,
});

test.each([
  ["called by the language", python("def __eq__(self, other):\n    return 41", "Shop() == 1")],
  [
    "a name that shop.py:Shop.go computes",
    python("def go(self, k):\n    getattr(self, k)()\ndef a(self):\n    41", "Shop().go(k)"),
  ],
  ["override a library's method", python("def run(self):\n    41", "Shop().start()", "(lib.Thread)")],
  ["handed to the decorator", python("@lib.on_start\ndef a(self):\n    41")],
  ["could not be resolved", python("def a(self):\n    41", "lib.fill([Shop()]).pop_all()[0].a()")],
  ["called from outside the graph", python("def a(self):\n    41")],
])("a method that is %s widens to the users of its class", async (reason, files) => {
  const result = await (await committed(files)).after("shop.py");
  expect(result.possibleTests).toMatchObject([
    { id: "tests/test_shop.py:test_uses", reason: expect.stringContaining(reason) },
  ]);
  expect(result).toMatchObject({ tests: [], lowerBound: true });
});

test("a registered function widens to the importers of its file", async () => {
  const { after } = await committed({
    "hooks.py": "import lib\n@lib.register\ndef hook():\n    return 41\n",
    "tests/test_a.py": "import hooks\ndef test_a():\n    pass\n",
    "tests/test_b.py": "def test_b():\n    pass\n",
  });
  expect(listed(await after("hooks.py"))).toEqual(["test_a"]);
});

test("fixtures, set-up methods and conftest.py lead to the tests that they serve", async () => {
  const { after } = await committed({
    "a/tests/conftest.py": "import pytest\nprint(41)\n@pytest.fixture\ndef till():\n    return 51\n",
    "a/tests/test_a.py":
      "def test_till(till):\n    pass\nclass TestCart:\n    def setup_method(self):\n        61\n    def test_cart(self):\n        pass\n",
    "b/tests/test_b.py": "def test_b():\n    pass\n",
  });
  expect(listed(await after("a/tests/conftest.py"))).toEqual(["TestCart.test_cart", "test_till"]);
  expect(listed(await after("a/tests/conftest.py", "51"))).toEqual(["test_till"]);
  expect(listed(await after("a/tests/test_a.py", "61"))).toEqual(["TestCart"]);
});

test("a sample among the tests serves those that name it, and all of them only when it changes itself", async () => {
  const { after } = await committed({
    "shop.py": "def a():\n    return 41\ndef b():\n    return 51\n",
    "tests/typing/check.py": "import shop\nshop.a()\nprint(61)\n",
    "tests/apps/demo.py": "import shop\nshop.b()\n",
    "tests/test_a.py": "def test_apps():\n    run_all('apps')\ndef test_other():\n    pass\n",
  });
  expect(listed(await after("shop.py"))).toEqual([]);
  expect(listed(await after("shop.py", "51"))).toEqual(["test_apps"]);
  expect(listed(await after("tests/typing/check.py", "61"))).toEqual(["test_apps", "test_other"]);
});

const CART = `
-- go.mod --
module shop
-- cart.go --
package shop
import "example.com/lib"
type Cart struct{}
func (c *Cart) Add() {}
func (c *Cart) Total() int { return 41 }
func (c *Cart) Close() int { return 51 }
func Fill(c *Cart) { c.Add() }
func Show(c *Cart) { lib.Render(c) }
type Store struct{}
func (s *Store) Fetch() int { return 61 }
func Serve() { _ = lib.Options{Store: &Store{}} }
var _ lib.Closer = (*Cart)(nil)
-- cart_test.go --
package shop
import "fmt"
func TestTotal(t *T) { c := &Cart{}; c.Total(); c.Close() }
func TestFill(t *T) { c := &Cart{}; Fill(c); fmt.Println(c) }
func TestShow(t *T) { Show(&Cart{}) }
func TestFetch(t *T) { s := &Store{}; s.Fetch() }
func TestServe(t *T) { Serve() }
`;

test("a library may call a public method only if it is given the object, or knows the method's name", async () => {
  const { after } = await committed(CART);
  expect(listed(await after("cart.go"))).toEqual(["TestShow", "TestTotal"]);
  expect(listed(await after("cart.go", "51"))).toEqual(["TestFill", "TestShow", "TestTotal"]);
  expect(listed(await after("cart.go", "61"))).toEqual(["TestFetch", "TestServe"]);
});

test("a call through an interface runs only the types that a Go test leads to", async () => {
  const { after } = await committed(`
-- go.mod --
module shop
-- pay.go --
package shop
type Payer interface{ Charge() int }
type Card struct{}
func (Card) Charge() int { return 41 }
type Cash struct{}
func (Cash) Charge() int { return 0 }
func Pay(p Payer) { p.Charge() }
-- pay_test.go --
package shop
func TestCard(t *T) { Pay(Card{}) }
func TestCash(t *T) { Pay(Cash{}) }
`);
  expect(listed(await after("pay.go"))).toEqual(["TestCard"]);
});

test("in TypeScript that holds too, except for a class that nothing imports", async () => {
  const payer = (name) =>
    `import type { Payer } from "./pay";\nexport class ${name} implements Payer { charge() { return 41; } }\n`;
  const { after } = await committed({
    "pay.ts": "export interface Payer { charge(): number }\nexport const pay = (payer: Payer) => payer.charge();\n",
    "card.ts": payer("Card"),
    "plugin.ts": payer("Plugin"),
    "index.ts": 'export { Card } from "./card";\nexport { pay } from "./pay";\n',
    "a.test.ts": 'import { Card, pay } from "./index";\ntest("a", () => pay(new Card()));\n',
    "b.test.ts": 'import { pay } from "./index";\ntest("b", () => pay(found[0]));\n',
  });
  expect(listed(await after("card.ts"))).toEqual(["a.test.ts"]);
  expect(listed(await after("plugin.ts"))).toEqual(["a.test.ts", "b.test.ts"]);
});

test("a module that is indexed, a cast to a library's type and the JSX runtime hide no test", async () => {
  const { after } = await committed(`
-- tags.ts --
export const title = () => 41;
-- jsx-runtime.ts --
export const jsx = () => 41;
-- body.ts --
export class Body { size() { return 0; } arrayBuffer() { return 41; } }
-- page.ts --
import * as tags from "./tags";
import { Body } from "./body";
export const draw = (name) => (tags as any)[name]();
export const read = (body: Body) => (body as Request).arrayBuffer() + body.size();
-- a.test.ts --
import { draw } from "./page";
test("a", () => draw(names[0]));
-- b.test.ts --
import { read } from "./page";
test("b", () => read(bodies[0]));
-- c.test.tsx --
import { Body } from "./body";
test("c", () => <p>{new Body().arrayBuffer()}</p>);
`);
  expect(listed(await after("tags.ts"))).toEqual(["a.test.ts"]);
  expect(listed(await after("body.ts"))).toEqual(["b.test.ts", "c.test.tsx"]);
  expect(listed(await after("jsx-runtime.ts"))).toEqual(["c.test.tsx"]);
});

test("a handler leads to the tests that request it, and not to the pages that link to it", async () => {
  const { after } = await committed(`
-- web.py --
from flask import Flask, render_template
app = Flask(__name__)
@app.get("/books")
def books():
    return 41
@app.get("/home")
def home():
    return render_template("home.html")
-- templates/home.html --
<a href="/books">{{ title }}</a>
-- tests/test_web.py --
from web import app
def test_books():
    app.test_client().get("/books")
def test_home():
    app.test_client().get("/home")
`);
  const result = await after("web.py");
  expect([ids(result.routes), ids(result.affected)]).toEqual([["route:GET /books"], []]);
  expect([ids(result.tests), ids(result.possibleTests)]).toEqual([
    ["tests/test_web.py:test_books"],
    ["tests/test_web.py:test_home"],
  ]);
});
