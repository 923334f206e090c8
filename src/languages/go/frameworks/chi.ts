import type { Framework } from "../../../syntax/framework.ts";
import { handlersIn, mayBePath, methodName } from "./handlers.ts";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options"];

export const chi: Framework = {
  name: "chi",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: /\/go-chi\/chi(\/v\d+)?\.(Router|Mux)$/ });
    for (const call of file.calls("NewRouter", "NewMux"))
      if (call.origin.includes("/go-chi/chi")) routers.application(call);
    for (const call of file.calls("With")) if (call.receiver && file.imports(/\/go-chi\//)) routers.chain(call);
    for (const call of file.calls("Route", "Group", "Mount")) {
      const [prefix, inner] = call.name === "Group" ? [undefined, call.args[0]] : call.args;
      if (!call.receiver || !inner || inner.held.form?.kind === "string") continue;
      if (call.name === "Mount") routers.mount(call.receiver, inner, { prefix });
      else routers.groupFor(inner, call.receiver, { prefix });
    }
    for (const at of file.calls(...VERBS, "Handle", "HandleFunc", "Method", "MethodFunc")) {
      const [method, path, handler] = at.name.startsWith("Method") ? at.args : [undefined, ...at.args];
      const methods = method ? [methodName(method)] : VERBS.includes(at.name) ? [at.name] : [];
      if (at.receiver && mayBePath(path) && handler)
        routers.route(at.receiver, { at, methods, path, handlers: handlersIn([handler]) });
    }
  },
};
