// All that rpgraph knows about one language. Each folder here exports a `Language` from `index.ts`, which holds only data
// and loaders: every command reads the registry at start-up, and a repository pays only for its own languages.
import type { Frameworks } from "../syntax/framework.ts";
import type { HintRules } from "../syntax/hints/writer.ts";
import type { Extractor, Rules } from "../syntax/rules.ts";
import type { GrammarFile } from "../syntax/runtime.ts";
import type { FindHoles } from "../syntax/skeleton.ts";
import type { TemplateReader } from "../syntax/templates/template.ts";
import type { TokenRules } from "../syntax/tokens/scanner.ts";
import type { Ecosystem } from "./ecosystem.ts";
import type { Roots } from "./roots.ts";
import type { Testing } from "./testing.ts";

/** A tree-sitter grammar, which the build copies to `dist/grammars/NAME.wasm`. */
export interface Grammar extends GrammarFile {
  /** A development dependency. */
  package: string;
  /** The WebAssembly file, inside that package. If others made the grammar, its licence is in `licenses/`. */
  file: string;
}

/** Where a project keeps its tests, examples and dependencies. Patterns match a file's base name. */
export interface Layout {
  /** Files that are tests wherever they are. */
  testFiles: RegExp | null;
  /** Files that are tests unless they lie below `src/main` or hold a class that is no test, because a product can have a `LoadTest` too. */
  testClasses?: RegExp;
  exampleFiles?: RegExp;
  /** Tests are also kept in a `spec` folder below the root. */
  specFolders?: true;
  /** Where a folder named `test` is the product's own support for its users' tests: in any package, or below `lib` or `src`. */
  testSupport?: "packages" | "code";
  /** A folder named `testing` is a package like any other. */
  testingIsCode?: true;
  /** The folder of a source set that holds this language, as in `src/main/java`. Below it, folder names spell a package. */
  sourceFolder?: string;
  /** Folders that hold other people's code. */
  vendorFolders?: string[];
  /** Scripts that a tool copies into projects. They stay resources. */
  toolScripts?: RegExp;
  /** People also keep settings in this language, so a file that is named for secrets holds them, and stays a resource. */
  holdsSettings?: true;
  /** A folder that a package manager fills. It is never listed, even where git tracks it. */
  installFolder?: string;
  /** A file that marks its folder as an environment of installed packages, which is listed only where git tracks it. */
  environmentMarker?: string;
}

/** The lines of a stack trace. Each is the source of a pattern with `PATH`, perhaps `LINE`, and perhaps a group `name`. */
export interface Frames {
  patterns: string[];
  /** The frame that failed is printed last. */
  failingLast?: true;
  /** The line above a frame, where that is what names the function. Its first group is the name. */
  nameAbove?: RegExp;
}

export interface Naming {
  /** The name, without its extension, of the file that an import of its folder loads. */
  folderModule?: string;
  /** Files that declare what others define. */
  headers?: RegExp;
  /** Members that the language itself calls, whose names say nothing of their purpose in any language. */
  specialMembers?: RegExp;
  /** The signatures of classes that may be mere namespaces. */
  namespaces?: RegExp;
}

export interface Language<Family extends string = string> {
  /** As people write it. */
  title: string;
  /** Languages of one family can call each other. It is the registered name of one of them. */
  family: Family;
  extensions: string[];
  /** The programs that a `#!` line names for a script in this language, without a version. */
  interpreters: string[];
  /** It is the language of a notebook that names none. */
  notebookDefault?: true;
  grammar: Grammar;
  /** The base names of the files that describe a project. Without them, imports do not resolve or nothing builds. */
  manifests: RegExp | null;
  /** As much of a manifest, given by its base name, as linking is shown. An edit to the rest links nothing again. */
  linkedText?(name: string, text: string): string;
  layout: Layout;
  frames: Frames;
  naming: Naming;
  /** Which definitions evaluate the classes that they name outside a body as their file loads. Elsewhere those are only types. */
  evaluatesClasses: "all" | "variables" | "none";
  /** Variables that a run of tests needs in order to see each edit. */
  testEnvironment?: Record<string, string>;
  /** The files that are not source and can use this language's code, such as its templates. `files` matches a path. */
  templates?: { files: RegExp; reader(): Promise<TemplateReader> }[];
  /** How its packages are published. The language that names a family has it for all. */
  ecosystem?(): Promise<Ecosystem>;
  extractor(): Promise<Extractor>;
  rules(): Promise<Rules>;
  frameworks(): Promise<Frameworks>;
  tokens(): Promise<TokenRules>;
  stubs(): Promise<FindHoles>;
  hints(): Promise<HintRules>;
  roots(): Promise<Roots>;
  testing(): Promise<Testing>;
}

/** One of the grammars that Visual Studio Code publishes together. */
export function bundledGrammar(name: string): Grammar {
  return { name, package: "@vscode/tree-sitter-wasm", file: `wasm/tree-sitter-${name}.wasm` };
}
