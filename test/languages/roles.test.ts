import { expect, test } from "vitest";
import { roleOf } from "../../src/languages/roles.ts";
import { project } from "../repo.ts";

const PATHS = {
  source: `shop/test/client.py src/shop/testing/tools.py shop/docs/views.py contest.py latest.go src/doc/render.ts
    packages/runtime-test/src/index.ts src/main/java/com/example/demo/App.java src/main/java/org/shop/test/LoadTest.java
    src/com/example/App.java lib/shop/test/helpers.rb lib/shop/spec/reader.rb api/spec/types.go app/Models/Vendor/Shop.php
    Sources/Shop/Requests.swift src/Shop/Contests/Entry.cs src/commonMain/kotlin/Shop.kt src/sample/mod.rs`,
  test: `tests/x.py test/x.py shop/tests.py shop/test_cart.py conftest.py shop/cart_test.go pkg/testdata/a.go
    src/test/java/com/example/Helper.java app/src/androidTest/kotlin/Screen.kt src/__tests__/a.ts src/a.spec.tsx a.test.mjs
    packages/a/test/util.ts spec/support/setup.rb lib/cart_spec.rb Shop.Tests/Fixture.cs Tests/ShopTests/Cart.swift
    tests/Unit/Cart.php src/CartTest.php src/cart/tests.rs base/cart_unittest.cc test/main.c e2e/login.ts`,
  example: `docs/conf.py examples/a/src/main/java/App.java samples/a.cs benches/parse.rs packages/a/benchmarks/b.ts
    _examples/a.go src/Button.stories.tsx`,
  vendored:
    "vendor/a/b_test.go third_party/zlib/zlib.c src/pip/_vendor/six.py static/js/vendor/a.js Pods/A/a.swift deps/lua/l.c",
};

test.each(Object.entries(PATHS))("%s files", (role, paths) => {
  expect(paths.split(/\s+/).filter((path) => roleOf(path) !== role)).toEqual([]);
});

const CLASSES = {
  "src/LabTest.php": "<?php namespace App;\nfinal class LabTest extends Check { function tested() {} }",
  "src/Node/Test/NullTest.php": "<?php namespace App\\Node;\nclass NullTest extends TestExpression {}",
  "src/Lab.php": "<?php namespace App;\nfunction order() { return new LabTest(); }",
  "Clinic/BloodTest.cs": "class BloodTest { public void Run() {} }",
  "App/SpeedTest.swift": "struct SpeedTest { func run() {} }",
  "src/net/LoadTest.java": "package net;\nclass LoadTest { void run() {} }",
  "tls/src/CipherSuite.scala": "case class CipherSuite(name: String)",
  "src/DepthTest.cpp": "void DepthTest::enable() {}",
  "app/models/ab_test.rb": "class AbTest < ApplicationRecord\nend",
};
const TESTS = {
  "src/CartTest.php": "<?php class CartTest extends Base { function testTotal() {} }",
  "src/PestTest.php": "<?php it('adds', function () {});",
  "tests/EmptyTest.php": "<?php class EmptyTest {}",
  "Clinic/CartTests.cs": "class CartTests { [Fact] public void Adds() {} }",
  "App/CartTests.swift": "class CartTests: XCTestCase {}",
  "src/net/CartTest.java": "package net;\nclass CartTest { @Test void adds() {} }",
  "tls/src/CartSuite.scala": "class CartSuite extends munit.FunSuite",
  "src/CartTest.cpp": "TEST(CartTest, Adds) {}",
  "lib/cart_spec.rb": "describe Cart do\nend",
  "lib/cart_test.rb": "class CartTest < Minitest::Test\nend",
};

test("a class with a test's suffix is a test only if it looks like one, and else the product can use it", async () => {
  const { repository, write } = await project({ ...CLASSES, ...TESTS });
  const tests = async () =>
    (await repository.export()).edges
      .filter(({ from, to }) => from.startsWith("feature:Tests/") && !to.startsWith("feature:"))
      .map(({ to }) => to);
  expect((await tests()).sort()).toEqual(Object.keys(TESTS).sort());
  expect((await repository.export()).edges).toContainEqual(
    expect.objectContaining({ from: "src/Lab.php:order", to: "src/LabTest.php:LabTest" }),
  );
  write({ "src/LabTest.php": "<?php namespace App;\nclass LabTest extends TestCase {}" });
  expect(await tests()).toContain("src/LabTest.php");
});
