import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

const LIBRARY =
  /^(axios|ky|got|ofetch|superagent|supertest|redaxios|node-fetch|cross-fetch|undici\.fetch|openapi-fetch|\$fetch|useFetch)(\.|$)/;
const TYPES =
  /^(axios\.(default\.)?AxiosInstance|ky\.KyInstance|@angular\/common\/http\.HttpClient|@playwright\/test\.APIRequestContext)$/;
const VERBS = [...HTTP_METHODS, ...HTTP_METHODS.map((method) => method.toUpperCase())];

const hasSlash = (url: Expression | undefined): url is Expression =>
  url?.template.some((part) => typeof part === "string" && part.includes("/")) ?? false;

/** Without options it is GET. Options that are not all written out may name any method. */
function methodIn(options: Expression | undefined): Expression | string | undefined {
  const isWhole = !options || (options.held.form?.kind === "map" && !options.held.node.child("spread_element"));
  return options?.option("method") ?? options?.option("type") ?? (isWhole ? "GET" : undefined);
}

/** `fetch`, axios and its kin, generated OpenAPI clients, and the test clients of the web frameworks. */
export const httpClients: Framework = {
  name: "JavaScript HTTP clients",
  read(file, wire) {
    const clients = wire.clients({ framework: this.name, types: TYPES });
    const hasLibrary = file.imports(LIBRARY);
    for (const at of file.calls()) {
      const { name, receiver } = at;
      const [first, second] = at.args;
      if (!first || name === "require") continue;
      const isVerb = VERBS.includes(name);
      const isLibrary = (hasLibrary || /fetch$/i.test(name)) && LIBRARY.test(at.origin);
      const isMap = (each: Expression): boolean => each.held.form?.kind === "map";
      // Generated clients describe a request as an object, which they hand to a function of their own.
      const described = at.args
        .slice(0, 2)
        .find(
          (each) =>
            isMap(each) && (isVerb || isLibrary || each.option("method") || /^(ajax|inject|request)$/.test(name)),
        );
      const url =
        described?.option("url") ??
        (described?.option("method") && /request|fetch/i.test(name) ? described.option("path") : undefined);
      if (isLibrary && (/^(create|extend|agent|createClient)$/.test(name) || at.origin === "supertest")) {
        const base = ["baseURL", "baseUrl", "prefixUrl"].map((key) => first.option(key)).find(Boolean);
        clients.client(at, base);
      } else if (hasSlash(url) && !described?.option("handler") && name !== "route") {
        clients.request(receiver, { at, method: isVerb ? name : methodIn(described), url, certain: true });
      } else if (isVerb && isLibrary) clients.request(undefined, { at, method: name, url: first });
      else if (
        isVerb &&
        receiver &&
        (hasSlash(first) || /api|http|client|axios/i.test(receiver.name)) &&
        !second?.function
      ) {
        clients.request(receiver, {
          at,
          method: name,
          url: first,
          certainInTests: /^(request|agent|client)$/i.test(receiver.name),
        });
      } else if (
        isLibrary ||
        (name === "fetch" && /^((window|globalThis|self|event)\.)?fetch$/.test(at.callee?.node.text ?? ""))
      ) {
        clients.request(undefined, { at, method: methodIn(second), url: first });
      } else if (receiver && /^(request|inject)$/.test(name) && hasSlash(first)) {
        clients.request(receiver, { at, method: methodIn(second), url: first, certainInTests: true });
      }
    }
  },
};
