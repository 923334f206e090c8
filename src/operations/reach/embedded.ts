import type { Span } from "../../syntax/outline.ts";
import { SourceText } from "../../syntax/tree.ts";
import { type Code, type CodeFile, type Definition, holderAt } from "./code.ts";
import { inSight } from "./names.ts";
import type { Steps } from "./steps.ts";

const WORD = /[A-Za-z_]\w*[?!]?/g;
/** `name(`, `.name` and `#name`. A bare word is more likely prose. */
const USE = /(?<=[.#])[A-Za-z_]\w*[?!]?|\b[A-Za-z_]\w*[?!]?(?=\()/g;

/** Adds the steps that rest on code that the parser takes for data: heredocs, patterns and quoted tokens. */
export function addEmbedded(code: Code, named: Map<string, Definition[]>, steps: Steps): void {
  const add = (file: CodeFile, spans: Span[], names: RegExp, kind: string): void => {
    if (spans.length === 0) return;
    const source = new SourceText(file.text);
    for (const [start, end] of spans) {
      const line = source.lineAt(start);
      const holder = holderAt(file, line);
      for (const name of new Set(file.text.slice(start, end).match(names))) {
        // A last `?` or `!` belongs to the name only in Ruby.
        for (const target of named.get(file.family === "ruby" ? name : name.replace(/[?!]$/, "")) ?? [])
          if (inSight(file, target)) steps.possible(holder, target.id, kind, line);
      }
    }
  };
  for (const file of code.files.values()) {
    add(file, file.roots.longStrings?.(file.text) ?? [], USE, "has a string that may call");
    add(file, file.roots.quotedCode?.(file.text) ?? [], WORD, "quotes the name of");
  }
}
