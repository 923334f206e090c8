import { append } from "../graph/collections.ts";
import { type Expr, UNKNOWN, union } from "./expr.ts";

/** A stretch of code that may not run. `end` is the tick at which the reader left it. */
export interface Branch {
  end: number;
}

/** `declared` is a type that later assignments do not change; `narrowed` holds only inside its branch. */
export interface Assignment {
  value: Expr;
  tick: number;
  branch: Branch;
  kind: "assigned" | "declared" | "narrowed";
}

/** The local variables of a function or block, with the order in which they were assigned. */
export class Locals {
  private readonly assignments = new Map<string, Assignment[]>();

  has(name: string): boolean {
    return this.assignments.has(name);
  }

  add(name: string, assignment: Assignment): void {
    append(this.assignments, name, assignment);
  }

  /** What a name can hold at `tick`. A closure runs at any time, so it sees every assignment. */
  valueAt(name: string, tick: number, inClosure: boolean): Expr {
    const all = this.assignments.get(name) ?? [];
    const reaching: Assignment[] = [];
    for (let i = all.length - 1; i >= 0; i--) {
      const each = all[i] as Assignment;
      if (each.tick > tick) continue;
      const dominates = each.branch.end > tick;
      if (each.kind === "narrowed" && !dominates) continue;
      if (each.kind === "narrowed" && reaching.length === 0) return each.value;
      reaching.push(each);
      if (dominates) break;
    }
    const declared = all.findLast((each) => each.kind === "declared" && each.tick <= tick);
    if (declared && declared.value !== UNKNOWN) return declared.value;
    const seen = inClosure || reaching.length === 0 ? all.filter((each) => each.kind !== "narrowed") : reaching;
    return union(seen.map((each) => each.value));
  }
}
