import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("a test uses the nearest fixture of each name, and has its type", async () => {
  const edges = await edgesOf(`
-- shop.py --
class Basket:
    def total(self): pass
class Till:
    def open(self): pass
def test_connection(basket): pass
-- conftest.py --
import pytest
from shop import Basket, Till
from support.shared import printer
pytest_plugins = ["support.plugin"]
@pytest.fixture
def basket(): return Basket()
@pytest.fixture(name="till")
def make_till():
    yield Till()
@pytest.fixture(autouse=True)
def clock(): pass
def helper(): pass
-- support/shared.py --
from pytest import fixture
@fixture
def printer(): pass
-- support/plugin.py --
import pytest
@pytest.fixture
def mailbox(): pass
-- tests/deep/conftest.py --
import pytest
@pytest.fixture(name="basket")
def full_basket(basket): return basket
@pytest.fixture(autouse=True)
def seed(): pass
-- tests/deep/test_deep.py --
def test_deep(basket): basket.total()
-- tests/test_top.py --
import pytest
def test_top(till, printer, mailbox, helper, tmp_path): till.open()
@pytest.mark.usefixtures("till")
@pytest.mark.parametrize("basket, n", [(1, 2)])
def test_marked(basket, n): pass
class TestOwn:
    @pytest.fixture
    def till(self): pass
    def test_own(self, till): pass
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "TestOwn.test_own ⇒ TestOwn.till",
      "TestOwn.test_own ⇒ clock",
      "basket → Basket",
      "full_basket ⇒ basket",
      "make_till → Till",
      "test_deep → Basket.total",
      "test_deep ⇒ clock",
      "test_deep ⇒ full_basket",
      "test_deep ⇒ seed",
      "test_marked ⇒ clock",
      "test_marked ⇒ make_till",
      "test_top → Till.open",
      "test_top ⇒ clock",
      "test_top ⇒ mailbox",
      "test_top ⇒ make_till",
      "test_top ⇒ printer",
    ]
  `);
});
