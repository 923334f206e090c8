import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("finders, scopes and relations give records", async () => {
  const edges = await edgesOf(`
-- app/Models.php --
<?php
namespace App;
use Illuminate\\Database\\Eloquent\\Model;
use Illuminate\\Database\\Eloquent\\Relations\\HasMany;
class Pet extends Model {
  function owner() { return $this->belongsTo(Owner::class); }
  function scopeHungry($query) {}
  function feed() { $this->owner->remind(); }
}
class Owner extends Model {
  function pets(): HasMany { return $this->hasMany(Pet::class); }
  function remind() {}
}
-- app/Vet.php --
<?php
namespace App;
class Vet {
  function one() { Pet::findOrFail(1)->feed(); }
  function scoped() { Pet::where('a', 1)->hungry()->first()->feed(); }
  function related(Owner $owner) { foreach ($owner->pets()->get() as $pet) $pet->feed(); }
}
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Pet.feed → Owner.remind",
      "Vet.one → Pet.feed",
      "Vet.related → Owner.pets",
      "Vet.related → Pet.feed",
      "Vet.scoped → Pet.feed",
      "Vet.scoped → Pet.scopeHungry",
    ]
  `);
});
