import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { handlersIn, methodName } from "./handlers.ts";

const MATCHERS =
  /^(Path|PathPrefix|Methods|Name|Host|Schemes|Headers|Queries|MatcherFunc|NewRoute|Handle|HandleFunc|Handler|HandlerFunc)$/;

/** The calls of one route, from the first: `r.Methods("GET").Path("/a").HandlerFunc(h)`. */
function chainOf(call: Expression): Expression[] {
  const before = call.callsBefore;
  const end = before.findIndex((each) => !MATCHERS.test(each.name));
  return [
    ...(end < 0 ? before : before.slice(0, end)).reverse(),
    call,
    ...(call.name === "Subrouter" ? [] : call.callsAfter),
  ];
}

export const gorilla: Framework = {
  name: "gorilla/mux",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: /\/gorilla\/mux\.Router$/, joining: "trailing slash" });
    for (const call of file.calls("NewRouter")) if (call.origin.includes("/gorilla/mux.")) routers.application(call);
    for (const call of file.calls("StrictSlash", "SkipClean", "UseEncodedPath")) routers.chain(call);
    for (const at of file.calls("Subrouter", "Handle", "HandleFunc", "Handler", "HandlerFunc")) {
      const chain = chainOf(at);
      const router = chain[0]?.receiver;
      const named = (pattern: RegExp): Expression[] => chain.filter((each) => pattern.test(each.name));
      const path = named(/^(Path|PathPrefix|Handle|HandleFunc)$/).map((each) => each.args[0]);
      if (!router || at.origin.startsWith("net/http.")) continue;
      if (at.name === "Subrouter") routers.group(at, router, { prefix: path });
      else if (path.length > 0 && at.args.length > 0) {
        const methods = named(/^Methods$/).flatMap((each) => each.args.map(methodName));
        routers.route(router, {
          at,
          methods,
          path,
          handlers: handlersIn(at.args.slice(-1)),
          name: named(/^Name$/)[0]?.args[0],
        });
      }
    }
  },
};
