// How a framework reports its routers and routes. None counts until it is traced to a router of that framework.
import type { Expr } from "../expr.ts";
import { finishReferences } from "../finish.ts";
import { Expression } from "./expression.ts";
import type { Joining, MountFact, Slot } from "./facts.ts";
import { type Round, roundsAt } from "./loops.ts";
import type { Holder, Text, Wire } from "./wire.ts";

export interface RouterOptions {
  framework: string;
  /** The dotted names of its router types, for a router that is known only by its declared type. */
  types?: RegExp;
  joining?: Joining;
}

export interface Prefix {
  prefix?: Text;
  /** Goes before the names of the routes, with its separator. */
  name?: Text;
}

export interface RouteOptions {
  /** Where it is declared. */
  at: Expression;
  /** In any case. By default, any method. */
  methods?: string[];
  path: Text;
  /** Functions that are named or written in place, or values. Of a list, the first that names something counts. */
  handlers: (Expression | Expr | Expr[] | undefined)[];
  /** The route exists only if one of these holds: the value names a definition, or has a type that matches. */
  requires?: [of: Expr, matches?: RegExp][];
  name?: Text;
  regex?: boolean;
  /** The route does not exist if this holds a router, whose own routes answer instead. */
  unlessRouter?: Holder;
  /** Texts in the path, and what takes the place of each. */
  tokens?: Record<string, string>;
}

export const HTTP_METHODS: readonly string[] = ["get", "post", "put", "patch", "delete", "head", "options"];

export class Routers {
  private readonly wire: Wire;
  private readonly options: RouterOptions;
  private readonly typed = new Set<Expression>();

  constructor(wire: Wire, options: RouterOptions) {
    this.wire = wire;
    this.options = options;
  }

  /** A new application, which is served as it is. */
  application(holder: Holder, prefix: Prefix = {}): void {
    this.create(holder, "application", prefix);
  }

  /** A new router, which expects to be mounted. */
  router(holder: Holder, prefix: Prefix = {}): void {
    this.create(holder, "router", prefix);
  }

  /** A new router under another, as `parent.group("/v1")` gives. */
  group(holder: Holder, parent: Holder, prefix: Prefix = {}): void {
    this.detached(holder);
    this.mount(parent, holder, prefix);
  }

  /** A new router whose routes exist only where it is mounted. */
  detached(holder: Holder): void {
    this.create(holder, "group", {});
  }

  /** A group that a callback receives as its first parameter. */
  groupFor(callback: Expression, parent: Holder, prefix: Prefix = {}): void {
    const group = this.wire.newSlot();
    this.group(group, parent, prefix);
    this.wire.flow(group, this.wire.parameterSlot(callback, 0));
    const [received] = callback.held.parameters;
    if (received) this.wire.tracked.add(received);
  }

  /** Says that a call gives back the router that it is called on. */
  chain(call: Expression): void {
    if (call.receiver) this.wire.flow(this.slot(call.receiver), call);
  }

  mount(
    parent: Holder,
    child: Holder,
    options: Prefix & Pick<MountFact<Slot, never>, "replaces" | "regex"> = {},
  ): void {
    const { wire } = this;
    for (const round of child instanceof Expression ? roundsAt(child) : [undefined]) {
      wire.wiring.mounts.push({
        ...options,
        parent: this.slot(parent),
        child: wire.slot(valueIn(round, child)),
        framework: this.options.framework,
        prefix: wire.optionalText(textIn(round, options.prefix)),
        name: wire.optionalText(options.name),
      });
    }
  }

  /** Without `on`, the route is certain and its path is whole. */
  route(on: Holder | undefined, options: RouteOptions): void {
    for (const round of roundsAt(options.at)) {
      const handlers = options.handlers.map((handler) => valueIn(round, handler));
      this.addRoute(on, { ...options, path: textIn(round, options.path), handlers });
    }
  }

  private addRoute(on: Holder | undefined, options: RouteOptions): void {
    const { at, methods, path, handlers, requires, name, regex, unlessRouter, tokens } = options;
    const { wire } = this;
    const { terms, file } = wire;
    const isInline = (each: unknown): each is Expression =>
      each instanceof Expression && each.held.function !== undefined && !wire.definedBy(each.held);
    const values = (handler: Expression | Expr | Expr[]): Expr[] =>
      handler instanceof Expression ? [wire.definedBy(handler.held)?.value ?? handler.value] : [handler].flat();
    const inline = handlers.filter(isInline).flatMap(({ held }) => file.referencesIn(held.node));
    const { from, line } = wire.site(at);
    wire.wiring.routes.push({
      on: on && this.slot(on),
      framework: this.options.framework,
      from,
      methods: methods?.length ? methods.map((method) => method.toUpperCase()) : ["ANY"],
      path: wire.text(path),
      lines: [line, inline.length > 0 ? at.node.source.lineAt(at.node.end - 1) : line],
      handlers: handlers.flatMap((each) => (each && !isInline(each) ? [values(each).map(terms.add)] : [])),
      inline: inline.length > 0 ? finishReferences(inline, terms) : undefined,
      requires: requires?.map(([of, matches]) => ({ of: terms.add(of), matches: matches?.source })),
      name: wire.optionalText(name),
      joining: this.options.joining,
      unlessRouter: unlessRouter && wire.slot(unlessRouter),
      tokens,
      regex: regex || undefined,
    });
  }

  /** The slot of a holder, which counts as a router if it has one of the types. */
  slot(holder: Holder): Slot {
    const { wire, options } = this;
    const slot = wire.slot(holder);
    if (holder instanceof Expression && options.types && !this.typed.has(holder.held)) {
      this.typed.add(holder.held);
      const type = { of: wire.terms.add(holder.value), matches: options.types.source };
      wire.wiring.objects.push({ slot, framework: options.framework, from: -1, kind: "typed", type });
    }
    return slot;
  }

  private create(holder: Holder, kind: "application" | "router" | "group", { prefix, name }: Prefix): void {
    const { wire } = this;
    wire.wiring.objects.push({
      slot: wire.slot(holder),
      framework: this.options.framework,
      from: holder instanceof Expression ? wire.site(holder).from : -1,
      kind,
      prefix: wire.optionalText(prefix),
      name: wire.optionalText(name),
    });
  }
}

function valueIn<T>(round: Round | undefined, value: T): T | Expression {
  const found = value instanceof Expression ? round?.(value) : undefined;
  return found instanceof Expression ? found : value;
}

function textIn(round: Round | undefined, text: Text): Text {
  if (text instanceof Expression) return round?.(text) ?? text;
  return Array.isArray(text) ? text.map((piece) => textIn(round, piece)) : text;
}
