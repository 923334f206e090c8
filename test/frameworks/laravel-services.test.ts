import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("the container, facades and the queue", async () => {
  const edges = await edgesOf(`
-- app/Rates.php --
<?php
namespace App;
class Rates { public function today() {} }
class Resize { public function handle() {} }
-- app/Facades/Money.php --
<?php
namespace App\\Facades;
class Money { protected static function getFacadeAccessor() { return \\App\\Rates::class; } }
-- app/Quote.php --
<?php
namespace App;
use App\\Facades\\Money;
use Facades\\App\\Rates as LiveRates;
class Quote {
  function helper() { app(Rates::class)->today(); }
  function container() { app()->make(Rates::class)->today(); }
  function facade() { Money::today(); }
  function realTime() { LiveRates::today(); }
  function queue() { Resize::dispatch(1); }
  function bus() { dispatch(new Resize()); }
}
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Quote.bus → Resize",
      "Quote.bus ⇒ Resize.handle",
      "Quote.container → Rates.today",
      "Quote.container ⇒ Rates",
      "Quote.facade ⇒ Rates.today",
      "Quote.helper → Rates.today",
      "Quote.helper ⇒ Rates",
      "Quote.queue ⇒ Resize.handle",
      "Quote.realTime ⇒ Rates.today",
    ]
  `);
});
