// The route table: each declared route under each prefix that its router is served at.
import { cloneOf } from "../../graph/clones.ts";
import { compare } from "../../graph/collections.ts";
import { routeId } from "../../graph/ids.ts";
import { isComputed, literalOf, type Objects, type Prefix } from "./objects.ts";
import { joinPaths, patternOf, plainPath } from "./paths.ts";
import type { LinkedRoute, Route, RoutingFile } from "./types.ts";

/** Where routes share an ID, those of the product come before those of tests, and then by file and line. */
export function routeTable(files: RoutingFile[], objects: Objects): Route[] {
  const counts = new Map<string, number>();
  const ordered = files.toSorted((a, b) => Number(a.isTest) - Number(b.isTest) || compare(a.path, b.path));
  return ordered.flatMap((file) =>
    file.routes
      .toSorted((a, b) => (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0))
      .flatMap((declared) => served(file, declared, objects))
      .map((route) => {
        const count = (counts.get(route.label) ?? 0) + 1;
        counts.set(route.label, count);
        return { ...route, id: routeId(route.label, count) };
      }),
  );
}

function served({ path, isTest }: RoutingFile, declared: LinkedRoute, objects: Objects): Omit<Route, "id">[] {
  const { on, framework, from, lines, handlers, joining, name } = declared;
  if (objects.in(declared.unlessRouter ?? [], path).length > 0) return [];
  const whole: Prefix = { parts: [], name: "", application: cloneOf(objects.clones, path) + framework, partial: false };
  const routers = on ? objects.in(on, path, framework) : [];
  const isUnset = routers.length === 0 && (on?.every((key) => key.startsWith("@")) ?? true);
  const all = isUnset ? [whole] : routers.flatMap((router) => objects.prefixesOf(router));
  const own = patternOf(declared.path, declared.regex);
  const routes = all.flatMap((prefix) => {
    const pattern = joinPaths([...prefix.parts, own], joining);
    return declared.methods.map((method) => ({
      method,
      pattern,
      label: `${method} ${plainPath(pattern)}`,
      framework,
      path,
      from,
      lines,
      isTest,
      application: prefix.application,
      name: name && prefix.name + literalOf(name),
      partial: prefix.partial || isComputed(declared.path),
      inline: declared.inline ?? false,
      handlers,
    }));
  });
  return routes.filter((route, i) => routes.findIndex((other) => other.label === route.label) === i);
}
