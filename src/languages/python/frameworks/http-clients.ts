import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

const LIBRARY = /^(requests|httpx|aiohttp|(fastapi|starlette)\.testclient|(django|rest_framework)\.test)\./;
const TYPES = /^(requests|httpx|aiohttp|fastapi|starlette|flask|django|rest_framework)\.(.*\.)?(\w*Client|\w*Session)$/;

/** Test clients come from fixtures and base classes that no type shows. A path that a route takes is the evidence. */
const isTestClient = ({ name }: Expression): boolean => /client$/i.test(name);

/** requests, httpx and aiohttp, and the test clients of the web frameworks, which are all called alike. */
export const httpClients: Framework = {
  name: "Python HTTP clients",
  read(file, wire) {
    const clients = wire.clients({ framework: this.name, types: TYPES });
    for (const call of file.calls("Client", "AsyncClient", "Session", "ClientSession", "TestClient", "APIClient")) {
      if (LIBRARY.test(call.origin)) clients.client(call, call.option("base_url"));
    }
    for (const call of file.calls("test_client")) clients.client(call);
    for (const at of file.calls(...HTTP_METHODS, "request")) {
      const { receiver } = at;
      const [method, url] =
        at.name === "request" ? [at.arg(0, "method"), at.arg(1, "url")] : [at.name, at.arg(0, "url", "path")];
      if (!url || at.node.parent?.type === "decorator") continue;
      const isPath = url.template.some((part) =>
        typeof part === "string" ? part.includes("/") : wire.namedRequests.has(part),
      );
      if (LIBRARY.test(at.origin)) clients.request(undefined, { at, method, url });
      else if (receiver && (isPath || /client|session/i.test(receiver.name))) {
        clients.request(receiver, { at, method, url, certainInTests: isPath && isTestClient(receiver) });
      }
    }
  },
};
