import { SourceText } from "../../syntax/tree.ts";
import { type Code, type CodeFile, type Definition, holderAt, isVisible } from "./code.ts";
import { inSight } from "./names.ts";
import type { Steps } from "./steps.ts";

/** A class, or a new object, that is given to a plugin manager. */
const REGISTERED = /\b(?:register|(?:register|add|load|use)_?[pP]lugin)\(\s*(?:new )?([A-Z_]\w*)\s*[(),]/g;

/** Adds the members of types that are handed to code which looks their members up. */
export function addReflected(code: Code, named: Map<string, Definition[]>, steps: Steps): void {
  const add = (file: CodeFile, pattern: RegExp, counts: (member: Definition) => boolean, kind: string): void => {
    let source: SourceText | undefined;
    for (const { 1: name = "", index } of file.text.matchAll(pattern)) {
      source ??= new SourceText(file.text);
      const line = source.lineAt(index);
      const types = named.get(name)?.filter((type) => type.kind === "class" && inSight(file, type)) ?? [];
      for (const { id } of types.flatMap((type) => type.members).filter(counts)) {
        steps.possible(holderAt(file, line), id, kind, line);
      }
    }
  };
  for (const file of code.files.values()) {
    if (file.roots.reflection) add(file, file.roots.reflection, () => true, "may reflect on");
    add(file, REGISTERED, isVisible, "registers a plugin with");
  }
}
