import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixtureFiles } from "../fixture.ts";
import { project } from "../repo.ts";
import { check } from "./check.ts";

test("Swift starts at @main, and the compiler calls what protocols require", async () => {
  const files = fixtureFiles(`
-- Package.swift --
let package = Package(name: "App", targets: [.executableTarget(name: "App"), .testTarget(name: "AppTests", dependencies: ["App"])])
-- Sources/App/App.swift --
@main struct App {
  static func main() { print(Row(size: 1)) }
}
struct Row: Codable, CustomStringConvertible {
  let size: Int
  var description: String { "" }
}
extension String { static let key = "" }
extension Int: Identifiable { var id: String { String.key } }
class Scene {}
func spare() {}
func checked() {}
-- Sources/App/Main.storyboard --
<scene customClass="Scene" id="spare"/>
-- Tests/AppTests/AppTests.swift --
import Testing
@Test func works() { checked() }
`);
  await check(files, ["Sources/App/App.swift:spare"], {
    testOnly: ["Sources/App/App.swift:checked"],
    uncertain: ["Sources/App/App.swift:Scene"],
  });
});

test("Dart starts at main and at the libraries outside lib/src", async () => {
  const files = fixtureFiles(`
-- pubspec.yaml --
name: shop
-- lib/shop.dart --
export 'src/item.dart' show sell;
-- lib/src/item.dart --
void sell() {}
void audit() {}
void spare() {}
-- bin/audit.dart --
import 'package:shop/src/item.dart';
void main() => audit();
`);
  await check(files, ["lib/src/item.dart:spare"]);
});

test("Scala starts at main, and the compiler chooses givens", async () => {
  const files = fixtureFiles(`
-- build.sbt --
name := "shop"
-- src/main/scala/Main.scala --
object Shop:
  given order: Ordering[String] = ???
  def sell() = 1
  def spare() = 1
@main def run() = Shop.sell()
`);
  await check(files, ["src/main/scala/Main.scala:Shop.spare"]);
});

test("Lua starts at scripts and at what a plugin's modules return", async () => {
  const files = fixtureFiles(`
-- lua/shop.lua --
local M = {}
local function helper() end
local function spare() end
---@type boolean
local patched = false
function M.setup()
  if not patched then vim.notify = function() helper() end end
  patched = true
end
return M
`);
  await check(files, ["lua/shop.lua:spare"]);
});

test("a shell script is a root, and so is the code that it starts", async () => {
  const files = fixtureFiles(`
-- run.sh --
. ./lib.sh
say hello
gunicorn web.app:serve
-- lib.sh --
say() { :; }
spare() { :; }
-- web/app.py --
def serve():
    pass
def idle():
    pass
`);
  await check(files, ["lib.sh:spare", "web/app.py:idle"]);
});

test("a pin from before a kind of file was read is checked without those files, until it moves", async () => {
  const { repository, root, write } = await project({
    "main.py": 'import lib\nif __name__ == "__main__":\n    print(lib)\n',
    "lib.py": "def plot():\n    pass\ndef trim():\n    pass\n",
  });
  await repository.reach({ pin: true, reason: "start" });
  const log = ".rpgraph/reach-log.jsonl";
  write({
    [log]: readFileSync(join(root, log), "utf8").replace(/,"reads":\[.*?\]/, ""),
    "run.sh": "spare() { :; }\necho\n",
    tidy: "#!/usr/bin/python\nimport lib\nlib.trim()\n",
    "look.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source: "import lib\nlib.plot()" }] }),
  });
  const checked = await repository.reach({ check: true });
  expect(checked).toMatchObject({ unreached: ["run.sh:spare"], guard: { ok: true } });
  expect(checked.notes).toEqual([expect.stringContaining("3 files (#! .ipynb .sh)")]);

  write({ "more.py": "def idle():\n    pass\n" });
  expect((await repository.reach({ check: true })).guard.ok).toBe(false);
  await expect(repository.reach({ pin: true, reason: "upgrade" })).rejects.toThrow(/^(?!.*spare).*more\.py/s);
  write({ "more.py": null });
  expect((await repository.reach({ pin: true, reason: "upgrade" })).guard.moved).toBe(true);

  write({ "other.lua": "local function idle() end\nprint()\n" });
  expect(await repository.reach({ check: true })).toMatchObject({ guard: { ok: false }, notes: [] });
});
