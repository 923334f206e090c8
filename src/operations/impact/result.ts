import type { GraphNode, SkippedFile } from "../../graph/types.ts";
import type { TestCommand } from "../../languages/testing.ts";
import type { PossibleUse } from "../shared/neighbors.ts";
import type { WithVersions } from "../shared/versions-text.ts";
import type { Change } from "./changes.ts";

export interface AffectedNode extends GraphNode {
  /** Its functional area, or "" if its file is not in the working tree. */
  area: string;
  /** The IDs from a changed node to this one, each a dependency of the next. Of more than 40, the first and last 20. */
  chain: string[];
}

export interface ListedNode extends GraphNode {
  /** Why it is in the list. */
  reason: string;
}

export interface ImpactResult extends WithVersions {
  changed: Change[];
  /** Unchanged code outside the tests that depends on a change, nearest first. */
  affected: AffectedNode[];
  /** The tests that changed or are proved to depend on a change, nearest first. Coverage from `observe` can rule some out. */
  tests: AffectedNode[];
  /** Every other test that may run the change. Only both lists together are safe to rely on. */
  possibleTests: ListedNode[];
  /** The command lines that run both lists, and the test files in them that no known runner takes. */
  commands: TestCommand[];
  withoutCommand: string[];
  /** The routes that are new or depend on a change, nearest first. */
  routes: AffectedNode[];
  /** The resources that changed or depend on a change, and the docs that name one. */
  resources: ListedNode[];
  /** The IDs of the changed functions and methods that no test reaches. */
  untested: string[];
  /** The changed files whose effect could not be followed through the graph. */
  notAnalysed: SkippedFile[];
  /** How many files a sparse checkout leaves out. The code and tests in them are in no list. */
  absentFiles?: number;
  /** The oldest coverage that `observe` has read, and how many tests coverage kept out of the two lists. */
  observed?: { time: string; commit?: string; ruledOut: number };
  /** Unresolved uses of a changed definition's name. */
  possible: PossibleUse[];
  /** More may be affected than `affected` and `tests` hold. */
  lowerBound: boolean;
}
