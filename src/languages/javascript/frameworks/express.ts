import type { Framework } from "../../../syntax/framework.ts";
import { handlersIn, isPath, methodsOf, readVerbs, trackApplications, VERBS } from "./routing.ts";

export const express: Framework = {
  name: "Express",
  read(file, wire) {
    const routers = wire.routers({
      framework: this.name,
      types: /^express(-serve-static-core)?\.(default\.)?(Express|Application|I?Router)$/,
    });
    for (const call of file.imports(/^express(-promise-router)?\b/) ? file.calls() : []) {
      const { origin } = call;
      if (origin === "express" && call.name !== "require") routers.application(call);
      else if (origin === "express.Router" || (origin === "express-promise-router" && call.name !== "require"))
        routers.router(call);
    }
    readVerbs(file, routers);
    trackApplications(file, wire);
    for (const call of file.calls("use")) {
      const [first, ...rest] = call.args;
      if (!call.receiver || !first) continue;
      const prefixes = rest.length > 0 && isPath(first) ? first.items : [undefined];
      const children = (prefixes[0] ? rest : call.args).flatMap((arg) => arg.items).filter((arg) => !arg.function);
      for (const child of children) for (const prefix of prefixes) routers.mount(call.receiver, child, { prefix });
      routers.chain(call);
    }
    for (const call of file.calls("route")) {
      const [path] = call.args;
      if (!call.receiver || !isPath(path) || call.args.length > 1) continue;
      for (const at of call.callsAfter.filter((each) => VERBS.includes(each.name))) {
        routers.route(call.receiver, { at, methods: methodsOf(at.name), path, handlers: handlersIn(at.args) });
      }
    }
  },
};
