// How a framework reports HTTP clients and the requests that they send.
import type { Expression } from "./expression.ts";
import { Routers } from "./routers.ts";
import type { Holder, Text, Wire } from "./wire.ts";

export interface ClientOptions {
  framework: string;
  /** The dotted names of its client types, for a client that is known only by its declared type. */
  types?: RegExp;
}

export interface RequestOptions {
  at: Expression;
  /** In any case. Without it, the method is not known. */
  method?: Text;
  url: Expression | undefined;
  /** It counts even if its client cannot be traced. */
  certain?: boolean;
  certainInTests?: boolean;
}

export class Clients {
  private readonly wire: Wire;
  private readonly framework: string;
  /** A client is traced as a router is, and its base URL is its prefix. */
  private readonly objects: Routers;

  constructor(wire: Wire, options: ClientOptions) {
    this.wire = wire;
    this.framework = options.framework;
    this.objects = new Routers(wire, options);
  }

  client(holder: Holder, base?: Text): void {
    this.objects.application(holder, { prefix: base });
  }

  /** Without `on`, the call is certain to send a request. With it, it counts once `on` is traced to a client. */
  request(on: Holder | undefined, { at, method, url, certain, certainInTests }: RequestOptions): void {
    const { wire } = this;
    if (!url) return;
    const parts = url.template.filter((part) => part !== "");
    const named = typeof parts[0] === "object" ? wire.namedRequests.get(parts[0]) : undefined;
    if (named) {
      // The name has been reported where it was looked up, which may be another function.
      const request = { ...named, ...wire.site(at), method: wire.optionalText(method) };
      if (named.from === request.from && named.method === undefined) Object.assign(named, request);
      else wire.wiring.requests.push(request);
      return;
    }
    const isForwarded = parts.some((part) => typeof part === "object" && wire.file.variables.parameterOf(part));
    if (isForwarded && at.definition) wire.forwarders.add(at.definition);
    wire.wiring.requests.push({
      on: on && this.objects.slot(on),
      framework: this.framework,
      ...wire.site(at),
      method: wire.optionalText(method),
      url: wire.text(url),
      certain: certain ? "everywhere" : certainInTests ? "in tests" : undefined,
    });
  }
}
