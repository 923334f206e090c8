import { hasDecorator, type Testing } from "../testing.ts";

export const testing: Testing = {
  isTest: ({ inTests, entry }) => hasDecorator(entry, /TEST|SCENARIO/) || (inTests && /^test/i.test(entry.name)),
  // A test file with a `main` and no framework is a program that is run as a whole.
  isSuite: (path, calls) =>
    /(^|\/)(test[-_][^/]*|[^/]*[-_](unit)?tests?)\.c(c|pp|xx)?$/.test(path) && calls.has("assert"),
  isSetUp: ({ name }) => /^(set_?up|tear_?down)/i.test(name),
  settings: /(^|\/)(meson\.build|configure\.ac|Makefile\.am|conanfile\.\w+|vcpkg\.json)$|\.cmake$/,
  // Only the build knows which program holds a test.
  commands: () => [],
};
