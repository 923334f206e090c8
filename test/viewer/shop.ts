import { onTestFinished } from "vitest";
import { lineage } from "../../src/hierarchy/places.ts";
import { project } from "../repo.ts";

/** It has no `/`, so that it can be a file's name and a feature's. */
export const MARKUP = `<img src=x onerror="window.ran=1">&amp;'`;

const CODE = `
-- shop/main.py --
from shop.cart import checkout

if __name__ == "__main__":
    checkout([], None)
-- shop/cart.py --
from pay.card import Card, charge_card


def checkout(items, card):
    """Pay for the items in a basket."""
    # the private remark
    return charge_card(len(items))


def cancel(order, kind):
    return getattr(order, kind).refund()


def _forgotten():
    return 1
-- pay/card.py --
def charge_card(amount):
    return Card().refund() or amount * 4242


class Card:
    def refund(self):
        return None
-- tests/test_cart.py --
from shop.cart import checkout


def test_checkout():
    assert checkout([], None) == 0
-- .env --
KEY=unindexed
`;

/** A saved map with a model's features, from the place of each file. */
export function savedMap(places, features) {
  const nodes = new Set(Object.values(places).flatMap(lineage));
  return [
    { format: "rpgraph-map", version: 1, origin: "model" },
    ...[...nodes].map((place) => ({ id: `feature:${place}`, features })),
    ...Object.entries(places).map(([id, place]) => ({ id, place })),
  ]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

export async function shop() {
  const made = await project(CODE, { git: true });
  const places = {
    "shop/main.py": "Shopping/storefront/start",
    "shop/cart.py": "Shopping/baskets/checkout",
    "pay/card.py": "Payments/cards/charges",
    "tests/test_cart.py": "Tests/shopping/baskets",
  };
  made.write({ ".rpgraph/map.jsonl": savedMap(places, ["sell goods"]) });
  return made;
}

/** Markup in a file's name, a definition's name, a comment, a doc, an area's name and a model's features. */
export async function marked() {
  const file = `${MARKUP}.js`;
  const closing = `</script></style><script>window.ran=1</script><!--`;
  const made = await project({
    [file]: `import { plain } from "./plain.js";\n// ${closing}\nexport class Box {\n  /** ${MARKUP} */\n  ${JSON.stringify(MARKUP)}() {\n    return plain();\n  }\n}\n`,
    "plain.js": "export function plain() {}\n",
    ".rpgraph/map.jsonl": savedMap({ [file]: `${MARKUP}/b/c`, "plain.js": "constructor/b/c" }, [MARKUP, closing]),
  });
  return { ...made, file, closing };
}

export async function served(repository) {
  const viewer = await repository.view({ port: 0 });
  onTestFinished(() => viewer.close());
  return viewer;
}
