// Works out which tests may run each of some nodes. Sets of tests, as bits, flow along the steps until nothing changes.
// A plain walk would not do, because a step may hold only for the tests that also use a class.
import { append, ensure } from "../../graph/collections.ts";
import { walk } from "../../graph/walk.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code } from "./code.ts";
import { type Step, Steps, type Vertex } from "./steps.ts";
import type { Suite } from "./suite.ts";

export class TestFlow {
  private readonly steps = new Map<Vertex, Step[]>();
  /** The tests that a runner runs each node for, and the tests that may run it in any way. */
  private readonly runners = new Map<Vertex, StoredNode[]>();
  private readonly sets = new Map<Vertex, bigint>();
  private readonly bits = new Map<StoredNode, number>();

  /** `targets` are what a change touches. The `others` can be asked about too. */
  constructor(code: Code, suite: Suite, targets: StoredNode[], others: StoredNode[] = []) {
    const steps = new Steps(code, suite, new Set(targets));
    const successors = new Map<Vertex, [target: Vertex, step: Step][]>();
    const vertices = new Set<Vertex>([...targets, ...others]);
    for (const vertex of vertices) {
      for (const step of ensure(this.steps, vertex, () => steps.to(vertex))) {
        for (const source of step.needs ? [step.from, step.needs] : [step.from]) {
          vertices.add(source);
          append(successors, source, [vertex, step]);
        }
      }
      const tests = "sources" in vertex ? [] : suite.running(vertex);
      if (tests.length === 0) continue;
      this.runners.set(vertex, tests);
      this.sets.set(vertex, setOf(tests.map((test) => ensure(this.bits, test, () => this.bits.size))));
    }
    // Most steps lead from a later vertex to an earlier one, so a few sweeps in this order settle everything.
    const order = [...vertices].reverse();
    for (const pending = new Set(this.sets.keys()); pending.size > 0; ) {
      for (const vertex of order) {
        for (const [target, step] of (pending.delete(vertex) && successors.get(vertex)) || []) {
          const before = this.setAt(target);
          const after = before | this.along(step);
          if (after === before) continue;
          this.sets.set(target, after);
          pending.add(target);
        }
      }
    }
  }

  isReached(node: StoredNode): boolean {
    return this.setAt(node) !== 0n;
  }

  /** The tests that may run any of the nodes, nearest first, each with the first guess on a shortest way to it. */
  testsOf(nodes: StoredNode[]): Map<StoredNode, string | undefined> {
    const digits = nodes.reduce((set, node) => set | this.setAt(node), 0n).toString(2);
    const mayRun = (test: StoredNode): boolean => digits.at(-1 - (this.bits.get(test) as number)) === "1";
    const visits = walk<Vertex, Step>(nodes, (vertex) =>
      (this.steps.get(vertex) ?? []).flatMap((step) =>
        this.along(step) === 0n ? [] : [{ node: step.from, edge: step }],
      ),
    );
    const reasons = new Map<Vertex, string | undefined>();
    const tests = new Map<StoredNode, string | undefined>();
    for (const [vertex, { from, edge }] of visits) {
      const guess = from && edge?.guess && "id" in from ? `${from.id} ${edge.guess}` : undefined;
      const reason = (from && reasons.get(from)) ?? guess;
      reasons.set(vertex, reason);
      for (const test of this.runners.get(vertex) ?? []) if (mayRun(test) && !tests.has(test)) tests.set(test, reason);
    }
    return tests;
  }

  private setAt(vertex: Vertex): bigint {
    return this.sets.get(vertex) ?? 0n;
  }

  private along({ from, needs }: Step): bigint {
    return needs ? this.setAt(from) & this.setAt(needs) : this.setAt(from);
  }
}

function setOf(bits: number[]): bigint {
  return bits.reduce((set, bit) => set | (1n << BigInt(bit)), 0n);
}
