import { groupBy } from "../../graph/collections.ts";
import type { Definition, IndexedCode } from "./code.ts";
import type { Steps } from "./steps.ts";

/** Overloads, accessor pairs and the variants for other platforms: a use links to only one of them. */
export function addVariants(code: IndexedCode, steps: Steps): void {
  const key = ({ file, entry, test }: Definition): string => {
    const scope = entry.name === "main" || test ? file.path : (file.roots.variants?.scope?.(file.path) ?? file.path);
    return `${file.family} ${test} ${scope} ${entry.localId.replace(/#\d+/g, "")}`;
  };
  for (const [from, to] of ties(code.definitions.values(), key)) steps.implied(from, to, "has the variant");
  for (const files of groupBy(code.files.values(), (file) => file.family).values()) {
    const gated = new Set(files[0]?.roots.variants?.conditional?.(files));
    const definitions = files.filter((file) => gated.has(file)).flatMap((file) => file.definitions);
    for (const [from, to] of ties(definitions, ({ entry }) => entry.localId)) {
      steps.possible(from, to, "may have, in another build, the variant");
    }
  }
}

/** Pairs of IDs that lead from any definition to all the others with its key. */
function* ties(definitions: Iterable<Definition>, key: (each: Definition) => string): Generator<[string, string]> {
  for (const [first, ...others] of groupBy(definitions, key).values()) {
    for (const { id } of others) {
      yield [first?.id ?? id, id];
      yield [id, first?.id ?? id];
    }
  }
}
