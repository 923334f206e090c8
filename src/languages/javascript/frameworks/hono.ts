import type { Framework } from "../../../syntax/framework.ts";
import { handlersIn, isPath, readVerbs } from "./routing.ts";

export const hono: Framework = {
  name: "Hono",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: /^(hono|@hono\/zod-openapi)\b.*Hono$/ });
    for (const call of file.calls("Hono", "OpenAPIHono")) if (/^@?hono\b/.test(call.origin)) routers.application(call);
    readVerbs(file, routers);
    for (const call of file.imports(/^@?hono\b/) ? file.calls("use", "onError", "notFound") : []) routers.chain(call);
    for (const at of file.calls("route", "basePath", "on", "openapi")) {
      const { receiver, name } = at;
      const [first, second, ...rest] = at.args;
      if (!receiver || !first) continue;
      const declared = name === "openapi" ? first.held.args[0] : undefined;
      if (name === "basePath") routers.group(at, receiver, { prefix: first });
      else if (name === "route" && second && isPath(first)) routers.mount(receiver, second, { prefix: first });
      else if (name === "on" && isPath(second) && rest.length > 0) {
        for (const path of second.items)
          routers.route(receiver, { at, methods: first.strings, path, handlers: handlersIn(rest) });
      } else if (declared && second) {
        const [methods, path] = [declared.option("method")?.strings, declared.option("path")];
        routers.route(receiver, { at, methods, path, handlers: handlersIn([second]) });
      } else continue;
      if (name !== "basePath") routers.chain(at);
    }
  },
};
