// What Express, Fastify and Hono share: `router.get(path, ...handlers)` on a router that may come from anywhere.
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";
import type { Wire } from "../../../syntax/wiring/wire.ts";

export const VERBS: readonly string[] = [...HTTP_METHODS, "all"];

export const methodsOf = (verb: string): string[] => (verb === "all" ? [] : [verb]);

/** A string that may be a path. Most calls of `get` and `use` have nothing to do with routes, and are left out early. */
export function isPath(value: Expression | undefined): value is Expression {
  const [first] = value?.items[0]?.template.filter((part) => part !== "") ?? [];
  if (typeof first === "string") return /^[/*]/.test(first);
  return (
    value?.held.form?.kind === "string" ||
    (/path|route|prefix|url|^[A-Z_]+$/i.test(value?.node.text.slice(0, 80) ?? "") &&
      !value?.isCall &&
      !value?.function &&
      !/(router|routes)$/i.test(value?.name ?? ""))
  );
}

/** The handlers among some arguments: in lists too, and inside a wrapper such as `catchErrors(handler)`. */
export function handlersIn(args: Expression[]): Expression[] {
  return args
    .flatMap((arg) => arg.items)
    .flatMap((each) => {
      if (each.held.form?.kind === "map") return each.option("handler") ?? [];
      if (!each.isCall) return [each];
      return each.name === "bind"
        ? (each.receiver ?? [])
        : [...(each.callee ? [each.callee] : []), ...handlersIn(each.args)];
    });
}

/** Reads `router.get(path, ...handlers)`, which gives the router back. */
export function readVerbs(file: FileView, routers: Routers): void {
  for (const at of file.calls(...VERBS)) {
    const [paths, ...handlers] = at.args;
    if (!at.receiver || !isPath(paths) || handlers.length === 0 || handlersIn(handlers).length === 0) continue;
    for (const path of paths.items)
      routers.route(at.receiver, { at, methods: methodsOf(at.name), path, handlers: handlersIn(handlers) });
    if (at.callsAfter.length > 0 || at.node.parent?.type !== "expression_statement") routers.chain(at);
  }
}

/** A function that only hands its application on shows nothing but its parameter's name. */
export function trackApplications(file: FileView, wire: Wire): void {
  if (!/\(\s*(app|server|router|fastify)\s*[,)]/.test(file.root.source.text)) return;
  for (const arg of file.calls().flatMap((call) => call.args.slice(0, 1))) {
    if (/^(app|server|router|fastify)$/.test(arg.name) && file.variables.parameterOf(arg)) wire.tracked.add(arg);
  }
}
