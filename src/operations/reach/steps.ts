import { append, ensure } from "../../graph/collections.ts";
import type { Definition } from "./code.ts";
import { IMPLIED, POSSIBLE, type Step, type Untaken } from "./graph.ts";

/** Steps to some of a shared list. A common name has thousands of uses and of definitions, too many pairs to keep. */
interface Fan {
  among: readonly Definition[];
  accepts(target: Definition): boolean;
  kind: string;
  basis: string;
  line?: number;
}

/** Steps that are no edges of the graph, by the node that they leave. */
export class Steps {
  private readonly byOrigin = new Map<string, Step[]>();
  private readonly fans = new Map<string, Fan[]>();

  /** The steps that leave a node. Of a shared list, each target comes once in a walk. */
  from(id: string, untaken: Untaken, provedOnly = false): Step[] {
    const steps = this.byOrigin.get(id)?.slice() ?? [];
    for (const { among, accepts, kind, basis, line } of this.fans.get(id) ?? []) {
      if (basis === POSSIBLE && provedOnly) continue;
      const state = untaken.get(among) ?? ensure(untaken, among, () => ({ left: among, failed: new Set() }));
      if (state.left.length === 0 || state.failed.has(accepts)) continue;
      const left: Definition[] = [];
      for (const target of state.left as Definition[]) {
        if (!accepts(target)) left.push(target);
        else if (target.id !== id) steps.push({ to: target.id, kind, basis, sites: line ? [line] : undefined });
      }
      state.left = left;
      state.failed.add(accepts);
    }
    return steps;
  }

  implied(from: string, to: string, kind: string): void {
    if (from !== to) append(this.byOrigin, from, { to, kind, basis: IMPLIED });
  }

  possible(from: string, to: string, kind: string, line?: number): void {
    if (from !== to) append(this.byOrigin, from, { to, kind, basis: POSSIBLE, sites: line ? [line] : undefined });
  }

  impliedAmong(from: string, among: Fan["among"], accepts: Fan["accepts"], kind: string): void {
    if (among.length > 0) append(this.fans, from, { among, accepts, kind, basis: IMPLIED, line: undefined });
  }

  possibleAmong(
    from: string,
    among: Fan["among"] | undefined,
    accepts: Fan["accepts"],
    kind: string,
    line?: number,
  ): void {
    if (among?.length) append(this.fans, from, { among, accepts, kind, basis: POSSIBLE, line });
  }

  /** A step that is taken once both nodes are reached, from whichever is reached last. */
  joint(first: string, second: string, to: string, kind: string): void {
    append(this.byOrigin, first, { to, kind, basis: IMPLIED, needs: second });
    append(this.byOrigin, second, { to, kind: `${kind} ${first}`, basis: IMPLIED, needs: first });
  }
}
