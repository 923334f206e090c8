import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";
import { lifecycleHooks } from "../../../syntax/wiring/types.ts";
import type { Text } from "../../../syntax/wiring/wire.ts";

const LIFECYCLE = /^(onModule(Init|Destroy)|onApplication(Bootstrap|Shutdown)|beforeApplicationShutdown)$/;
const VERBS = [...HTTP_METHODS, "all"].map((verb) => verb.replace(/^./, (first) => first.toUpperCase()));

const APPLICATION = { shared: "NestJS" };
/** Holds a router if the application has its versions in the path. */
const VERSIONED = { shared: "NestJS versions" };

const segmentOf = (version: Expression): Text => (version.name === "VERSION_NEUTRAL" ? "" : ["v", version]);

function readApplication(file: FileView, routers: Routers): void {
  const prefixes = file.calls("setGlobalPrefix").map((call) => call.args[0]);
  const [versioning] = file
    .calls("enableVersioning")
    .filter(({ args }) => (args[0]?.option("type")?.name ?? "URI") === "URI");
  const defaults = versioning?.args[0]?.option("defaultVersion")?.items.map(segmentOf);
  for (const prefix of versioning && prefixes.length === 0 ? [undefined] : prefixes) {
    if (versioning) routers.application(VERSIONED, { prefix });
    for (const version of defaults ?? [""])
      routers.application(APPLICATION, { prefix: version ? [prefix, "/", version] : prefix });
  }
}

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
    readApplication(file, routers);
    const versions = new Map(file.annotations("Version").map((each) => [each.definition, each.args[0]]));
    const controllers = new Map(file.annotations("Controller").map((each) => [each.definition, each.args[0]]));
    for (const at of file.annotations(...VERBS, "Sse")) {
      const { definition } = at;
      if (!controllers.has(definition?.parent) || !at.origin.startsWith("@nestjs/")) continue;
      const options = controllers.get(definition?.parent);
      const isMap = options?.held.form?.kind === "map";
      const prefixes = isMap ? options.option("path") : options;
      const version = versions.get(definition) ?? (isMap ? options.option("version") : undefined);
      const methods = at.name === "All" ? [] : [at.name === "Sse" ? "GET" : at.name];
      for (const prefix of prefixes?.items ?? [""]) {
        for (const own of at.args[0]?.items ?? [undefined]) {
          const path = own && own.string !== "/" && own.string !== "" ? [prefix, "/", own] : prefix;
          const route = { at, methods, path, handlers: [definition?.value] };
          routers.route(APPLICATION, { ...route, unlessRouter: version && VERSIONED });
          for (const each of version?.items ?? []) {
            const group = wire.newSlot();
            routers.group(group, VERSIONED, { prefix: segmentOf(each) });
            routers.route(group, route);
          }
        }
      }
    }
  },
};
