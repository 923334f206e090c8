// Ties what a report names to nodes. Reports come from other machines and folders, and each tool spells a test its own way.
import { append, ensure } from "../../graph/collections.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code, CodeFile, Definition } from "../impact/code.ts";
import { isFunction } from "./hashes.ts";
import type { Coverage } from "./reports.ts";

/** LCOV turns every mark in a name into an underscore, so names are compared that way. */
const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
const endings = (parts: string[]): string[][] => parts.map((_, start) => parts.slice(start));

/** Finds the tests that a name stands for: one, or all those of a file. None if the name fits several. */
export function testMatcher(tests: StoredNode[]): (name: string) => StoredNode[] {
  const byName = new Map<string, Map<string, StoredNode[]>>();
  for (const test of tests) {
    const add = (name: string, subject: string): void =>
      append(
        ensure(byName, plain(name), () => new Map()),
        subject,
        test,
      );
    const files = [test.path, test.path.replace(/\.\w+$/, "")].flatMap((path) =>
      endings(path.split("/")).map((parts) => parts.join("/")),
    );
    for (const file of files) add(file, test.path);
    if (test.kind === "file") continue;
    for (const name of [test.localId, test.name, ...files.map((file) => `${file}/${test.localId}`)]) add(name, test.id);
  }
  const find = (name: string): StoredNode[] | undefined => {
    const subjects = byName.get(plain(name));
    return subjects && (subjects.size === 1 ? [...new Set([...subjects.values()].flat())] : []);
  };
  const found = new Map<string, StoredNode[]>();
  return (name) =>
    ensure(found, name, () => {
      const parts = name.replace(/\[.*/s, "").split(/::|[./\\#]| > /);
      // The start may be a folder or package from outside the root. The end may be a part of a test that has no node.
      for (let end = parts.length; end > 0; end--) {
        for (const some of endings(parts.slice(0, end))) {
          const tests = some.length > 1 || parts.length === 1 || end === 1 ? find(some.join("/")) : undefined;
          if (tests) return end === parts.length || (tests.length === 1 && isWhole(tests[0], some)) ? tests : [];
        }
      }
      return [];
    });
}

/** Whether a test is all that a name's start stands for, so that what follows in the name is a part of that test. */
function isWhole(test: StoredNode | undefined, parts: string[]): boolean {
  return test?.kind === "file" || test?.name === parts.at(-1);
}

/** Finds the source file that a report's path stands for: the longest that it ends in, or the only one that ends in it. */
export function fileMatcher(code: Code, root: string): (path: string) => CodeFile | undefined {
  const byEnding = new Map<string, string[]>();
  for (const path of code.stored.keys())
    for (const parts of endings(path.split("/"))) append(byEnding, parts.join("/"), path);
  const found = new Map<string, CodeFile | undefined>();
  return (written) =>
    ensure(found, written, () => {
      const inRoot = written.startsWith(root) && /^[\\/]/.test(written.slice(root.length));
      const parts = written
        .slice(inRoot ? root.length : 0)
        .split(/[\\/]/)
        .filter((part) => part && part !== ".");
      if (inRoot) return code.file(parts.join("/"));
      for (const ending of endings(parts).map((some) => some.join("/"))) {
        const paths = code.stored.has(ending) ? [ending] : byEnding.get(ending);
        // A base name alone could be that of any library's file.
        const isEnough = ending.includes("/") || parts.length === 1 || code.stored.has(ending);
        if (paths) return paths.length === 1 && isEnough ? code.file(paths[0] ?? "") : undefined;
      }
      return undefined;
    });
}

/** Says which functions of a file a test ran. The file itself stands for lines outside any function. */
export class LineOwners {
  private readonly file: CodeFile;
  /** By line: the function whose body it is in, and the functions that are declared on it. */
  private readonly bodies: (Definition | undefined)[] = [];
  private readonly headers = new Map<number, Definition[]>();

  constructor(file: CodeFile, text: string) {
    this.file = file;
    for (const definition of file.definitions.filter(({ entry }) => isFunction(entry))) {
      const { lines, span, body = span } = definition.entry;
      const header = text.slice(span[0], body[0]).split("\n");
      const lastHeader = lines[0] + header.length - (header.length > 1 && !header.at(-1)?.trim() ? 2 : 1);
      for (let line = lines[0]; line <= lines[1]; line++) {
        if (line <= lastHeader) append(this.headers, line, definition);
        else this.bodies[line] = definition;
      }
    }
  }

  /** A function's first line also runs when it is declared, so it counts only where nothing better shows that it was called. */
  ran({ test, lines, entered }: Coverage): StoredNode[] {
    const isOneLine = (line: number): boolean =>
      this.headers.get(line)?.some(({ entry }) => entry.lines[1] === line) ?? false;
    const called = entered ?? (test ? lines : lines.filter(isOneLine));
    return [
      ...[...lines, ...(entered ?? [])].map((line) => this.bodies[line]?.node ?? this.file.node),
      ...called.flatMap((line) => this.headers.get(line) ?? []).map(({ node }) => node),
    ];
  }
}
