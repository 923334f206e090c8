import type { Framework } from "../../../syntax/framework.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

const VERBS = [...HTTP_METHODS, "any"];
/** The methods that give the router back. */
const BUILDERS = [
  "route",
  "nest",
  "merge",
  "layer",
  "route_layer",
  "with_state",
  "fallback",
  "fallback_service",
  "nest_service",
  "route_service",
];

export const axum: Framework = {
  name: "Axum",
  read(file, wire) {
    if (!/\bRouter\b|\baxum\b/.test(file.root.source.text)) return;
    const routers = wire.routers({ framework: this.name, types: /\baxum\b.*\bRouter$/ });
    for (const call of file.calls("new")) if (/\baxum\b.*\bRouter\.new$/.test(call.origin)) routers.application(call);
    for (const at of file.calls(...BUILDERS)) {
      const { receiver, name } = at;
      const [first, second] = at.args;
      if (!receiver || !first) continue;
      routers.chain(at);
      if (name === "merge") routers.mount(receiver, first);
      else if (name === "nest" && second) routers.mount(receiver, second, { prefix: first });
      for (const call of name === "route" && second ? [...second.held.callsBefore.reverse(), second.held] : []) {
        const methods = call.name === "any" ? [] : [call.name];
        const [handler] = call.args;
        const handlers = [handler?.callsBefore.at(-1)?.receiver ?? (handler?.isCall ? handler.receiver : handler)];
        if (VERBS.includes(call.name)) routers.route(receiver, { at, methods, path: first, handlers });
      }
    }
    const clients = wire.clients({ framework: this.name });
    for (const at of file.calls("uri", ...HTTP_METHODS)) {
      const chain = [...at.callsBefore, ...at.callsAfter];
      const method = chain.find((each) => each.name === "method")?.args[0];
      const isRequest = [at, ...at.callsBefore].some((each) => each.receiver?.name === "Request");
      const verb = at.name === "uri" ? (method?.string ?? method?.name ?? "GET") : at.name;
      if (isRequest) clients.request(undefined, { at, method: verb, url: at.args[0] });
    }
  },
};
