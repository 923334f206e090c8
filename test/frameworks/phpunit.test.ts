import { test } from "vitest";
import { check } from "../reach/check.ts";

test("PHPUnit runs test methods, by name or attribute", () =>
  check(
    {
      "composer.json": '{"type":"project","require-dev":{"phpunit/phpunit":"^11"}}',
      "public/index.php": "<?php\nuse App\\Cart;\n(new Cart())->total();\n",
      "src/Cart.php": `<?php\nnamespace App;
class Cart {\n  public function total() {}\n  public function clear() {}\n  public function count() {}\n  public function old() {}\n}\n`,
      "tests/CartTest.php": `<?php\nuse App\\Cart;\nuse PHPUnit\\Framework\\Attributes\\Test;\nuse PHPUnit\\Framework\\TestCase;
class CartTest extends TestCase {
  protected function setUp(): void {}
  public function testClear() { (new Cart())->clear(); }
  #[Test]
  public function counts() { (new Cart())->count(); }
}\n`,
    },
    ["src/Cart.php:Cart.old"],
    { testOnly: ["src/Cart.php:Cart.clear", "src/Cart.php:Cart.count"] },
  ));
