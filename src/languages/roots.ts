import type { Role } from "../graph/types.ts";
import type { Convention } from "../syntax/framework.ts";
import type { Hints } from "../syntax/hints/types.ts";
import type { OutlineEntry } from "../syntax/outline.ts";
import type { Project } from "../syntax/rules.ts";

/** A source file, as the rules for roots see it. */
export interface RootFile {
  path: string;
  role: Role;
  entries: OutlineEntry[];
  hints: Hints;
  /** Another file imports it. */
  imported: boolean;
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

/** The name that stands for a file in a string such as `shop.cart.Cart`. Any ending of it may be written. */
export interface QualifiedName {
  parts: string[];
  /** It names the file itself, and not the class in it. */
  isModule: boolean;
}

/**
 * Where a language's programs start, and how its files are loaded. Its folder exports them from `roots.ts`. What can be
 * told from one file alone is not here but in that file's hints.
 */
export interface Roots {
  /** `files` are those of the language's family. */
  entryPoints(files: RootFile[], project: Project): EntryPoint[];
  /** Those of the language and its own tools. Each framework has its own. */
  conventions: (Convention & { name: string })[];
  /** The packages that the manifests in a folder depend on. */
  dependencies?(folder: string, project: Project): string[];
  /** Files that a test runner collects. The other files in test folders are fixtures, which may be used in any way. */
  testFiles: RegExp;
  /** Its files start programs in any language, so what they name is a root, as with a Dockerfile. */
  launches?: true;
  /** Files that only describe code or that a build writes, and are never reported. */
  stubs?: RegExp;
  /** A base from outside the repository calls the public methods of its subclasses, unless it is listed here. */
  outsideBases?: {
    callNothing?: RegExp;
    callPrivate?: RegExp;
    /** Any that calls something may also keep a list of its subclasses. */
    trackSubclasses?: true;
  };
  /** Where a class can be reopened: whether a file's outermost class of this name is a library's, which calls what is put into it. */
  isLibraryClass?(name: string, file: RootFile, project: Project): boolean;
  /** Which names of a module's scope its users may take. Without it, they take the file's public definitions. */
  isExported?(name: string): boolean;
  /** The files that are loaded whenever this one is. */
  loadedWith?(path: string, project: Project): readonly string[];
  /** Definitions of one name stand in for each other, as a use links to only one of them. By default within a file. */
  variants?: {
    /** They do so within one value of this. */
    scope?(path: string): string;
    /** They may do so among these files, which only some builds take. */
    conditional?(files: RootFile[]): RootFile[];
  };
  /** How strings and settings name the language's files, other than by their paths. */
  fileNames?: {
    qualified?(path: string): QualifiedName;
    /** The source of a file that is named as it will be once it is built. */
    sourceOf?(project: Project, folder: string, written: string): string | undefined;
    /** Files that a server hands out from some other folder, so that only their base names can be relied on. */
    served?: RegExp;
  };
}
