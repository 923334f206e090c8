import { member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { handlersIn } from "./handlers.ts";

/** `GET example.org/feeds`: the method and the host may be left out. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?(.*)$/s;

/** A handler, and all that the middleware around it is given. */
const wrappedBy = (handler: Expression): Expression[] => [handler, ...handler.held.args.flatMap(wrappedBy)];

export const netHttp: Framework = {
  name: "net/http",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: /^net\/http\.ServeMux$/, joining: "trailing slash" });
    for (const call of file.calls("NewServeMux")) if (call.origin === "net/http.NewServeMux") routers.application(call);
    for (const at of file.calls("Handle", "HandleFunc")) {
      const [pattern, handler, more] = at.args;
      if (!at.receiver || !pattern || !handler || more) continue;
      const [first = "", ...rest] = pattern.template;
      const [, method, start] = typeof first === "string" ? (PATTERN.exec(first) ?? []) : [];
      const on = at.origin.startsWith("net/http.") ? undefined : at.receiver;
      // A router that is handed a subtree sees the whole path, unless the prefix is stripped.
      const [prefix, child = handler] = handler.held.origin === "net/http.StripPrefix" ? handler.held.args : [];
      const inner = at.name === "Handle" ? wire.newSlot() : undefined;
      if (inner) for (const each of wrappedBy(child)) wire.flow(each, inner);
      if (inner && on) routers.mount(on, inner, { prefix });
      routers.route(on, {
        at,
        methods: method ? [method] : [],
        path: [start ?? first, rest],
        handlers: [...handlersIn([handler]), handler.function ? undefined : member(handler.value, "ServeHTTP")],
        unlessRouter: inner,
      });
    }

    const clients = wire.clients({ framework: "net/http client", types: /^net\/http\.Client$/ });
    for (const at of file.imports(/^net\/http\b/)
      ? file.calls("Get", "Head", "Post", "PostForm", "NewRequest", "NewRequestWithContext")
      : []) {
      const isOwn = /^net\/http(\/httptest)?\.(DefaultClient\.)?\w+$/.test(at.origin);
      const args = at.args.slice(at.name.endsWith("Context") ? 1 : 0);
      const [method, url] = at.name.startsWith("New") ? args : [at.name.replace("Form", ""), args[0]];
      if (typeof url !== "object") continue;
      if (isOwn) clients.request(undefined, { at, method, url });
      else if (at.receiver && /client/i.test(at.receiver.name) && !at.name.startsWith("New"))
        clients.request(at.receiver, { at, method, url });
    }
  },
};
