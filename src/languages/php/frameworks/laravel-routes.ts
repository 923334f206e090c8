import { type Expr, instance, member, namespace } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { singular } from "../../../syntax/inflect.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";
import type { Text } from "../../../syntax/wiring/wire.ts";

const ACTIONS: [action: string, method: string, member: boolean, suffix?: string][] = [
  ["index", "GET", false],
  ["create", "GET", false, "/create"],
  ["store", "POST", false],
  ["show", "GET", true],
  ["edit", "GET", true, "/edit"],
  ["update", "PUT", true],
  ["update", "PATCH", true],
  ["destroy", "DELETE", true],
];

const isRouteCall = (call: Expression): boolean =>
  /^(\\?(\w+\\)*Route|\$router)$/.test((call.callsBefore.at(-1) ?? call).receiver?.node.text ?? "");

/** What a route's own chain and the groups around it say under one name, outermost first. */
function inherited(call: Expression, ...names: string[]): Expression[] {
  const groups = call.callsAround.filter((each) => each.name === "group" && !each.callsBefore.includes(call));
  return [...groups.reverse(), call].flatMap((each) => [
    ...each.callsBefore.reverse().flatMap((link) => (names.includes(link.name) ? link.args.slice(0, 1) : [])),
    ...(each.name === "group" ? names.flatMap((name) => each.args[0]?.option(name) ?? []) : []),
  ]);
}

const prefixOf = (call: Expression): Text => inherited(call, "prefix").map((prefix) => [prefix, "/"]);

export const laravelRoutes: Framework = {
  name: "Laravel",
  filePrefix: (path) => (/(^|\/)routes\/api\.php$/.test(path) ? "/api/" : undefined),
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, joining: "no trailing slash" });
    for (const at of file.calls(...HTTP_METHODS, "any", "match", "view", "redirect", "inertia").filter(isRouteCall)) {
      const [listed, path, action] = at.name === "match" ? at.args : [undefined, ...at.args];
      const isPage = at.name === "view" || at.name === "inertia";
      const methods = listed?.strings ?? (HTTP_METHODS.includes(at.name) ? [at.name] : isPage ? ["GET"] : []);
      const own = at.callsAfter.find((each) => each.name === "name")?.args[0] ?? action?.option("as");
      if (!path || (!action && !isPage)) continue;
      routers.route(undefined, {
        at,
        methods,
        path: [prefixOf(at), path],
        handlers: action && !isPage && at.name !== "redirect" ? [handlerOf(at, action.option("uses") ?? action)] : [],
        name: own && [inherited(at, "name", "as"), own],
      });
    }
    for (const at of file.calls("resource", "apiResource", "resources", "apiResources").filter(isRouteCall)) {
      const [first, second] = at.args;
      const listed = at.name.endsWith("s") ? (first?.entries ?? []) : [[first?.string, second] as const];
      for (const [name, controller] of listed) if (name && controller) readResource(routers, at, name, controller);
    }

    for (const at of file.calls("route", "to_route", "signedRoute")) {
      if (!at.receiver || /^(redirect|Redirect|URL|url)$/.test(at.receiver.name)) wire.namedRoute(at, at.args[0]);
    }
    const clients = wire.clients({ framework: this.name });
    for (const at of file.calls(...HTTP_METHODS, ...HTTP_METHODS.map((method) => `${method}Json`), "json", "call")) {
      const subject = (at.callsBefore.at(-1) ?? at).receiver;
      const [method, url] =
        at.name === "json" || at.name === "call" ? at.args : [at.name.replace("Json", ""), at.args[0]];
      const isUrl = typeof url === "object" && (url.held.form?.kind === "string" || wire.namedRequests.has(url.held));
      if (isUrl && (!subject || /^\$(this|client)$/.test(subject.name)))
        clients.request(wire.newSlot(), { at, method, url, certainInTests: true });
    }
  },
};

/** A class, or the name of one below the controllers' namespace. */
function controllerOf(at: Expression, written: Expression, name: string | undefined = written.string): Expr {
  if (name === undefined) return instance(written.value);
  const spaces = inherited(at, "namespace").map((each) => each.string ?? "");
  const given = [...spaces, name].join("\\").split("\\").filter(Boolean);
  const parts = name.startsWith("\\") || given[0] === "App" ? given : ["App", "Http", "Controllers", ...given];
  return instance(member(namespace(parts.slice(0, -1).join(".")), parts.at(-1) ?? ""));
}

/** `[Notes::class, "show"]`, `"Notes@show"`, an invokable class, a method of the group's controller, or a closure. */
function handlerOf(at: Expression, action: Expression): Expression | Expr {
  const [first = action, second] = action.items;
  const [type, method] = action.string?.split("@") ?? [];
  const shared = inherited(at, "controller").at(-1);
  if (action.function) return action;
  if (second) return member(controllerOf(at, first), second.string ?? "");
  if (type && method) return member(controllerOf(at, action, type), method);
  return type && shared ? member(controllerOf(at, shared), type) : member(controllerOf(at, first), "__invoke");
}

function readResource(routers: Routers, at: Expression, name: string, controller: Expression): void {
  const option = (key: string): string[] | undefined =>
    at.callsAfter.find((each) => each.name === key)?.args.flatMap((arg) => arg.strings) ??
    at.args[2]?.option(key)?.strings;
  const [only, except] = [option("only"), option("except")];
  const parameter = (word: string): string => `/{${singular(word.replace(/^.*\//, "")).replaceAll("-", "_")}}`;
  // `photos.comments` lies under each photo.
  const words = name.split(".");
  const last = words.pop() ?? "";
  const collection = [...words.map((word) => word + parameter(word)), last].join("/");
  for (const [action, method, isMember, suffix] of ACTIONS) {
    if (only?.includes(action) === false || except?.includes(action) || (suffix && at.name.startsWith("api"))) continue;
    routers.route(undefined, {
      at,
      methods: [method],
      path: [prefixOf(at), collection, isMember ? parameter(last) : "", suffix],
      handlers: [member(controllerOf(at, controller), action)],
      name: [inherited(at, "name", "as"), `${name.replace(/^.*\//, "")}.${action}`],
    });
  }
}
