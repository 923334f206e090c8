import { type Expr, instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Text } from "../../../syntax/wiring/wire.ts";
import { djangoRouters } from "./django.ts";

/** What a router makes of a view set: each action with its method, and the library's bases that provide it. */
const ACTIONS: [action: string, method: string, detail: boolean, bases: string][] = [
  ["list", "GET", false, "ListModelMixin|ModelViewSet|ReadOnlyModelViewSet"],
  ["create", "POST", false, "CreateModelMixin|ModelViewSet"],
  ["retrieve", "GET", true, "RetrieveModelMixin|ModelViewSet|ReadOnlyModelViewSet"],
  ["update", "PUT", true, "UpdateModelMixin|ModelViewSet"],
  ["partial_update", "PATCH", true, "UpdateModelMixin|ModelViewSet"],
  ["destroy", "DELETE", true, "DestroyModelMixin|ModelViewSet"],
];

const lookupOf = (viewSet: Expr): Text => [
  "/(?P<",
  { value: member(viewSet, "lookup_field"), otherwise: "pk" },
  ">[^/.]+)",
];

export const djangoRest: Framework = {
  name: "Django REST Framework",
  read(file, wire) {
    const routers = djangoRouters(wire);
    const created = file
      .calls("DefaultRouter", "SimpleRouter")
      .filter((call) => call.origin.startsWith("rest_framework."));
    for (const call of created) routers.router(call);
    const typed = wire.routers({ framework: "Django", types: /\brest_framework\..*Router$/, joining: "concatenated" });
    for (const at of file.calls("register")) {
      const [prefix, viewSet] = [at.arg(0, "prefix"), at.arg(1, "viewset")];
      if (!at.receiver || prefix?.string === undefined || !viewSet?.name) continue;
      const end = at.receiver.held.option("trailing_slash")?.node.text === "False" ? "" : "/";
      const base = at.arg(2, "basename");
      const type = viewSet.value;
      for (const [action, method, detail, bases] of ACTIONS) {
        const own = member(instance(type), action);
        const requires: [Expr, RegExp?][] = [[own], [type, new RegExp(`^rest_framework\\..*\\b(${bases})$`)]];
        const name = base && [base, detail ? "-detail" : "-list"];
        const path = [prefix, detail ? lookupOf(type) : "", end];
        typed.route(at.receiver, { at, methods: [method], path, regex: true, handlers: [[own, type]], requires, name });
      }
      typed.mount(at.receiver, wire.slotOfValue(type), { prefix, regex: true, name: base && [base, "-"] });
    }
    const viewSets = new Set<Expr>();
    for (const at of file.annotations("action")) {
      const method = at.definition;
      const type = method?.parent?.value;
      if (!method || !type || !at.origin.startsWith("rest_framework.")) continue;
      // Its routes exist only where the view set is registered.
      if (!viewSets.has(type)) routers.detached(wire.slotOfValue(type));
      viewSets.add(type);
      const lookup = at.option("detail")?.node.text === "True" ? lookupOf(type) : "";
      routers.route(wire.slotOfValue(type), {
        at,
        methods: at.arg(0, "methods")?.strings ?? ["GET"],
        path: [lookup, "/", at.option("url_path") ?? method.entry.name, "/"],
        regex: true,
        handlers: [method.value],
        name: at.option("url_name") ?? method.entry.name.replaceAll("_", "-"),
      });
    }
  },
};
