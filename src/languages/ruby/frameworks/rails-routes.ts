import { type Expr, instance, member, namespace } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { camelize, plural, singular } from "../../../syntax/inflect.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";

/** What the blocks around a line of `routes.rb` add to it. */
interface Scope {
  path: string;
  module: string;
  /** The start of route names, with its `_`. */
  name: string;
  controller?: string;
  /** Inside `resources`, and inside its `member` or `collection`. */
  resource?: Resource;
  on?: string;
  shallow?: boolean;
  /** What shallow routes keep: the namespaces, without the resources. */
  outer: { path: string; name: string };
}

type Place = { path: string; name: string };
type Resource = Record<"collection" | "member" | "new", Place>;

const ACTIONS: [action: string, method: string, on: keyof Resource, suffix?: string][] = [
  ["index", "GET", "collection"],
  ["create", "POST", "collection"],
  ["new", "GET", "new"],
  ["edit", "GET", "member", "edit"],
  ["show", "GET", "member"],
  ["update", "PATCH", "member"],
  ["update", "PUT", "member"],
  ["destroy", "DELETE", "member"],
];
const ROOT: Scope = { path: "", module: "", name: "", outer: { path: "", name: "" } };
const MAX_NESTING = 16;

const text = (call: Expression, key: string): string | undefined => call.option(key)?.string;
const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("/");

/** `/top(/:length)` is both `/top` and `/top/:length`. A format is no part of a route's path. */
function variantsOf(path: string): string[] {
  const plain = path.replace(/\(\.:format\)/g, "");
  const optional = /\(([^()]*)\)/.exec(plain);
  if (!optional || plain.split("(").length > 6) return [plain];
  const replaced = (by = ""): string[] =>
    variantsOf(plain.slice(0, optional.index) + by + plain.slice(optional.index + optional[0].length));
  return [...new Set([...replaced(), ...replaced(optional[1])])];
}

export const railsRoutes: Framework = {
  name: "Rails",
  read(file, wire) {
    const table = new RouteTable(wire.routers({ framework: this.name, joining: "no trailing slash" }));
    for (const draw of file.calls("draw", "append", "prepend")) {
      if (draw.receiver?.name === "routes") table.readBlock(draw, ROOT, 0);
    }
  },
};

class RouteTable {
  private readonly routers: Routers;
  private readonly concerns = new Map<string | undefined, Expression>();

  constructor(routers: Routers) {
    this.routers = routers;
  }

  /** Reads the calls in a call's block, whatever conditions stand around them. */
  readBlock(call: Expression | undefined, scope: Scope, depth: number): void {
    const block = call?.option("&");
    if (!block || depth > MAX_NESTING) return;
    for (const stack = block.node.children.toReversed(); stack.length > 0; ) {
      const node = stack.pop();
      if (node?.type === "call") this.read(block.file.of(node), scope, depth + 1);
      else stack.push(...(node?.children.toReversed() ?? []));
    }
  }

  private read(call: Expression, scope: Scope, depth: number): void {
    const first = call.args[0]?.string;
    const verb = call.receiver ? "" : call.name;
    if (HTTP_METHODS.includes(verb) || verb === "match" || verb === "root") this.readRoute(call, scope);
    else if (verb === "resources" || verb === "resource") {
      for (const name of call.args.flatMap((arg) => arg.string ?? [])) this.readResource(call, name, scope, depth);
    } else if (verb === "concern") this.concerns.set(first, call);
    else if (verb === "concerns") this.readConcerns(call.args, scope, depth);
    else if (verb === "namespace" || verb === "scope") {
      const own = verb === "namespace" ? first : undefined;
      const [path, name] = [text(call, "path") ?? first, text(call, "as") ?? own];
      const extend = (place: Place): Place => ({
        path: joined(place.path, path),
        name: name ? `${place.name}${name}_` : place.name,
      });
      const module = joined(scope.module, text(call, "module") ?? own);
      const controller = text(call, "controller") ?? scope.controller;
      this.readBlock(call, { ...scope, ...extend(scope), outer: extend(scope.outer), module, controller }, depth);
    } else if (verb === "controller") this.readBlock(call, { ...scope, controller: first }, depth);
    else if (verb === "shallow") this.readBlock(call, { ...scope, shallow: true }, depth);
    else this.readBlock(call, /^(member|collection|new)$/.test(verb) ? { ...scope, on: verb } : scope, depth);
  }

  private readConcerns(names: Expression[], scope: Scope, depth: number): void {
    for (const name of names.flatMap((each) => each.strings)) this.readBlock(this.concerns.get(name), scope, depth);
  }

  private readResource(call: Expression, written: string, scope: Scope, depth: number): void {
    const isOne = call.name === "resource";
    const many = text(call, "as") ?? written;
    const one = isOne ? many : singular(many);
    const own = text(call, "path") ?? written;
    const param = text(call, "param") ?? "id";
    const shallow = !isOne && (scope.shallow || call.option("shallow")?.node.text === "true");
    const above = shallow ? scope.outer : scope;
    const collection = {
      path: joined(scope.path, own),
      name: scope.name + (many === one && !isOne ? `${many}_index` : many),
    };
    const resource: Resource = {
      collection,
      member: isOne ? collection : { path: joined(above.path, own, `:${param}`), name: above.name + one },
      new: { path: joined(collection.path, "new"), name: `new_${scope.name}${one}` },
    };
    const inner: Scope = {
      ...scope,
      path: isOne ? collection.path : joined(above.path, own, `:${one}_${param}`),
      name: `${above.name}${one}_`,
      module: joined(scope.module, text(call, "module")),
      controller: text(call, "controller") ?? (isOne ? plural(written) : written),
      resource,
      on: undefined,
      shallow: shallow || scope.shallow,
    };
    this.readBlock(call, inner, depth);
    this.readConcerns(call.option("concerns")?.items ?? [], inner, depth);
    const [only, except] = [call.option("only")?.strings, call.option("except")?.strings];
    for (const [action, method, on, suffix] of ACTIONS) {
      if (only?.includes(action) === false || except?.includes(action) || (isOne && action === "index")) continue;
      const { path, name } = resource[on];
      this.add(
        call,
        [method],
        joined(path, suffix),
        actionOf(inner, inner.controller, action),
        suffix ? `${suffix}_${name}` : name,
      );
    }
  }

  private readRoute(call: Expression, scope: Scope): void {
    const isRoot = call.name === "root";
    // `get "/login" => "sessions#new"`
    const pair =
      call.args.length === 0
        ? call.entries.find(([, value]) => value.node.parent?.field("key")?.type === "string")
        : undefined;
    const written = isRoot ? "" : (pair?.[0] ?? call.args[0]?.string);
    if (written === undefined || written.includes("#{")) return;
    const to = pair?.[1] ?? call.option("to") ?? (isRoot ? call.args[0] : undefined);
    const words = written.replace(/\(.*/, "").split("/").filter(Boolean);
    const [named, namedAction] = to?.string?.includes("#") ? to.string.split("#") : [undefined, to?.string];
    const controller = named || text(call, "controller") || scope.controller || words.slice(0, -1).join("/");
    const action = namedAction ?? text(call, "action") ?? words.at(-1)?.replaceAll("-", "_") ?? "";
    const on = (text(call, "on") ?? scope.on) as keyof Resource | undefined;
    const place = on && scope.resource?.[on];
    const word =
      text(call, "as") ?? (isRoot ? "root" : /[:*]/.test(written) ? undefined : words.join("_").replace(/\W/g, "_"));
    const name = word && (place ? `${word}_${place.name}` : scope.name + word);
    const via =
      call.option("via")?.strings.filter((method) => method !== "all") ?? (call.name === "match" ? [] : undefined);
    const path = joined((place ?? scope).path, text(call, "path") ?? written);
    this.add(
      call,
      via ?? [isRoot ? "GET" : call.name],
      path,
      to && !to.string ? undefined : actionOf(scope, controller, action),
      name,
    );
  }

  private add(
    at: Expression,
    methods: string[],
    paths: string,
    handler: Expr | undefined,
    name: string | undefined,
  ): void {
    for (const path of variantsOf(paths))
      this.routers.route(undefined, { at, methods, path, handlers: [handler], name });
  }
}

function actionOf(scope: Scope, controller = "", action: string): Expr {
  const names = (controller.startsWith("/") ? controller : joined(scope.module, controller))
    .split("/")
    .filter(Boolean)
    .map(camelize);
  return member(instance(member(namespace(names.slice(0, -1).join(".")), `${names.at(-1)}Controller`)), action);
}
