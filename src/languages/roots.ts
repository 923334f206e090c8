import type { Role } from "../graph/types.ts";
import type { OutlineEntry, Span } from "../syntax/outline.ts";
import type { Project } from "../syntax/rules.ts";
import { type LanguageName, languageFamily } from "./catalog.ts";

/** A source file, as the rules for roots see it. */
export interface RootFile {
  path: string;
  role: Role;
  text: string;
  entries: OutlineEntry[];
  /** Another file imports it. */
  imported: boolean;
  /** It calls something outside any definition. */
  runs: boolean;
}

/**
 * What a runtime or framework calls by convention. Every field that is given must match. With `decorators`, `names` or
 * `signatures` the roots are definitions, and without them the file.
 */
export interface Convention {
  name: string;
  /** The roots belong to the `tests` channel. So do all those in test files. */
  tests?: true;
  /** The text of a manifest above the file. */
  manifest?: RegExp;
  files?: RegExp;
  text?: RegExp;
  decorators?: RegExp;
  names?: RegExp;
  signatures?: RegExp;
  /** What the file exports, or the public members of the definition, are roots too. */
  open?: true;
}

/** A way into the code that a manifest declares, or that the layout implies. */
export interface EntryPoint {
  path: string;
  /** A dotted name that the file exports. Without it, the file is run. */
  name?: string;
  /** `api` is a library's public interface. `exports` is loaded by a host, which may use whatever it exports. */
  open?: "api" | "exports";
  reason: string;
}

/** Where a language's programs start, and what runs without being named. Its folder exports them from `roots.ts`. */
export interface Roots {
  /** The base names of manifests. */
  manifests: string[];
  /** `files` are those of the language's family. */
  entryPoints(files: RootFile[], project: Project): EntryPoint[];
  conventions: Convention[];
  /** Files that a test runner collects. The other files in test folders are fixtures, which may be used in any way. */
  testFiles: RegExp;
  /** Members that the runtime calls on any class, and definitions that it runs with their file. */
  special: RegExp;
  /** Members that reflection, or an interface from outside, commonly calls. */
  reflected?: RegExp;
  /** Decorators that hand a definition to nobody. Any other may register it. */
  inert: RegExp;
  /** Bases from outside that call no methods of their heirs. */
  plainBases?: RegExp;
  /** Bases from outside whose heirs are meant to override private methods too. */
  privateHooks?: RegExp;
  /** Code that takes a type in order to look into its members. It is global, and its first group is the type's name. */
  reflection?: RegExp;
  /** Decorators that hand what a function returns to code outside the repository. */
  providers?: RegExp;
  /** The signatures of types that a class can implement without saying so. */
  structural?: RegExp;
  /** The signatures of members that are visible outside their class, where `public` also depends on the class. */
  visible?: RegExp;
  /** The text of a class whose public methods code from outside may call, because it gives itself away. */
  escapes?: RegExp;
  /** A base from outside may keep a list of its heirs. */
  basesEnrol?: true;
  /** Macros can hide a use from the linker, so any word may be one: anywhere, or only inside definitions. */
  textual?: "everywhere" | "definitions";
  /** The signatures of types whose methods decide what fits them, and so matter even if nothing calls them. */
  selective?: RegExp;
  /** The signatures of definitions that only the type checker reads. One is used if its file names it again. */
  ambient?: RegExp;
  /** The language's own classes. To define one is to reopen it. */
  builtIn?: RegExp;
  /** Files that only describe code, and are never reported. */
  stubs?: RegExp;
  /** Which names of a module's scope its users may take. Without it, they take the file's public definitions. */
  isExported?(name: string): boolean;
  /** The files that are loaded whenever this one is. */
  loadedWith?(path: string, project: Project): readonly string[];
  /** Definitions of one name stand in for each other within one value of this. By default, within a file. */
  variantScope?(path: string): string;
  /** The files that only some builds take. A use links to one build's definition, and may mean a namesake in these. */
  conditional?(files: RootFile[]): RootFile[];
  /** The stretches of a source file that only tests compile. */
  testSpans?(text: string): Span[];
  /** The stretches that add to the declarations of another module, and so take effect with their file. */
  augmentations?(text: string): Span[];
  /** The stretches whose definitions code from outside may use, as a system header reads `_GNU_SOURCE`. */
  exposed?(text: string): Span[];
  /** Strings that may hold code or patterns, such as heredocs. Only what is written like a use in them counts. */
  longStrings?(text: string): Span[];
  /** Code that is kept as data: symbols, and tokens for a macro or generator to emit. Every word in it counts. */
  quotedCode?(text: string): Span[];
}

const ROOTS: Partial<Record<LanguageName, () => Promise<{ roots: Roots }>>> = {
  python: () => import("./python/roots.ts"),
  javascript: () => import("./javascript/roots.ts"),
  go: () => import("./go/roots.ts"),
  rust: () => import("./rust/roots.ts"),
  java: () => import("./java/roots.ts"),
  csharp: () => import("./csharp/roots.ts"),
  c: () => import("./c/roots.ts"),
  ruby: () => import("./ruby/roots.ts"),
  php: () => import("./php/roots.ts"),
};

export async function loadRoots(language: LanguageName): Promise<Roots> {
  const load = ROOTS[languageFamily(language)];
  if (!load) throw new Error(`${language} has no roots`);
  return (await load()).roots;
}
