import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { inBatches } from "../../src/languages/testing.ts";
import { commandsText } from "../../src/operations/impact/text.ts";
import { project } from "../repo.ts";
import { committed, listed } from "./edit.ts";

const UNITTEST =
  "import unittest\nclass CartTest(unittest.TestCase):\n    def test_a(self):\n        41\n    def test_b(self):\n        pass\n";
const JUNIT = "class CartTest {\n  @Test void adds() { int a = 41; }\n  @Test void other() {}\n}\n";
const SPEC = 'test("adds", () => 41);\n';
const uses = (name) => JSON.stringify({ devDependencies: { [name]: "1" } });

// In each, the last file is edited.
test.each([
  [
    "pytest",
    { "api/pyproject.toml": "", "api/tests/test_a b.py": "def test_a():\n    41\ndef test_b():\n    pass\n" },
    "(cd ./api && python -m pytest 'tests/test_a b.py::test_a')",
  ],
  ["unittest", { "tests/test_cart.py": UNITTEST }, "python -m unittest tests.test_cart.CartTest.test_a"],
  ["Django", { "manage.py": "", "shop/tests.py": UNITTEST }, "python manage.py test shop.tests.CartTest.test_a"],
  ["Vitest", { "web/package.json": uses("vitest"), "web/a.test.ts": SPEC }, "(cd ./web && npx vitest run a.test.ts)"],
  ["Jest", { "package.json": uses("jest"), "-a.test.js": SPEC }, "npx jest --runTestsByPath ./-a.test.js"],
  [
    "go test",
    { "go.mod": "module m\n", "cart/a_test.go": "package cart\nfunc TestA(t *T) { _ = 41 }\nfunc TestB(t *T) {}\n" },
    "go test ./cart -run '^(TestA)$'",
  ],
  [
    "cargo",
    {
      "Cargo.toml": '[package]\nname = "m"\n',
      "tests/cart.rs": "#[test]\nfn adds() { 41; }\n#[test]\nfn other() {}\n",
    },
    "cargo test --test=cart -- adds",
  ],
  [
    "Maven",
    { "pom.xml": "<module>cart</module>", "cart/pom.xml": "", "cart/src/test/java/CartTest.java": JUNIT },
    "mvn test -pl cart -am -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=CartTest#adds'",
  ],
  [
    "Gradle",
    { gradlew: "", "build.gradle": "", "src/test/java/CartTest.java": JUNIT },
    "./gradlew test --tests=CartTest.adds",
  ],
  [
    "dotnet",
    {
      "Tests/Tests.csproj": "",
      "Tests/CartTests.cs":
        "class CartTests {\n [Fact] public void Adds() { var a = 41; }\n [Fact] public void Other() {}\n}\n",
    },
    "(cd ./Tests && dotnet test Tests.csproj --filter 'FullyQualifiedName~CartTests.Adds')",
  ],
  [
    "swift test",
    {
      "Package.swift": "",
      "Tests/CartTests.swift": "class CartTests: XCTestCase {\n  func testAdds() { 41 }\n  func testOther() {}\n}\n",
    },
    "swift test --filter=CartTests/testAdds",
  ],
  [
    "flutter test",
    { "pubspec.yaml": "dependencies: {flutter: {}}", "test/cart_test.dart": "void main() { test('a', () => 41); }\n" },
    "flutter test test/cart_test.dart",
  ],
  [
    "sbt",
    { "build.sbt": "", "src/test/scala/CartSuite.scala": 'class CartSuite extends FunSuite { test("a") { 41 } }\n' },
    "sbt 'testOnly *CartSuite'",
  ],
  ["Busted", { "spec/cart_spec.lua": 'it("a", function() return 41 end)\n' }, "busted spec/cart_spec.lua"],
  ["Bats", { "test/cart.bats": '@test "a" {\n  run echo 41\n}\n' }, "bats test/cart.bats"],
  ["RSpec", { Gemfile: "", "spec/cart_spec.rb": 'describe("a") { 41 }\n' }, "bundle exec rspec spec/cart_spec.rb"],
  [
    "Minitest",
    { "bin/rails": "", "test/cart_test.rb": "class CartTest < Minitest::Test\n  def test_a\n    41\n  end\nend\n" },
    "bin/rails test test/cart_test.rb",
  ],
  [
    "PHPUnit",
    {
      "composer.json": "{}",
      "tests/CartTest.php":
        "<?php\nclass CartTest extends TestCase {\n public function testA() { 41; }\n public function testB() {}\n}\n",
    },
    "vendor/bin/phpunit --filter '/::(testA)\\b/' tests/CartTest.php",
  ],
  ["no runner", { "a.test.ts": SPEC }, "# No known runner takes the tests in a.test.ts. Run them yourself."],
])("the command for %s", async (_, files, expected) => {
  const { after } = await committed(files);
  expect(commandsText(await after(Object.keys(files).at(-1)))).toBe(expected);
});

test("a helper is no test, whatever its name", async () => {
  const { after } = await committed({
    "tests/helpers.ts": "export function resizingTest() { return 41; }\n",
    "tests/a.test.ts": 'import { resizingTest } from "./helpers";\ntest("a", () => resizingTest());\n',
  });
  expect(listed(await after("tests/helpers.ts"))).toEqual(["tests/a.test.ts"]);
});

test.skipIf(process.platform === "win32")("a shell gives each word back as it was", async () => {
  const { root } = await project({ "it's $HOME/a": "" });
  const words = ["a b", "it's", "$(echo no)", "`echo no`", "*", "a\\b", "~", "#", ""];
  const commands = [{ cwd: "it's $HOME", argv: ["printf", "%s\\n", ...words] }];
  const script = commandsText({ commands, withoutCommand: ["a\necho no"], notAnalysed: [] });
  expect(execFileSync("sh", ["-ec", script], { cwd: root, encoding: "utf8" })).toBe(`${words.join("\n")}\n`);
});

test("many tests are divided among lines that any shell takes", () => {
  const names = Array.from({ length: 3000 }, (_, i) => `tests/test_a.py::test_${i}`);
  const batches = inBatches(names);
  expect(batches.flat()).toEqual(names);
  expect(Math.max(...batches.map((batch) => batch.join("' '").length))).toBeLessThan(8000);
});
