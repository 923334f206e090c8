import { test } from "vitest";
import { check } from "./check.ts";

test("a comment is no use of a name, in code or in a manifest", () =>
  check(
    {
      "pyproject.toml": `[project]\nname = "app"\nclassifiers = ["Private :: Do Not Upload"]
[project.scripts]\napp = "app.cli:main"  # was "app.cli:_first"\n# old = "app.cli:_second"\n`,
      "deploy.yml": "run: true  # python -m app.cli:_third\n",
      "app/__init__.py": "",
      "app/cli.py": `def main():\n    """See "app.cli._fourth"."""\n    return 1  # was "app.cli._fifth"
def _first(): pass\ndef _second(): pass\ndef _third(): pass\ndef _fourth(): pass\ndef _fifth(): pass\n`,
    },
    ["_fifth", "_first", "_fourth", "_second", "_third"].map((name) => `app/cli.py:${name}`),
  ));

test("a method is a constructor only by its own language's rule", () =>
  check(
    {
      "package.json": '{"private":true,"bin":"main.ts"}',
      "main.ts": "class Db {\n  constructor() {}\n  initialize() {}\n  Db() {}\n}\nnew Db();\n",
      "run.rb": "class Db\n  def initialize; end\n  def constructor; end\nend\nDb.new\n",
    },
    ["main.ts:Db.Db", "main.ts:Db.initialize", "run.rb:Db.constructor"],
  ));

test("entry points of setup.py and setup.cfg", () =>
  check(
    {
      "a/setup.py": `from setuptools import setup\n# "old = one:spare"
setup(name="a", classifiers=["Private :: Do Not Upload"], entry_points={"console_scripts": ["a = one:main"]})\n`,
      "a/one.py": "def main(): pass\ndef spare(): pass\n",
      "b/setup.cfg": "[options.entry_points]\nconsole_scripts =\n    b = two:main\n    # old = two:spare\n",
      "b/two.py": "def main(): pass\ndef spare(): pass\n",
    },
    ["a/one.py:spare", "b/two.py:spare"],
  ));

test("a manifest's comments do not make a library an application", () =>
  check(
    {
      "Kit.csproj": "<Project><!-- <OutputType>Exe</OutputType> --></Project>",
      "Kit.cs": "public class Kit { public void Use() {} static void Main() {} }",
      "pom.xml": "<project><!-- <packaging>war</packaging> --></project>",
      "Kit.java": "public class Kit { public void use() {} public static void main(String[] a) {} }",
    },
    [],
  ));

test("a Rust test module ends where its syntax does, however it is laid out", () =>
  check(
    {
      "Cargo.toml": '[package]\nname = "tool"\n',
      "src/main.rs": `#[cfg(test)] mod tests { #[test] fn works() { super::probe(); } }
fn probe() {}\nfn main() {\n}\n`,
    },
    [],
    { testOnly: ["src/main.rs:probe"] },
  ));
