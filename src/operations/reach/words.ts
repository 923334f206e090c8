import { ensure } from "../../graph/collections.ts";
import type { Code, CodeFile, Definition } from "./code.ts";
import { inSight } from "./names.ts";
import type { Steps } from "./steps.ts";

/** A comment, a string, a character, or a word with the `##` that pastes something onto it. */
const TOKEN = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|([A-Za-z_]\w*)(\s*##)?/g;

/** For languages with macros: each word that the linker tied to nothing may be a use, or the start of one. */
export function addWords(code: Code, named: Map<string, Definition[]>, steps: Steps): void {
  for (const file of code.files.values()) {
    for (const [id, words] of file.roots.textual ? wordsByNode(file) : []) {
      if (id === file.id && file.roots.textual === "definitions") continue;
      const linked = code.linkedNames(id);
      for (const [word, isStart] of words) {
        const isPrefix = isStart || (word.length > 3 && word.endsWith("_"));
        const names = isPrefix ? [...named.keys()].filter((name) => name.startsWith(word)) : [word];
        for (const target of names.flatMap((name) => (linked.has(name) ? [] : (named.get(name) ?? [])))) {
          if (inSight(file, target) && (!target.owner || target.kind === "variable"))
            steps.possible(id, target.id, "has a word that names");
        }
      }
    }
  }
}

/** The words of each node's own text, and whether each is pasted. */
function wordsByNode(file: CodeFile): Map<string, Map<string, boolean>> {
  const words = new Map<string, Map<string, boolean>>();
  const waiting = file.definitions.toSorted((a, b) => b.entry.span[0] - a.entry.span[0]);
  let around: Definition[] = [];
  for (const { 1: word, 2: pasted, index } of file.text.matchAll(TOKEN)) {
    if (word === undefined) continue;
    while ((waiting.at(-1)?.entry.span[0] ?? Infinity) <= index) around.push(waiting.pop() as Definition);
    around = around.filter(({ entry }) => index < entry.span[1]);
    const holder = around.at(-1);
    if (word === holder?.entry.name) continue;
    const own = ensure(words, holder?.id ?? file.id, () => new Map<string, boolean>());
    own.set(word, own.get(word) || pasted !== undefined);
  }
  return words;
}
