import type { Project } from "../../syntax/rules.ts";
import { folderOf, inFolder } from "../manifests.ts";
import {
  asArgument,
  byFolder,
  inBatches,
  isBelow,
  manifestSays,
  packageOf,
  type Selection,
  type Testing,
} from "../testing.ts";

const GEMFILE = /^Gemfile$/;
const SUITE = /(_(spec|test)|(^|\/)test_(?!helper)[^/]*)\.rb$/;
/** Ruby runs only the first file that it is given. */
const REQUIRE_EACH = "ARGV.shift(ARGV.size).each { |file| require File.expand_path(file) }";

function argvs(tests: Selection[], folder: string, project: Project): string[][] {
  const has = (name: string): boolean => project.has(inFolder(folder, name));
  const bundled = has("Gemfile") ? ["bundle", "exec"] : [];
  const minitest = has("bin/rails")
    ? ["bin/rails", "test"]
    : [...bundled, "ruby", "-Ilib", "-Itest", "-e", REQUIRE_EACH];
  const paths = tests.map(({ path }) => asArgument(path));
  return [
    ...inBatches(paths.filter((path) => path.endsWith("_spec.rb"))).map((batch) => [...bundled, "rspec", ...batch]),
    ...inBatches(paths.filter((path) => !path.endsWith("_spec.rb"))).map((batch) => [...minitest, ...batch]),
  ];
}

export const testing: Testing = {
  isTest: ({ inTests, entry }) => inTests && entry.kind === "method" && entry.name.startsWith("test_"),
  isSuite: (path, calls) =>
    SUITE.test(path) &&
    (path.endsWith("_spec.rb") || ["test", "it", "describe", "should"].some((name) => calls.has(name))),
  isSetUp: ({ name }) => /^((before_|after_)?(setup|teardown))$/.test(name),
  loadedFor(path) {
    const support = /^(.*?\b(?:spec|test))\/(support|factories)\//.exec(path)?.[1];
    if (support) return isBelow(support);
    return /(^|\/)(spec|rails|test)_helper\.rb$/.test(path) ? isBelow(folderOf(path)) : undefined;
  },
  settings: /(^|\/)(Gemfile\.lock|\.rspec|\.ruby-version)$/,
  isHosted: (path, project) => manifestSays(path, GEMFILE, /\bgem[ (]["'](rails|railties|hanami)["']/, project),
  reflection: /^((public_|__)?send(__)?|try!?|method)$/,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, GEMFILE, project),
      (some, folder) => argvs(some, folder, project),
    ),
};
