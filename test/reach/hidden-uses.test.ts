import { expect, test } from "vitest";
import { project } from "../repo.ts";
import { check } from "./check.ts";

const MAIN = 'if __name__ == "__main__":\n    ';
const APP = { "package.json": '{"private":true,"bin":"src/main.ts"}' };

test("C# may reflect on a type that it takes, but not on one that it compares", () =>
  check(
    {
      "Main.cs": `class Table { static void Row() {} }\nclass Plain { static void Spare() {} }
class App { static void Main(object o) {
  var all = typeof(Table)\n    .GetTypeInfo().DeclaredMethods;
  var same = o.GetType() == typeof(Plain);
  var name = typeof(Plain).Name;\n} }`,
    },
    ["Main.cs:Plain.Spare"],
    { uncertain: ["Main.cs:Table.Row"] },
  ));

test("a stand-in for a library's type gets that type's calls", () =>
  check(
    {
      "Clock.cs": "#if OLD\nnamespace System;\nclass Clock { public void Tick() {} public void Spare() {} }\n#endif\n",
      "Other.cs": "class Other { public static void Start() {} public void Tick() {} }",
      "Start.cs": "class Start { static void Main() { Other.Start(); } }",
      "Main.cs": "class App { static void Main(Clock clock) { clock.Tick(); } }",
    },
    ["Clock.cs:Clock.Spare", "Other.cs:Other.Tick"],
    { uncertain: ["Clock.cs", "Clock.cs:Clock", "Clock.cs:Clock.Tick"] },
  ));

test("Rust code that reached code quotes", () =>
  check(
    {
      "Cargo.toml": '[package]\nname = "tool"\n',
      "build.rs": 'fn main() { quote! { ("}", matcher(#text)) }; /* after */ }\nfn old() { quote!(spare()); }\n',
      "src/main.rs": "fn main() {}\nfn matcher() {}\nfn spare() {}\nfn after() {}\n",
    },
    ["build.rs:old", "src/main.rs:after", "src/main.rs:spare"],
    { uncertain: ["src/main.rs:matcher"] },
  ));

test("Ruby patterns, heredocs and patches, but not prose", () =>
  check(
    {
      "run.rb": `class Rule
  matcher :long, <<~PATTERN\n    (send $#literal?) with a spare word\n  PATTERN
  matcher :short, '(send #named?)'
  def literal?; end\n  def named?; end\n  def spare; end
  def setup\n    Server.class_eval do\n      def error_page; end\n    end\n  end
end\nRule.new.setup\n`,
    },
    ["run.rb:Rule.spare"],
    { uncertain: ["run.rb:Rule.literal?", "run.rb:Rule.named?", "run.rb:Rule.setup.error_page"] },
  ));

test("Python source in a string, but not a docstring", () =>
  check(
    {
      "app.py": `def used(): pass\ndef spare(): pass
def main():\n    """Unlike spare(), this writes a script."""\n    print(\n        f"""\n        app.used()\n        """)\n${MAIN}main()\n`,
    },
    ["app.py:spare"],
    { uncertain: ["app.py:used"] },
  ));

test("private overrides of an outside base", () =>
  check(
    {
      "app.py": `import argparse, threading\nfrom typing import override
class Help(argparse.HelpFormatter):\n    def _split_lines(self): pass
class Job(threading.Thread):\n    @override\n    def _bootstrap(self): pass\n    def _spare(self): pass
${MAIN}print(Help, Job)\n`,
    },
    ["app.py:Job._spare"],
    { uncertain: ["app.py:Help._split_lines"] },
  ));

test("a private method that is called through a module's other name", () =>
  check(
    {
      "app.py": `import paths\nfrom alias.path import local\n${MAIN}local._home(), local.spare()\n`,
      "paths.py": "class Path:\n    def _home(self): pass\n    def spare(self): pass\nprint(Path)\n",
    },
    ["paths.py:Path.spare"],
    { uncertain: ["paths.py:Path._home"] },
  ));

test("what a plugin registers or provides", () =>
  check(
    {
      "plugin.py": `import pytest
class Hooks:\n    def on_start(self): pass\n    def _spare(self): pass
class Helper:\n    def record(self): pass
class Local:\n    def spare(self): pass
@pytest.fixture\ndef helper() -> Helper: return Helper()
def pytest_configure(config): config.plugins.register(Hooks()), Local()\n`,
      "tests/conftest.py":
        "import pytest\nfrom plugin import Local\n@pytest.fixture\ndef local() -> Local: return Local()\n",
    },
    ["plugin.py:Hooks._spare", "plugin.py:Local.spare"],
    {
      uncertain: ["plugin.py:Helper.record", "plugin.py:Hooks.on_start"],
    },
  ));

test("TypeScript declarations, aliases as bases, and augmentations", () =>
  check(
    {
      ...APP,
      "src/main.ts": `import type { Some } from "./types";
declare const require: (name: string) => unknown;\ndeclare const brand: unique symbol;\ndeclare const spare: number;
type Branded = string & { [brand]?: true };
interface Shape extends Some<Branded> {}
declare module "vue" {\n  interface GlobalComponents { Chart: Shape }\n}
interface After {}\nrequire("fs");\n`,
      "src/types.ts": 'export type Some<T> = Omit<T, "a">;\nexport type Unused = Omit<Date, "a">;\n',
    },
    ["src/main.ts:After", "src/main.ts:spare", "src/types.ts:Unused"],
  ));

test("helpers on the prototype of a built-in type", () =>
  check(
    {
      "run.js": `Date.prototype.addDays = function () {};\nDate.prototype.spare = function () {};\nnew Date().addDays(1);\n`,
    },
    ["run.js:Date.spare"],
    { uncertain: ["run.js:Date.addDays"] },
  ));

test("a reopened Ruby class", () =>
  check(
    {
      "run.rb": 'def paint; end\nclass String\n  define_method(:red) { paint }\n  def spare; end\nend\nputs "a".red\n',
    },
    ["run.rb:String.spare"],
  ));

test("a Ruby library's class that is patched, but not the repository's own", () =>
  check(
    {
      Gemfile: 'gem "rspec-rails"\n',
      "run.rb": `require "net/https"\nrequire "shop"
module Net\n  class HTTP\n    private\n    def conn_address; end\n  end\nend
module RSpec\n  class Runner\n    def quit; end\n  end\nend
module Shop\n  def self.open; end\n  def self.spare; end\nend\nShop.open if __FILE__ == $0\n`,
      "lib/shop.rb": "",
    },
    ["run.rb:Shop.spare"],
    { uncertain: ["run.rb:Net.HTTP.conn_address", "run.rb:RSpec.Runner.quit"] },
  ));

test("a handler has an edge from its route, so it is not isolated", async () => {
  const { repository } = await project({
    "config/routes.rb": 'Rails.application.routes.draw do\n  post "/logout" => "login#logout"\nend\n',
    "app/controllers/login_controller.rb": "class LoginController\n  def logout; end\n  def alone; end\nend\n",
  });
  expect((await repository.reach()).isolated).toEqual([
    "app/controllers/login_controller.rb:LoginController.alone",
    "config/routes.rb",
  ]);
});

test("C types that are used where they are defined", () =>
  check(
    {
      "a.c": `struct state { union slot { int n; } slot; } current;\ntypedef struct node { int n; } *link;
struct idle { int n; } spare;\nint main(void) { link first; return current.slot.n; }\n`,
    },
    ["a.c:idle", "a.c:spare"],
  ));

test("C macros for system headers, installed headers and assembly", () =>
  check(
    {
      "Makefile.am": "include_HEADERS = \\\n  src/api.h\nnoinst_HEADERS = src/own.h\n",
      "src/api.h": "int offered(void);\n",
      "src/own.h": "int internal(void);\n",
      "src/start.S": "call boot\n",
      "src/a.c": `/* Licence */\n#define _XOPEN_SOURCE 700\n#include <stdio.h>\n#include "api.h"\n#include "own.h"\n#define SPARE 1
int offered(void) {}\nvoid boot(void) {}\n#include <math.h>\nint main(void) {}\n`,
    },
    ["src/a.c:SPARE", "src/own.h:internal"],
    { uncertain: ["src/a.c:_XOPEN_SOURCE", "src/a.c:boot"] },
  ));

test("Rust variants for other builds, macro bodies and checks for the compiler", () =>
  check(
    {
      "Cargo.toml": '[package]\nname = "tool"\n',
      "src/main.rs": `#[cfg(unix)]\nmod unix;\n#[cfg(windows)]\nmod windows;\nmod plain;
struct Job;\nimpl Job { pub fn id(&self) {} }\nstruct Idle;\nimpl Idle { fn new() -> Idle { Idle } }
macro_rules! show { ($job:expr) => { $job.id() }; }
trait AssertSend: Send {}\nimpl AssertSend for String {}\nfn _assert_kinds() {}\nfn drop_raw<T>() {}
fn main() { unix::open(drop_raw::<Job>); show!(Job); }\n`,
      "src/unix.rs": "pub fn open(_: fn()) {}\n",
      "src/windows.rs": "pub fn open(_: fn()) {}\n",
      "src/plain.rs": "pub fn open() {}\n",
    },
    ["src/main.rs:Idle", "src/main.rs:Idle.new", "src/plain.rs:open"],
    { uncertain: ["src/main.rs:Job.id", "src/windows.rs:open"] },
  ));

test("a Go method that an unnamed interface asks for", () =>
  check(
    {
      "go.mod": "module tool\n",
      "main.go": `package main\ntype conn struct{}\nfunc (conn) raw() {}\nfunc (conn) spare() {}
func main() {\n\tvar c any = conn{}\n\tif r, ok := c.(interface{ raw() }); ok {\n\t\tr.raw()\n\t}\n}\n`,
    },
    ["main.go:conn.spare"],
    { uncertain: ["main.go:conn.raw"] },
  ));

test("scripts that a server or its templates name", () =>
  check(
    {
      "package.json": '{"private":true,"bin":"cli.js"}',
      "cli.js": "",
      "app.py": `${MAIN}print("stem.js")\n`,
      "templates/page.jinja": "{{ static('js/menu.js') }}",
      "assets/stem.js": "function cut() {}",
      "assets/js/menu.js": "function fold() {}",
      "assets/old.js": "function spare() {}",
    },
    ["assets/old.js", "assets/old.js:spare"],
    { uncertain: ["assets/js/menu.js", "assets/js/menu.js:fold", "assets/stem.js", "assets/stem.js:cut"] },
  ));

test("a Python module that is named relative to its package", () =>
  check(
    {
      "kit/__init__.py": "",
      "kit/__main__.py": 'forward(__name__, "._legacy")\n',
      "kit/_legacy.py": "def old(): pass\ndef _spare(): pass\n",
    },
    ["kit/_legacy.py:_spare"],
    { uncertain: ["kit/_legacy.py", "kit/_legacy.py:old"] },
  ));

test("Java that a grammar calls, inherited tests and test resources", () =>
  check(
    {
      "src/main/java/Base.java":
        "class Base { public static void main(String[] a) {} void unquote() {} void spare() {} }",
      "src/main/javacc/parser.jj": "{ return unquote(token); }",
      "src/test/java/Contract.java": "abstract class Contract { @Test void holds() {} }",
      "src/test/java/ListTest.java": "class ListTest extends Contract {}",
      "src/test/java/EmptyTest.java": "class EmptyTest {}",
      "src/test/resources/InputTest.java": "class InputTest {}",
    },
    ["src/main/java/Base.java:Base.spare", "src/test/java/EmptyTest.java:EmptyTest"],
    { uncertain: ["src/main/java/Base.java:Base.unquote"] },
  ));

test("Ruby symbols, and the methods of classes without a name", () =>
  check(
    {
      "run.rb": `class Walker
  HANDLERS = [[1, :on_one], *%i[on_two done?]]\n  def on_one; end\n  def on_two; end\n  def done?; end
  # Not :spare\n  def spare; end\n  private :spare\nend\nWalker.new\n`,
      "spec/run_spec.rb": `describe "it" do\n  def helper; end
  it "runs" do\n    Class.new(Plugin) do\n      def supported?; end\n    end\n  end\nend\n`,
    },
    ["run.rb:Walker.spare", "spec/run_spec.rb:helper"],
    {
      uncertain: ["run.rb:Walker.done?", "run.rb:Walker.on_one", "run.rb:Walker.on_two", "spec/run_spec.rb:supported?"],
    },
  ));

test("C# tests that are inherited or marked in the project's own way, and generic method groups", () =>
  check(
    {
      "Main.cs":
        "class App { static void Main() { Run(Done<int>); } static void Done<T>() {} static void Spare<T>() {} }",
      "tests/StoreTests.cs": `abstract class StoreTests<T> { [Fact] public void Saves() {} }
class DiskTests : StoreTests<int> {}\nclass SlowTests { [Nightly] public void Loads() {} }\nclass Idle { void Run() {} }`,
    },
    ["Main.cs:App.Spare", "tests/StoreTests.cs:Idle", "tests/StoreTests.cs:Idle.Run"],
    { uncertain: ["tests/StoreTests.cs:SlowTests", "tests/StoreTests.cs:SlowTests.Loads"] },
  ));

test("a Minitest class of any name", () =>
  check({ "test/hosts_test.rb": 'class Hosts < Minitest::Test\n  describe "it" do\n  end\nend\nclass Idle\nend\n' }, [
    "test/hosts_test.rb:Idle",
  ]));
