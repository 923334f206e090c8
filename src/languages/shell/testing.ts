import { folderOf } from "../manifests.ts";
import { asArgument, inBatches, isBelow, type Testing } from "../testing.ts";
import { roots } from "./roots.ts";

/** Bats takes files, and any other test script runs itself. */
export const testing: Testing = {
  isTest: () => false,
  isSuite: (path) => roots.testFiles.test(path),
  isSetUp: ({ name }) => /^((setup|teardown)(_file|_suite)?|(oneTime)?([sS]etUp|[tT]earDown)|test.*)$/.test(name),
  loadedFor: (path) => (/(^|\/)setup_suite\.bash$/.test(path) ? isBelow(folderOf(path)) : undefined),
  settings: /(^|\/)\.shellspec$/,
  commands(tests) {
    const paths = [...new Set(tests.map(({ path }) => asArgument(path)))];
    const batches = inBatches(paths.filter((path) => path.endsWith(".bats"))).map((batch) => ["bats", ...batch]);
    const scripts = paths.filter((path) => !path.endsWith(".bats")).map((path) => ["bash", path]);
    return [...batches, ...scripts].map((argv) => ({ cwd: ".", argv }));
  },
};
