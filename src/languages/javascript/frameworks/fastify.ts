import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { handlersIn, readVerbs } from "./routing.ts";

/** `fp(plugin)` is the plugin. */
const unwrapped = (plugin: Expression): Expression =>
  (plugin.held.origin === "fastify-plugin" && plugin.held.args[0]) || plugin;

export const fastify: Framework = {
  name: "Fastify",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: /^fastify\.(default\.)?FastifyInstance$/ });
    for (const call of file.imports(/^fastify\b/) ? file.calls() : []) {
      if (/^fastify(\.fastify)?$/.test(call.origin) && call.name !== "require") routers.application(call);
    }
    for (const call of file.calls("withTypeProvider")) routers.chain(call);
    readVerbs(file, routers);
    for (const call of file.calls("register")) {
      const [plugin, options] = call.args;
      if (!call.receiver || !plugin || plugin.held.form?.kind === "string") continue;
      routers.groupFor(unwrapped(plugin), call.receiver, { prefix: options?.option("prefix") });
      routers.chain(call);
    }
    for (const at of file.calls("route")) {
      const [options] = at.args;
      const path = options?.option("url") ?? options?.option("path");
      const methods = options?.option("method")?.strings;
      if (at.receiver && path) routers.route(at.receiver, { at, methods, path, handlers: handlersIn(at.args) });
    }
  },
};
