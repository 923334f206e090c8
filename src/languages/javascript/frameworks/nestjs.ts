import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";
import { lifecycleHooks } from "../../../syntax/wiring/types.ts";

const LIFECYCLE = /^(onModule(Init|Destroy)|onApplication(Bootstrap|Shutdown)|beforeApplicationShutdown)$/;
const VERBS = [...HTTP_METHODS, "all"].map((verb) => verb.replace(/^./, (first) => first.toUpperCase()));

export const nestjs: Framework = {
  name: "NestJS",
  dependency: /^@nestjs\//,
  conventions: [
    { decorators: oneOf("Get Post Put Patch Delete All Query Mutation Cron OnEvent (Message|Event)Pattern") },
    { files: /(^|\/)src\/main\.ts$/ },
  ],
  read(file, wire) {
    if (!file.imports(/^@nestjs\//)) return;
    lifecycleHooks(wire, LIFECYCLE);
    const routers = wire.routers({ framework: this.name });
    const application = { shared: this.name };
    for (const call of file.calls("setGlobalPrefix")) routers.application(application, { prefix: call.args[0] });
    const controllers = new Map(file.annotations("Controller").map((each) => [each.definition, each.args[0]]));
    for (const at of file.annotations(...VERBS, "Sse")) {
      const { definition } = at;
      if (!controllers.has(definition?.parent) || !at.origin.startsWith("@nestjs/")) continue;
      const options = controllers.get(definition?.parent);
      const prefixes = options?.held.form?.kind === "map" ? options.option("path") : options;
      const methods = at.name === "All" ? [] : [at.name === "Sse" ? "GET" : at.name];
      for (const prefix of prefixes?.items ?? [""]) {
        for (const own of at.args[0]?.items ?? [undefined]) {
          const path = own && own.string !== "/" && own.string !== "" ? [prefix, "/", own] : prefix;
          routers.route(application, { at, methods, path, handlers: [definition?.value] });
        }
      }
    }
  },
};
