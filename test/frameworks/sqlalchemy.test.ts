import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("queries give records, and relationships their models", async () => {
  const edges = await edgesOf(`
-- models.py --
from sqlalchemy.orm import Mapped, relationship
class Pet:
    def feed(self): pass
class Owner:
    pet: Mapped["Pet"] = relationship("Pet")
    def visit(self): self.pet.feed()
-- crud.py --
from sqlalchemy import select
from models import Owner, Pet
def by_key(session): session.get(Pet, 1).feed()
def by_query(db): db.query(Pet).filter_by(a=1).first().feed()
def by_select(session):
    statement = select(Owner).where(True)
    for owner in session.execute(statement).scalars().all(): owner.visit()
def cached(cache): cache.get(Pet, None).feed()
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Owner.visit → Pet.feed",
      "by_key → Pet.feed",
      "by_query → Pet.feed",
      "by_select → Owner.visit",
    ]
  `);
});
