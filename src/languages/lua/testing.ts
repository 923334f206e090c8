import { asArgument, byFolder, inBatches, packageOf, type Selection, type Testing } from "../testing.ts";

const isSpec = ({ path }: Pick<Selection, "path">): boolean => path.endsWith("_spec.lua");

/** Busted runs specs, and a LuaUnit file runs itself. */
function argvs(tests: Selection[]): string[][] {
  const scripts = new Set(tests.filter((each) => !isSpec(each)).map(({ path }) => asArgument(path)));
  const specs = inBatches(tests.filter(isSpec).map(({ path }) => asArgument(path)));
  return [...specs.map((batch) => ["busted", ...batch]), ...[...scripts].map((path) => ["lua", path])];
}

export const testing: Testing = {
  isTest: ({ inTests, entry }) => inTests && /^test/i.test(entry.name),
  isSuite: (path) => /(_(spec|test)|(^|\/)test_[^/]*)\.lua$/.test(path),
  isSetUp: ({ name }) => /^(setUp|tearDown)$/.test(name),
  settings: /(^|\/)(\.busted|luarocks\.lock)$/,
  commands: (tests, project) => byFolder(tests, (path) => packageOf(path, /^\.busted$|\.rockspec$/, project), argvs),
};
