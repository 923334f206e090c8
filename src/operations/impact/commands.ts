// The command lines that run a list of tests. Each language says how its runners are called.
import { groupBy } from "../../graph/collections.ts";
import type { Selection, TestCommand } from "../../languages/testing.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code, CodeFile, Definition } from "./code.ts";
import type { Suite } from "./suite.ts";

/** `withoutCommand` are the paths of the test files that no known runner takes. */
export function commandsFor(
  code: Code,
  suite: Suite,
  tests: StoredNode[],
): { commands: TestCommand[]; withoutCommand: string[] } {
  const files = [...groupBy(tests, ({ path }) => code.file(path) as CodeFile)];
  const selections = new Map(files.map(([file, some]) => [file, fewest(suite, file, new Set(some))]));
  const commands = [...groupBy(selections, ([file]) => file.testing)].flatMap(([testing, some]) =>
    testing.commands(
      some.flatMap(([, each]) => each),
      code.project,
    ),
  );
  const without = [...selections].filter(
    ([{ testing }, some]) => testing.commands(some.slice(0, 1), code.project).length === 0,
  );
  return { commands, withoutCommand: without.map(([{ path }]) => path) };
}

/** A file or class stands for its tests where all of them are chosen. */
function fewest(suite: Suite, file: CodeFile, chosen: Set<StoredNode>): Selection[] {
  const { path, node, testing } = file;
  const isWhole = (holder: StoredNode): boolean =>
    chosen.has(holder) ||
    suite
      .running(holder)
      .filter((test) => test.path === path)
      .every((test) => chosen.has(test));
  const wholeFile = isWhole(node);
  if (wholeFile && (testing.selectsFiles !== false || suite.has(node))) return [{ path, entries: [] }];
  const within = (definitions: Definition[], around: Definition[]): Selection[] =>
    definitions.flatMap((definition) => {
      const here = [{ path, entries: [...around, definition].map(({ entry }) => entry) }];
      const holdsTests = suite.has(definition.node) || definition.children.some((child) => suite.has(child.node));
      if (
        holdsTests &&
        (wholeFile || chosen.has(definition.node) || (!suite.has(definition.node) && isWhole(definition.node)))
      )
        return here;
      return definition.entry.kind === "class" ? within(definition.children, [...around, definition]) : [];
    });
  return within(
    file.definitions.filter(({ parent }) => !parent),
    [],
  );
}
