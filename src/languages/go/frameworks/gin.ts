import type { Framework } from "../../../syntax/framework.ts";
import { handlersIn, mayBePath, methodName } from "./handlers.ts";

const VERBS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

export const gin: Framework = {
  name: "Gin",
  read(file, wire) {
    const routers = wire.routers({
      framework: this.name,
      types: /\/gin-gonic\/gin\.(Engine|RouterGroup|IRouter|IRoutes)$/,
      joining: "trailing slash",
    });
    for (const call of file.calls("Default", "New"))
      if (call.origin.includes("/gin-gonic/gin.")) routers.application(call);
    for (const call of file.calls("Group")) {
      const [prefix] = call.args;
      if (call.receiver && prefix && !prefix.function) routers.group(call, call.receiver, { prefix });
    }
    for (const call of file.calls("Use")) if (call.node.parent?.type !== "expression_statement") routers.chain(call);
    for (const at of file.calls(...VERBS, "Any", "Handle", "Match")) {
      const [method, path, ...handlers] =
        at.name === "Handle" || at.name === "Match" ? at.args : [undefined, ...at.args];
      const methods = method?.items.map(methodName) ?? (at.name === "Any" ? [] : [at.name]);
      const isRoute = VERBS.includes(at.name) ? path : handlers.length > 0 && mayBePath(path);
      if (at.receiver && isRoute)
        routers.route(at.receiver, {
          at,
          methods,
          path,
          handlers: handlersIn(handlers.filter((each) => each !== undefined)),
        });
    }
    for (const at of file.calls("Static", "StaticFS", "StaticFile", "StaticFileFS")) {
      const [own] = at.args;
      const path = at.name.startsWith("StaticFile") ? own : [own, "/*filepath"];
      if (at.receiver && own) routers.route(at.receiver, { at, methods: ["GET", "HEAD"], path, handlers: [] });
    }
  },
};
