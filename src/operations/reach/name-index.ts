import { compare, ensure, groupBy } from "../../graph/collections.ts";
import type { CodeFile, Definition } from "./code.ts";

/** Whether code in a file could use a definition by its name. Production code never uses test code. */
export type Sight = Record<"isSeen" | "isSeenMethod" | "isSeenRoutine", (target: Definition) => boolean>;

/** Definitions by name. One inside a function cannot be named from outside it, and is left out. */
export class NameIndex {
  private readonly byName: Map<string, Definition[]>;
  private readonly byPrefix = new Map<string, Definition[]>();
  private readonly sights = new Map<string, Sight>();
  private sorted: string[] | undefined;

  constructor(definitions: Iterable<Definition>) {
    const isLocal = ({ kind, owner }: Definition): boolean =>
      kind === "function" && (owner?.kind === "function" || owner?.kind === "method");
    this.byName = groupBy(
      [...definitions].filter((each) => !isLocal(each)),
      (each) => each.entry.name,
    );
  }

  get(name: string): Definition[] | undefined {
    return this.byName.get(name);
  }

  /** Files that see the same get the same functions, by which a walk knows what it has tried. */
  sightOf(file: CodeFile): Sight {
    const hasOwnTests = file.role === "source" && file.definitions.some(({ test }) => test);
    return hasOwnTests ? sightFrom(file) : ensure(this.sights, `${file.family} ${file.role}`, () => sightFrom(file));
  }

  startingWith(prefix: string): Definition[] {
    return ensure(this.byPrefix, prefix, () => {
      this.sorted ??= [...this.byName.keys()].sort(compare);
      const names = this.sorted.slice(firstFrom(this.sorted, prefix), firstFrom(this.sorted, `${prefix}\uffff`));
      return names.flatMap((name) => this.byName.get(name) ?? []);
    });
  }
}

/** The index of the first of the sorted texts that is not before `start`. */
function firstFrom(sorted: string[], start: string): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < start) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sightFrom(file: CodeFile): Sight {
  const isSeen = (target: Definition): boolean =>
    target.file.family === file.family && (!target.test || file.role !== "source" || target.file === file);
  return {
    isSeen,
    isSeenMethod: (target) => target.kind === "method" && isSeen(target),
    isSeenRoutine: (target) => target.kind !== "variable" && isSeen(target),
  };
}
