import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

export const fastapi: Framework = {
  name: "FastAPI",
  conventions: [
    { signatures: /=\s*(\w+\.)?(FastAPI|Starlette)\(/ },
    {
      name: "request handler",
      decorators:
        oneOf(String.raw`\w+\.(api_route|get|post|put|delete|head|options|websocket|middleware|on_event|exception_handler)
        (?!mock\.)\w*(app|router|api|bp|blueprint)\w*\.patch`),
    },
  ],
  read(file, wire) {
    const routers = wire.routers({
      framework: this.name,
      types: /^fastapi\.(.*\.)?(FastAPI|APIRouter)$/,
      joining: "concatenated",
    });
    for (const call of file.calls("FastAPI", "APIRouter")) {
      if (!call.origin.startsWith("fastapi.")) continue;
      if (call.name === "FastAPI") routers.application(call);
      else routers.router(call, { prefix: call.option("prefix") });
    }
    for (const call of file.calls("include_router", "mount")) {
      const child = call.name === "mount" ? call.arg(1, "app") : call.arg(0, "router");
      const prefix = call.name === "mount" ? call.arg(0, "path") : call.option("prefix");
      if (call.receiver && child) routers.mount(call.receiver, child, { prefix });
    }
    for (const at of [...file.annotations(...HTTP_METHODS, "api_route", "websocket"), ...file.calls("add_api_route")]) {
      const path = at.arg(0, "path");
      const handler = at.name === "add_api_route" ? at.arg(1, "endpoint") : undefined;
      const methods = HTTP_METHODS.includes(at.name) ? [at.name] : (at.option("methods")?.strings ?? ["GET"]);
      const name = at.option("name") ?? handler?.name ?? at.definition?.entry.name;
      if (at.receiver && path)
        routers.route(at.receiver, { at, methods, path, handlers: [handler ?? at.definition?.value], name });
    }
    for (const call of file.calls("url_path_for")) wire.namedRoute(call, call.arg(0, "name"));
  },
};
