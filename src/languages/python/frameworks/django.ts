import { type Expr, imported, instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";
import type { Holder, Wire } from "../../../syntax/wiring/wire.ts";

/** A list of URL patterns is a router, and so is the module that has them as `urlpatterns`. */
export const djangoRouters = (wire: Wire): Routers => wire.routers({ framework: "Django", joining: "concatenated" });

const DJANGO = /^(django|rest_framework)\b/;

export const django: Framework = {
  name: "Django",
  conventions: [
    { files: /(^|\/)(\w*settings\w*(\/\w+)?)\.py$/, defines: /^(INSTALLED_APPS|DATABASES|DEBUG)$/, open: true },
    { names: /^(urlpatterns|app_name|handler[45]\d\d|default_app_config)$/ },
    { files: /(^|\/)(admin|apps|models|signals)(\/\w+)?\.py$/, imports: DJANGO },
    { imports: DJANGO, signatures: /^class \w+\(.*\b(AppConfig|Model|Migration|Abstract(Base)?User)\b/ },
    { files: /(^|\/)management\/commands\/\w+\.py$/, names: /^Command$/, open: true },
    { files: /(^|\/)(migrations|templatetags|management(\/commands)?)\/__init__\.py$/ },
    { files: /(^|\/)templatetags\/\w+\.py$/, names: /^register$/ },
    { decorators: oneOf(String.raw`receiver admin\.register register\.(filter|tag|simple_tag|inclusion_tag)`) },
  ],
  read(file, wire) {
    for (const call of file.calls("reverse", "reverse_lazy", "redirect", "resolve_url")) {
      const name = call.arg(0, "viewname", "to")?.string;
      if (name && !name.includes("/") && call.origin.startsWith("django.")) wire.namedRoute(call, name);
    }
    const routers = djangoRouters(wire);
    const lists = new Set<Expression>();
    for (const call of file.calls("path", "re_path", "url")) {
      if (!call.origin.startsWith("django.")) continue;
      const around = file.at(call.node.parent);
      const list = around?.form?.kind === "list" ? around : call;
      lists.add(list);
      readPattern(wire, routers, call, list);
    }
    for (const list of lists) {
      routers.router(list);
      for (const splat of list.node.childrenOf("list_splat"))
        include(wire, routers, list, file.of(splat.parts[0] ?? splat), {});
    }
    const assigned = file.assignedTo("urlpatterns");
    const appended = assigned.length > 0 ? file.calls("append", "extend", "insert") : [];
    const added = appended.flatMap((call) => (call.receiver?.name === "urlpatterns" ? call.args.slice(-1) : []));
    if (assigned.length === 0) return;
    // Which module is the root is a setting, so every module that nothing includes is taken for one.
    const module = wire.slotOfValue(file.builder.file.value);
    const [namespace] = file.assignedTo("app_name");
    routers.application(module, { name: namespace && [namespace, ":"] });
    for (const each of [...assigned, ...added]) include(wire, routers, module, each, {});
  },
};

function readPattern(wire: Wire, routers: Routers, at: Expression, list: Holder): void {
  const [path, view] = [at.arg(0, "route", "regex"), at.arg(1, "view")];
  if (!path || !view) return;
  const regex = at.name === "path" ? undefined : true;
  const included = view.held.name === "include" ? view.held.arg(0, "arg") : view.name === "urls" ? view : undefined;
  if (!included) {
    routers.route(list, { at, path, regex, handlers: handlersOf(view), name: at.arg(3, "name") });
    return;
  }
  // `include((patterns, "app"), namespace="instance")`
  const [patterns = included, app] = included.held.node.type === "tuple" ? included.items : [included];
  const namespace = view.held.arg(1, "namespace") ?? app;
  include(wire, routers, list, patterns, {
    prefix: path,
    regex,
    name: namespace && [namespace, ":"],
    replaces: namespace && "name",
  });
}

/** Mounts patterns however they are written: a module's name, a list, a sum of lists, a router's `urls`, or a wrapper. */
function include(
  wire: Wire,
  routers: Routers,
  parent: Holder,
  patterns: Expression,
  how: Parameters<Routers["mount"]>[2],
): void {
  const { held } = patterns;
  const again = (inner: Expression): void => include(wire, routers, parent, inner, how);
  const module = held.form?.kind === "string" ? held.string : undefined;
  if (module) routers.mount(parent, wire.slotOfValue(imported(module)), how);
  else if (held.form?.kind === "string") {
    for (const part of held.form.parts) if (typeof part !== "string") again(wire.file.of(part));
  } else if (/^(i18n_patterns|format_suffix_patterns|list)$/.test(held.name)) held.args.forEach(again);
  else if (held.receiver && /^(urls|get_urls)$/.test(held.name)) {
    routers.mount(parent, held.receiver, how);
    // An object's own patterns, as those of the admin site, come from a method.
    routers.mount(parent, wire.slotOfValue(member(held.receiver.value, "get_urls")), how);
  } else routers.mount(parent, held.receiver && held.name === "urlpatterns" ? held.receiver : held, how);
}

/** A function, a class with the methods that answer requests, or either inside decorators that are called. */
function handlersOf(view: Expression): Expr[] {
  const { held } = view;
  if (!held.isCall) return [view.value];
  if (held.name !== "as_view" || !held.receiver) return held.args.slice(0, 1).flatMap(handlersOf);
  const type = held.receiver.value;
  const actions = held.args[0]?.entries.flatMap(([, action]) => action.string ?? []) ?? [...HTTP_METHODS, "dispatch"];
  return [type, ...actions.map((action) => member(instance(type), action))];
}
