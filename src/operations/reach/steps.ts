import { append } from "../../graph/collections.ts";
import type { Definition } from "./code.ts";
import { IMPLIED, POSSIBLE, type Step, type Untaken } from "./graph.ts";

/** Possible steps to some of a shared list. A common name has thousands of uses and of definitions, too many pairs to keep. */
interface Fan {
  among: readonly Definition[];
  accepts(target: Definition): boolean;
  kind: string;
  line?: number;
}

/** Steps that are no edges of the graph, by the node that they leave. */
export class Steps {
  private readonly byOrigin = new Map<string, Step[]>();
  private readonly fans = new Map<string, Fan[]>();

  /** The steps that leave a node. Those to a shared list come only with `untaken`, and each target once in a walk. */
  from(id: string, untaken?: Untaken): Step[] {
    const steps = [...(this.byOrigin.get(id) ?? [])];
    if (!untaken) return steps;
    for (const { among, accepts, kind, line } of this.fans.get(id) ?? []) {
      const sites = line ? [line] : undefined;
      const left: Definition[] = [];
      for (const target of (untaken.get(among) as Definition[] | undefined) ?? among) {
        if (target.id !== id && accepts(target)) steps.push({ to: target.id, kind, basis: POSSIBLE, sites });
        else left.push(target);
      }
      untaken.set(among, left);
    }
    return steps;
  }

  implied(from: string, to: string, kind: string): void {
    if (from !== to) append(this.byOrigin, from, { to, kind, basis: IMPLIED });
  }

  possible(from: string, to: string, kind: string, line?: number): void {
    if (from !== to) append(this.byOrigin, from, { to, kind, basis: POSSIBLE, sites: line ? [line] : undefined });
  }

  possibleAmong(
    from: string,
    among: Fan["among"] | undefined,
    accepts: Fan["accepts"],
    kind: string,
    line?: number,
  ): void {
    if (among?.length) append(this.fans, from, { among, accepts, kind, line });
  }

  /** A step that is taken once both nodes are reached, from whichever is reached last. */
  joint(first: string, second: string, to: string, kind: string): void {
    append(this.byOrigin, first, { to, kind, basis: IMPLIED, needs: second });
    append(this.byOrigin, second, { to, kind: `${kind} ${first}`, basis: IMPLIED, needs: first });
  }
}
