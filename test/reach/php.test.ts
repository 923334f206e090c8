import { test } from "vitest";
import { check } from "../reach/check.ts";

test("a Composer library's public definitions are its roots", () =>
  check(
    {
      "composer.json": '{"name":"acme/cart"}',
      "src/Cart.php": `<?php\nnamespace Acme;
class Cart {
  public function __construct() {}
  public function total() { return $this->sum(); }
  private function sum() {}
  private function spare() {}
}\n`,
    },
    ["src/Cart.php:Cart.spare"],
  ));

test("a PHP project starts at its scripts, and may call what a heredoc names", () =>
  check(
    {
      "composer.json": '{"type":"project"}',
      "index.php": "<?php\nrequire 'lib.php';\npage();\n",
      "lib.php": `<?php\nfunction page() {\n  return <<<CODE\n  footer();\n  CODE;\n}\nfunction footer() {}\nfunction spare() {}\n`,
    },
    ["lib.php:spare"],
    { uncertain: ["lib.php:footer"] },
  ));
