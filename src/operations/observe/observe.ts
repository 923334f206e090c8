// Reads per-test coverage, and keeps which functions each test ran, for `impact` to narrow its possible tests by.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { ensure } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { resolveRange } from "../../workspace/git.ts";
import { readText } from "../../workspace/read.ts";
import { Code, type CodeFile } from "../impact/code.ts";
import { Suite } from "../impact/suite.ts";
import { clip } from "../shared/format.ts";
import { FirstHits } from "./first-hits.ts";
import { Hashes } from "./hashes.ts";
import { fileMatcher, LineOwners, testMatcher } from "./matching.ts";
import { addRun, OBSERVATIONS } from "./observations.ts";
import { readReport } from "./reports.ts";
import { addCached, addSharedSetUp, type Sets } from "./shared-work.ts";

export interface ObserveResult {
  /** Where the observations are kept, from the root. */
  file: string;
  /** How many tests the reports name, and how many functions and methods those ran. */
  tests: number;
  definitions: number;
  /** Names in the reports that fit no test, or several. What they ran narrows nothing. */
  unknownTests: string[];
  /** Files that were edited after a report was written. Its lines no longer fit them, so their code counts as changed. */
  editedSince: string[];
}

/** File systems and archives round times differently. */
const CLOCK_SLACK_MS = 2000;

export async function observe({ root, store }: Context, reports: string[]): Promise<ObserveResult> {
  if (reports.length === 0) throw new RpgraphError("usage", "Name at least one coverage report.");
  const code = await Code.load(store, (path) => readText(root, path));
  const suite = new Suite(code);
  const [testsNamed, fileAt] = [testMatcher(suite.all()), fileMatcher(code, root)];
  const owners = new Map<CodeFile, LineOwners>();
  const [ran, ranInSetUp]: [Sets, Sets] = [new Map(), new Map()];
  const [outside, unknown] = [new Set<StoredNode>(), new Set<string>()];
  const firstHits = new FirstHits();

  for (const report of reports) {
    for (const coverage of readReport(resolve(report))) {
      firstHits.add(coverage);
      const [file, tests] = [fileAt(coverage.path), coverage.test ? testsNamed(coverage.test) : []];
      if (coverage.test && tests.length === 0) unknown.add(coverage.test);
      const nodes = file
        ? ensure(owners, file, () => new LineOwners(file, readText(root, file.path) ?? "")).ran(coverage)
        : [];
      const sets = tests.flatMap((test) =>
        [ran, ...(coverage.inSetUp ? [ranInSetUp] : [])].map((all) => ensure(all, test, () => new Set())),
      );
      for (const set of tests.length > 0 ? sets : [outside]) for (const node of nodes) set.add(node);
    }
  }
  if (ran.size === 0 || owners.size === 0) throw new RpgraphError("usage", whyEmpty(owners.size, [...unknown]));
  if (firstHits.isAllThereIs(code, ran)) {
    throw new RpgraphError(
      "usage",
      "The coverage has each line for one test only. Record it again with COVERAGE_CORE=ctrace.",
    );
  }
  addSharedSetUp(code, ran, ranInSetUp);
  addCached(code, ran);

  const written = Math.min(Date.now(), ...reports.map((report) => statSync(resolve(report)).mtimeMs));
  const paths = new Set([...owners.keys(), ...ran.keys()].map(({ path }) => path));
  const edited = new Set([...paths].filter((path) => statSync(resolve(root, path)).mtimeMs > written + CLOCK_SLACK_MS));
  const hashes = new Hashes(code, suite);
  const indexes = new Map<StoredNode, number>();
  const indexesOf = (nodes: Set<StoredNode>): number[] =>
    [...nodes].map((node) => ensure(indexes, node, () => indexes.size)).sort((a, b) => a - b);
  const tests = [...ran].map(([test, nodes]): [string, string, number[]] => [
    test.id,
    edited.has(test.path) ? "" : hashes.ofTest(test),
    indexesOf(nodes),
  ]);
  const definitions = [...indexes.keys()].filter(({ kind }) => kind !== "file").length;
  const hashOf = ({ id, path }: StoredNode): [string, string] => [id, (!edited.has(path) && hashes.ofCode(id)) || ""];
  addRun(root, {
    time: new Date(written).toISOString(),
    commit: (await resolveRange(root).catch(() => undefined))?.base,
    files: [...owners.keys()].filter(({ path }) => !edited.has(path)).map(({ node }) => hashOf(node)),
    tests,
    outside: indexesOf(outside),
    definitions: [...indexes.keys()].map(hashOf),
  });
  return {
    file: OBSERVATIONS,
    tests: ran.size,
    definitions,
    unknownTests: [...unknown],
    editedSince: [...edited].sort(),
  };
}

function whyEmpty(files: number, [unknown]: string[]): string {
  if (files === 0) return "The reports name no source file of this repository. Check that they were made from it.";
  if (unknown)
    return `No name in the reports, such as ${JSON.stringify(clip(unknown, 200))}, fits one test of this repository. Name each test by its file and function.`;
  return "The reports do not say which test ran what. Record with pytest --cov-context=test, add --show-contexts to coverage json, or give each LCOV record a TN line.";
}
