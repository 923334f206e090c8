// What a language knows about its tests: which definitions a runner collects, which files set them up, and how each runner
// is called. A language's folder exports a `Testing` from `testing.ts`. The helpers below are for those files.
import { groupBy } from "../graph/collections.ts";
import type { Hints } from "../syntax/hints/types.ts";
import type { OutlineEntry } from "../syntax/outline.ts";
import type { Project } from "../syntax/rules.ts";
import { folderOf, nearestManifests } from "./manifests.ts";

/** A function or method that may be a test. */
export interface Candidate {
  path: string;
  /** The file lies among the tests, by its path. */
  inTests: boolean;
  entry: OutlineEntry;
}

/** A test to run: a whole file, a class, or one function or method. */
export interface Selection {
  path: string;
  /** The definition and those around it, outermost first. Empty for a file. */
  entries: OutlineEntry[];
}

export interface TestCommand {
  /** The folder to run it in, from the root. "." is the root. */
  cwd: string;
  argv: string[];
}

export interface Testing {
  isTest(candidate: Candidate): boolean;
  /** Whether a runner takes the tests of a class, its own and those that it inherits. `lineage` is the class, then its bases. */
  collects?(lineage: OutlineEntry[]): boolean;
  /** For a file among the tests: whether it holds tests without a name, and so is run as a whole. `calls` are the names that it calls. */
  isSuite?(path: string, calls: ReadonlySet<string>): boolean;
  /** What a runner calls around the tests of the class or file that holds it, without a test asking for it. */
  isSetUp(entry: OutlineEntry): boolean;
  /** What a runner calls for the tests that ask for it, to which the graph has edges. */
  isFixture?(entry: OutlineEntry): boolean;
  /** For a file that a runner loads unasked: the paths of the test files that it is loaded for. */
  loadedFor?(path: string, project: Project): ((test: string) => boolean) | undefined;
  /** False where a runner cannot be given a file, so that a file's tests are always named one by one. */
  selectsFiles?: false;
  /** The paths of lock files and test settings. Like a manifest, each can change the outcome of any test. */
  settings: RegExp;
  /** Whether the file belongs to an application whose framework loads code that nothing imports. */
  isHosted?(path: string, project: Project): boolean;
  /** Functions that call a method by a name that is only known at run time. */
  reflection?: RegExp;
  /** Where a type fits an interface without saying so: the methods of those that the standard library calls. */
  libraryMethods?: RegExp;
  /** For a file that the compiler calls on behalf of other files, with no import to show it: the paths of those. */
  compiledInto?(path: string): RegExp | undefined;
  /**
   * No type is made by its name, so a call through an interface runs only the types that the test's own code leads to. That
   * may hold only for a file that the product imports, since others may be found by listing a folder.
   */
  linksStatically?: true | "if imported";
  /** Libraries, and their functions, that only keep, compare or print the objects that they are given. */
  inertLibraries?: RegExp;
  /** The lines of a file's top level that are there for the compiler alone, and run nothing. */
  typeChecks?(hints: Hints): number[];
  /** Each command must stay short enough for a shell: see `inBatches`. A test that no known runner takes gets none. */
  commands(tests: Selection[], project: Project): TestCommand[];
}

/** The shortest limit of a common shell is 8,191 characters. The rest is left for the start of a command and its quotes. */
const MAX_ARGUMENTS_LENGTH = 6000;

/** Divides arguments, without repeats, among as few commands as a shell can take. */
export function inBatches(words: Iterable<string>): string[][] {
  const batches: string[][] = [];
  let length = Infinity;
  for (const word of new Set(words)) {
    if (length + word.length > MAX_ARGUMENTS_LENGTH) {
      batches.push([]);
      length = 0;
    }
    batches.at(-1)?.push(word);
    length += word.length + 3;
  }
  return batches;
}

/** The folder of the nearest file above `path` whose base name matches, or else the root. */
export function packageOf(path: string, names: RegExp, project: Project): string {
  return folderOf(nearestManifests(path, names, project)[0] ?? "");
}

/** Whether the nearest manifests above a file say something. */
export function manifestSays(path: string, names: RegExp, pattern: RegExp, project: Project): boolean {
  return nearestManifests(path, names, project).some((manifest) =>
    project.memo(`says ${pattern.source} ${manifest}`, (seen) => pattern.test(seen.read(manifest) ?? "")),
  );
}

/** The commands for the tests of each folder. `argvs` gets the tests with paths from that folder. */
export function byFolder(
  tests: Selection[],
  folderFor: (path: string) => string,
  argvs: (tests: Selection[], folder: string) => string[][],
): TestCommand[] {
  return [...groupBy(tests, ({ path }) => folderFor(path))].flatMap(([folder, some]) => {
    const local = some.map((test) => ({ ...test, path: folder ? test.path.slice(folder.length + 1) : test.path }));
    return argvs(local, folder).map((argv) => ({ cwd: folder || ".", argv }));
  });
}

/** A path that no runner can take for an option, or for a file of arguments. */
export function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

export function namesOf({ entries }: Selection): string[] {
  return entries.map(({ name }) => name);
}

export function isBelow(folder: string): (path: string) => boolean {
  return (path) => folder === "" || path.startsWith(`${folder}/`);
}

export function hasDecorator({ decorators }: OutlineEntry, pattern: RegExp): boolean {
  return decorators.some((name) => pattern.test(name));
}
