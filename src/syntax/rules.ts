import type { Builder } from "./builder.ts";
import type { Indented } from "./recovery/indented.ts";
import type { Recovery } from "./recovery/recover.ts";
import type { SyntaxNode } from "./tree.ts";

/** How to read a language. A language's folder exports one from `extract.ts`. */
export interface Extractor {
  /** The name of the grammar to parse with, where a file's text may call for that of another language. */
  pickGrammar?(text: string): string;
  /** Blanks out what the grammar must not see. The result has the same length, so offsets hold in both. */
  mask?(text: string): string;
  /**
   * Like `mask`, but the canonical hash is taken without it, so its rules can change: puts valid syntax that the grammar
   * lacks into a form that it knows. `broken` tells whether the text gave errors. A changed text costs a second parse.
   */
  rewrite?(text: string, broken: boolean): string;
  /** Like `mask`, for a text with syntax errors: blanks out what would cost more than the broken part. */
  repair?(text: string): string;
  /** In a language with braces, this confines each error that is left to its own statement. */
  recovery?: Recovery;
  /** In place of `recovery`, for a language whose blocks need no braces. It follows `repair`. */
  indented?: Indented;
  /** Reports the tree's definitions and references. It must not fail on a tree with errors. */
  extract(root: SyntaxNode, builder: Builder): void;
}

/** The repository as module rules may see it. Every question is recorded, so that a changed answer causes a relink. */
export interface Project {
  has(path: string): boolean;
  /** The text of a manifest. */
  read(path: string): string | undefined;
  /** Every path with this base name. */
  named(baseName: string): readonly string[];
  /** The files directly in a folder; "" is the root. */
  filesIn(folder: string): readonly string[];
  hasFolder(folder: string): boolean;
  /** Every folder that holds a file, at any depth. */
  folders(): readonly string[];
  /** The clones, if the root is a folder of them; see `graph/clones.ts`. */
  clones(): readonly string[];
  /** Computes once for each update. `compute` must depend only on the key and on the project that it is given. */
  memo<T>(key: string, compute: (project: Project) => T): T;
}

/** What an import leads to: a file's exports, or a namespace of the symbol table, perhaps with `others`. */
export type Module = { file: string } | { namespace: string; others?: string[] };

/**
 * What is known of a type or function from outside the repository, in a small notation:
 * `0` is the first type argument, `self` the receiver, `$0` the first argument, `*X` an element of X, `new X` an
 * instance of X, `result` what the callback returns, `List<0>` another library type, and `0|$1` either one.
 * A member may begin with what it passes to its callback: `(0) List<result>`.
 */
export interface LibraryType {
  /** What iterating gives. By default the first type argument. */
  element?: string;
  /** What a subscript gives. By default the last type argument. */
  index?: string;
  /** What awaiting gives. By default the value itself. */
  awaited?: string;
  /** What calling the name itself gives. */
  call?: string;
  /** What calling a method gives. */
  methods?: Record<string, string>;
  /** What reading a field gives. */
  fields?: Record<string, string>;
  /** The type is just its arguments, as `Optional[T]` and `Readonly<T>` are. With none it says nothing, like `Any`. */
  transparent?: boolean;
  /** Members that it lacks are those of its first type argument, as with a smart pointer. */
  forwards?: boolean;
  /** The library types that it can be passed as, nearest first. With the next three, it tells overloads apart. */
  bases?: string[];
  /** It has no subtypes, and `bases` is complete. */
  final?: boolean;
  /** Anything can be passed as it, like `Object`. */
  top?: boolean;
  /** It can be passed as anything, like `null`. */
  bottom?: boolean;
}

/** For a language whose files see only the published names of what they include: the `opens` of their `exports`. */
export interface Includes {
  isHeader(path: string): boolean;
  /** Whether a file could be including a header through a chain that is too long to follow. */
  inReach(header: string, from: string): boolean;
}

/** A route that follows from where a file lies. */
export interface FileRoute {
  method: string;
  path: string;
  /** The exported name that handles it. Without it, the file does. */
  handler?: string;
}

/** The part of a `Framework` that runs when a file is linked, and so knows its path. */
export interface PlacedFramework {
  name: string;
  /** Its own types, which are added to those of the language. */
  library?: Record<string, LibraryType>;
  /** The files whose exports may give a name that nothing in a file binds. The first that has it counts. */
  implicitImports?(name: string, path: string, project: Project): readonly string[];
  /** `exported` gives the names that the file exports. */
  fileRoutes?(path: string, project: Project, exported: () => string[]): FileRoute[];
  /** What a file's place puts before the paths of the routes that it declares. */
  filePrefix?(path: string, project: Project): string | undefined;
}

/** How to link a language. A language's folder exports them from `rules.ts`. */
export interface Rules {
  /** Languages of one family share a symbol table. */
  family: string;
  /** The registry adds them. */
  frameworks?: readonly PlacedFramework[];
  /** Undefined for a module outside the repository. */
  resolve(specifier: string, from: string, project: Project): Module | undefined;
  /** A module that is reached as a member of another, where that one binds no such name. */
  submodule?(parent: Module, name: string, project: Project): Module | undefined;
  /** Rewrites a published name, for languages whose namespaces follow the path. */
  qualify?(name: string, path: string): string;
  /** The file that a name is loaded from, where several publish it. */
  home?(name: string, from: string, project: Project): string | undefined;
  /** Whether the code of one file can use what another publishes. By default it can. */
  sees?(from: string, path: string, project: Project): boolean;
  /** Of the files of other clones that publish one name, those that `from` is more likely to mean. */
  prefer?(paths: readonly string[], from: string, project: Project): readonly string[];
  includes?: Includes;
  /** A class and its instances have separate members; see `classSide`. */
  classSide?: boolean;
  /** By simple name. */
  library?: Record<string, LibraryType>;
  /** The members that a repository's class answers a call, a subscript, a loop, a missing name and
   * being read as another class's variable with. */
  operators?: { call?: string; index?: string; iterate?: string; forward?: string; read?: string };
  /** Functions of one name are told apart by their parameters. */
  overloads?: boolean;
  /** No variable can be run, so a call of one is a call of its accessor, as with a record's component. */
  callsFields?: boolean;
  /** An extension can be called as a plain function, with its receiver as the first argument. */
  staticExtensions?: boolean;
  /** An extension that is in scope is taken to be meant where the receiver's type cannot be seen, unless `commonMembers` has its name. */
  trustsExtensions?: boolean;
  /** The method by which a class of another language of the family gives a property. */
  getterOf?(property: string): string;
  /** A function may have the name of a type, which it does not hide. */
  factories?: boolean;
  /** An argument becomes the class that is wanted through a constructor of that class. */
  converts?: boolean;
  /** Functions begin with a capital too, so calling such a name from outside the repository constructs nothing. */
  capitalFunctions?: boolean;
  /** Members and bases can be given to a type from outside it. */
  attaches?: boolean;
  /** The language has structural interfaces. */
  structural?: boolean;
  /** A subscript never gives type arguments: on a class or function it reads a member of unknown name. */
  plainSubscripts?: boolean;
  /** Untyped parameters take their types from call sites. */
  infersParameters?: boolean;
  /** A receiver of unknown type is taken for the class that it is named after; see `link/namesakes.ts`. */
  namesClasses?: boolean;
  /** Members that built-in types have too: using one on an unknown receiver says nothing about the repository. */
  commonMembers?: ReadonlySet<string>;
  /** A name that no scope binds may still be the repository's, so calling one counts as unresolved. */
  openNames?: boolean;
}
