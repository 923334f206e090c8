import type { Store } from "../../store/store.ts";
import type { IndexedCode } from "./code.ts";
import type { Steps } from "./steps.ts";

/** A route is no node of `reach`. Its handlers are reached from the code that declares it, and from code that requests it. */
export function addRoutes(store: Store, code: IndexedCode, steps: Steps): void {
  const routes = new Map<number, { label: string; handlers: string[] }>();
  for (const { n, label, declaredIn } of store.routes.all()) {
    const handlers = store.links.from(n).flatMap(({ target }) => code.idOf(target) ?? []);
    routes.set(n, { label, handlers });
    for (const handler of handlers) steps.implied(declaredIn, handler, `routes ${label} to`);
  }
  for (const [from, numbers] of code.requests) {
    for (const { label, handlers } of numbers.flatMap((n) => routes.get(n) ?? [])) {
      for (const handler of handlers) steps.implied(from, handler, `requests ${label} of`);
    }
  }
}
