import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

/** The methods that give back the application, scope or resource. */
const BUILDERS = [
  "service",
  "route",
  "to",
  "configure",
  "wrap",
  "wrap_fn",
  "app_data",
  "guard",
  "default_service",
  "name",
];

/** `web::get().to(handler)` */
function targetOf(route: Expression | undefined): { methods: string[]; handlers: Expression[] } {
  const methods = route?.callsBefore.map((call) => call.name).filter((name) => HTTP_METHODS.includes(name)) ?? [];
  return { methods, handlers: route?.args ?? [] };
}

export const actix: Framework = {
  name: "Actix",
  read(file, wire) {
    if (!/\bactix_web\b/.test(file.root.source.text)) return;
    const routers = wire.routers({
      framework: this.name,
      types: /\bactix_web\b.*\b(ServiceConfig|Scope|App)$/,
      joining: "trailing slash",
    });
    for (const at of file.annotations(...HTTP_METHODS, "route")) {
      const handler = at.definition?.value;
      const methods =
        at.name === "route"
          ? at.entries.flatMap(([key, value]) => (key === "method" && value.string) || [])
          : [at.name];
      if (!handler || !at.args[0]) continue;
      routers.router(wire.slotOfValue(handler));
      routers.route(wire.slotOfValue(handler), { at, methods, path: at.args[0], handlers: [handler] });
    }
    for (const call of file.calls("new", "scope", "resource")) {
      if (/\bactix_web\b.*\bApp\.new$/.test(call.origin)) routers.application(call);
      else if (call.name !== "new" && /\bactix_web\b/.test(call.origin)) routers.router(call, { prefix: call.args[0] });
    }
    for (const at of file.calls(...BUILDERS)) {
      const { receiver, name } = at;
      const [first, second] = at.args;
      if (!receiver || !first) continue;
      routers.chain(at);
      if (name === "service") for (const child of first.items) routers.mount(receiver, child);
      else if (name === "configure") routers.groupFor(first, receiver);
      else if (name === "route") routers.route(receiver, { at, path: second && first, ...targetOf(second ?? first) });
      else if (name === "to") routers.route(receiver, { at, path: "", handlers: [first] });
    }
    const clients = wire.clients({ framework: this.name });
    for (const at of file.calls("uri")) {
      const start = at.callsBefore.at(-1);
      if (start?.receiver?.name === "TestRequest")
        clients.request(undefined, { at, method: start.name === "default" ? "GET" : start.name, url: at.args[0] });
    }
  },
};
