import { append, at, compare, ensure, groupBy } from "../../graph/collections.ts";
import { dependencyOrder } from "../../graph/order.ts";
import { LANGUAGES } from "../../languages/registry.ts";
import { isConstructor, type Need, type PlannedDefinition } from "./survey.ts";

export interface PlanBatch {
  units: string[];
  /** Its units depend on each other. */
  cyclic: boolean;
  /** The feature path of its subcategory. For a cycle that spans several, that of its first unit. */
  feature: string;
  /** The estimated size of its source. */
  tokens: number;
}

type Edges = Map<PlannedDefinition, PlannedDefinition[]>;

/** One unit, or a cycle of them. */
interface Step {
  units: PlannedDefinition[];
  position: number;
  place: string;
  tokens: number;
  waitsFor: number;
  waiting: Step[];
}

function loadsClasses({ language, entry }: PlannedDefinition): boolean {
  const { evaluatesClasses } = LANGUAGES[language];
  return evaluatesClasses === "all" || (evaluatesClasses === "variables" && entry.kind === "variable");
}

/** What must come first, then what should, then what is merely useful to have. */
function edgesByStrength(units: PlannedDefinition[], needs: Need[]): [Edges, Edges, Edges] {
  const [must, should, useful]: [Edges, Edges, Edges] = [new Map(), new Map(), new Map()];
  const byId = new Map(units.map((unit) => [unit.id, unit]));
  const constructors = groupBy(units.filter(isConstructor), (unit) => unit.parent);
  for (const unit of units) {
    if (!unit.parent) continue;
    append(should, unit, unit.parent);
    // The constructor names the fields that the other methods use.
    if (unit.entry.kind === "method" && !isConstructor(unit))
      useful.set(unit, [...(constructors.get(unit.parent) ?? [])]);
  }
  for (const { kind, atLoad, ...ends } of needs) {
    const [from, to] = [byId.get(ends.from), byId.get(ends.to)];
    if (!from || !to) continue;
    if (kind === "invokes" || kind === "inherits") append(must, from, to);
    else if (kind !== "references" || !atLoad) append(useful, from, to);
    else append(to.entry.kind !== "class" || loadsClasses(from) ? must : should, from, to);
    if (kind === "invokes") for (const each of constructors.get(to) ?? []) append(must, from, each);
  }
  return [must, should, useful];
}

function componentsOf(units: PlannedDefinition[], ...graphs: Edges[]): Map<PlannedDefinition, number> {
  const components = dependencyOrder(units, (unit) => graphs.flatMap((graph) => graph.get(unit) ?? []));
  return new Map(components.flatMap(({ nodes }, index) => nodes.map((unit) => [unit, index] as const)));
}

function stepsOf(units: PlannedDefinition[], needs: Need[]): Step[] {
  const [edges, ...wishes] = edgesByStrength(units, needs);
  // A weaker edge counts only if it lies on no cycle, so that it never makes one.
  for (const wish of wishes) {
    const component = componentsOf(units, edges, wish);
    for (const [from, targets] of wish) {
      for (const to of targets) if (component.get(from) !== component.get(to)) append(edges, from, to);
    }
  }
  const component = componentsOf(units, edges);
  const steps = new Map<number | undefined, Step>();
  const stepOf = (unit: PlannedDefinition): Step =>
    ensure(steps, component.get(unit), () => {
      return { units: [], position: steps.size, place: unit.place, tokens: 0, waitsFor: 0, waiting: [] };
    });
  for (const unit of units) {
    stepOf(unit).units.push(unit);
    stepOf(unit).tokens += unit.tokens;
  }
  for (const [from, targets] of edges) {
    const step = stepOf(from);
    for (const first of targets.map(stepOf).filter((other) => other !== step)) {
      step.waitsFor++;
      first.waiting.push(step);
    }
  }
  return [...steps.values()];
}

/** Batches in dependency order. It stays with one subcategory for as long as anything there is ready. */
export function orderBatches(units: PlannedDefinition[], needs: Need[], budget: number): PlanBatch[] {
  const steps = stepsOf(units, needs);
  const left = new Map([...groupBy(steps, (step) => step.place)].map(([place, all]) => [place, all.length]));
  const ready = groupBy(
    steps.filter((step) => step.waitsFor === 0),
    (step) => step.place,
  );
  const batches: PlanBatch[] = [];
  const readyShare = (place: string): number => (ready.get(place)?.length ?? 0) / (left.get(place) ?? 1);
  while (ready.size > 0) {
    const place = [...ready.keys()].reduce((a, b) => ((readyShare(b) - readyShare(a) || compare(a, b)) > 0 ? b : a));
    const queue = ready.get(place) ?? [];
    while (queue.length > 0) {
      // Source order keeps a file's definitions together.
      const next = queue.reduce((best, each, index) => (each.position < at(queue, best).position ? index : best), 0);
      const step = at(queue.splice(next, 1), 0);
      addStep(batches, step, budget);
      left.set(place, (left.get(place) ?? 1) - 1);
      for (const other of step.waiting) if (--other.waitsFor === 0) append(ready, other.place, other);
    }
    ready.delete(place);
  }
  return batches;
}

function addStep(batches: PlanBatch[], { units, place, tokens }: Step, budget: number): void {
  const ids = units.map((unit) => unit.id);
  const cyclic = ids.length > 1;
  const last = batches.at(-1);
  if (last && !cyclic && !last.cyclic && last.feature === place && last.tokens + tokens <= budget) {
    last.units.push(...ids);
    last.tokens += tokens;
  } else batches.push({ units: ids, cyclic, feature: place, tokens });
}
