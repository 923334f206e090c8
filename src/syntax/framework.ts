// A framework is one file in `languages/NAME/frameworks/`. It reads a source file in a form that is the same in every
// language, and reports what the framework wires up. The linker and the router turn those facts into routes and edges.
import type { PlacedFramework } from "./rules.ts";
import type { Dialect } from "./wiring/dialect.ts";
import type { FileView } from "./wiring/file.ts";
import type { Wire } from "./wiring/wire.ts";

/**
 * What a runtime or framework calls by convention. Every field that is given must match. With `decorators`, `names` or
 * `signatures` the roots are definitions, and without them the file.
 */
export interface Convention {
  /** The reason that is given for a root. By default, the name of the framework. */
  name?: string;
  /** The roots belong to the `tests` channel. So do all those in test files. */
  tests?: true;
  files?: RegExp;
  /** A module that the file imports. */
  imports?: RegExp;
  /** A mark that the language's hint rules gave the file. */
  mark?: string;
  /** A name that the file defines at its top level. */
  defines?: RegExp;
  decorators?: RegExp;
  names?: RegExp;
  signatures?: RegExp;
  /** What the file exports, or the public members of the definition, are roots too. */
  open?: true;
}

export interface Framework extends PlacedFramework {
  /** Its conventions hold only for files below a manifest that depends on such a package. */
  dependency?: RegExp;
  /** The entry points that it has without a route or an edge to show for them. */
  conventions?: Convention[];
  /** Says what its calls give; see `wiring/types.ts`. It runs before any `read`, which fixes the expressions that it reports. */
  types?(file: FileView): void;
  /** Runs after the extractor. Its facts are cached by content, so it does not know the file's path. */
  read?(file: FileView, wire: Wire): void;
}

/** What a language's `frameworks/index.ts` exports. */
export interface Frameworks {
  dialect: Dialect;
  frameworks: readonly Framework[];
}
