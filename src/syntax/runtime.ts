import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Parser } from "web-tree-sitter";
import { ensure } from "../graph/collections.ts";
import { builtFile } from "../workspace/home.ts";
import type { Heap } from "./heap.ts";

type Library = typeof import("web-tree-sitter");

/** Node's own types leave it out. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => object;
  Module: new (bytes: Uint8Array) => object;
};

/** Some grammars take memory by the square of the text's length, as Java's does for `a<a<a<…`. */
export const MAX_PARSER_MIB = 512;
const INITIAL_MIB = 32;
const PAGES_PER_MIB = 16;

/** The library keeps one instance of the WebAssembly for good, so a new instance takes a new copy of the library. */
function loadLibrary(): Library {
  const load = createRequire(import.meta.url);
  const library: Library = load("web-tree-sitter");
  delete load.cache[load.resolve("web-tree-sitter")];
  return library;
}

/** A grammar in `dist/grammars`. */
export interface GrammarFile {
  name: string;
  /** At an error its scanner can take the rest of the file for one hidden token, and report nothing. */
  swallowsErrors?: true;
  /** It has a function so large that to optimise it takes V8 seconds and, from Node 24 on, up to gigabytes. */
  unoptimised?: true;
}

const OPTIMISING = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"];

/** Code that is compiled at once, and without counters, never asks to be optimised. The flags are put back for all other code. */
function compileUnoptimised(bytes: Uint8Array): object {
  const { setFlagsFromString }: typeof import("node:v8") = createRequire(import.meta.url)("node:v8");
  for (const flag of OPTIMISING) setFlagsFromString(`--no-${flag}`);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    for (const flag of OPTIMISING) setFlagsFromString(`--${flag}`);
  }
}

const readGrammar = (name: string): Uint8Array => readFileSync(builtFile(`grammars/${name}.wasm`));

/**
 * Compiles a grammar once for this thread and the workers that it starts later. V8's flags hold for the whole process, so
 * a worker that changed them would change how the others compile.
 */
export function unoptimisedModule({ name }: GrammarFile): object {
  const { getEnvironmentData, setEnvironmentData }: typeof import("node:worker_threads") = createRequire(
    import.meta.url,
  )("node:worker_threads");
  const key = `rpgraph grammar ${name}`;
  if (!getEnvironmentData(key)) setEnvironmentData(key, compileUnoptimised(readGrammar(name)));
  return getEnvironmentData(key) as object;
}

/** One instance of tree-sitter. Once a parse has thrown, its memory is in disorder and it must not be used again. */
export class Runtime {
  private readonly library = loadLibrary();
  private readonly parsers = new Map<string, Promise<Parser>>();
  private readonly options = {
    wasmMemory: new WebAssembly.Memory({
      initial: INITIAL_MIB * PAGES_PER_MIB,
      maximum: MAX_PARSER_MIB * PAGES_PER_MIB,
    }),
    printErr: (): void => undefined,
    // The parsers must last as long as the library, or its finalisers would free them in a broken instance.
    parsers: this.parsers,
  };
  /** The library fills in the object that it is given. */
  readonly heap = this.options as unknown as Heap;
  private readonly ready = this.library.Parser.init(this.options);

  parser({ name, unoptimised }: GrammarFile): Promise<Parser> {
    return ensure(this.parsers, name, async () => {
      await this.ready;
      const { Language } = this.library;
      const language = unoptimised
        ? Language.loadSync(unoptimisedModule({ name }))
        : await Language.load(readGrammar(name));
      return new this.library.Parser().setLanguage(language);
    });
  }
}
