import { test } from "vitest";
import { check } from "../reach/check.ts";

test("a Kotlin application starts at main, and JUnit runs its tests", () =>
  check(
    {
      "build.gradle.kts": 'application { mainClass.set("shop.MainKt") }\n',
      "src/main/kotlin/shop/Main.kt": "package shop\n\nfun main() {\n  Cart().total()\n}\n\nfun spare() {}\n",
      "src/main/kotlin/shop/Cart.kt": `package shop\n
class Cart {\n  fun total() = 0\n  fun clear() {}\n  fun old() {}\n  override fun toString() = "cart"\n}\n`,
      "src/test/kotlin/shop/CartTest.kt": `package shop\n\nimport org.junit.jupiter.api.Test\n
class CartTest {\n  @Test\n  fun clears() {\n    Cart().clear()\n  }\n}\n`,
    },
    ["src/main/kotlin/shop/Cart.kt:Cart.old", "src/main/kotlin/shop/Main.kt:spare"],
    { testOnly: ["src/main/kotlin/shop/Cart.kt:Cart.clear"] },
  ));

test("a Kotlin library's public definitions are its roots", () =>
  check(
    {
      "build.gradle.kts": 'plugins { kotlin("jvm") }\n',
      "src/main/kotlin/kit/Kit.kt":
        "package kit\n\nfun make() = used()\n\nprivate fun used() = 1\n\nprivate fun spare() = 2\n",
    },
    ["src/main/kotlin/kit/Kit.kt:spare"],
  ));
