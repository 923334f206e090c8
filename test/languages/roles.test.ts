import { expect, test } from "vitest";
import { roleOf } from "../../src/languages/roles.ts";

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
