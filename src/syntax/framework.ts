// A framework is one file in `languages/NAME/frameworks/`. It reads a source file in a form that is the same in every
// language, and reports what the framework wires up. The linker and the router turn those facts into routes and edges.
import type { PlacedFramework } from "./rules.ts";
import type { Dialect } from "./wiring/dialect.ts";
import type { FileView } from "./wiring/file.ts";
import type { Wire } from "./wiring/wire.ts";

export interface Framework extends PlacedFramework {
  /** Runs after the extractor. Its facts are cached by content, so it does not know the file's path. */
  read?(file: FileView, wire: Wire): void;
}

/** What a language's `frameworks/index.ts` exports. */
export interface Frameworks {
  dialect: Dialect;
  frameworks: readonly Framework[];
}
