import { instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS, type Routers } from "../../../syntax/wiring/routers.ts";

const ORIGIN = /^(flask|quart)\./;

export const flask: Framework = {
  name: "Flask",
  conventions: [
    { signatures: /=\s*(\w+\.)?(Flask|Quart|Sanic)\(/ },
    { imports: /^flask\b/, names: /^(create|make)_app$/ },
    {
      decorators: oneOf(String.raw`\w+\.(route|(app_)?errorhandler)
        \w+\.((before|after|teardown)_\w*(request|appcontext)|\w*context_processor|(app_)?template_(filter|global|test))`),
    },
  ],
  read(file, wire) {
    const routers = wire.routers({
      framework: this.name,
      types: /\b(flask|quart)\.(.*\.)?(Flask|Quart|Blueprint)$/,
      joining: "trailing slash",
    });
    for (const call of file.calls("Flask", "Quart", "Blueprint")) {
      if (!ORIGIN.test(call.origin)) continue;
      if (call.name !== "Blueprint") routers.application(call);
      else routers.router(call, { prefix: call.option("url_prefix"), name: [call.arg(0, "name"), "."] });
    }
    for (const call of file.calls("register_blueprint")) {
      const [child, prefix] = [call.arg(0, "blueprint"), call.option("url_prefix")];
      if (call.receiver && child) routers.mount(call.receiver, child, { prefix, replaces: prefix && "prefix" });
    }
    for (const at of file.annotations("route", ...HTTP_METHODS)) {
      const path = at.arg(0, "rule");
      const methods = at.name === "route" ? (at.option("methods")?.strings ?? ["GET"]) : [at.name];
      const name = at.option("endpoint") ?? at.definition?.entry.name;
      if (at.receiver && path)
        routers.route(at.receiver, { at, methods, path, handlers: [at.definition?.value], name });
    }
    for (const call of file.calls("add_url_rule")) addRule(routers, call);
    for (const call of file.calls("url_for")) wire.namedRoute(call, call.arg(0, "endpoint"));
  },
};

function addRule(routers: Routers, at: Expression): void {
  const [path, view] = [at.arg(0, "rule"), at.arg(2, "view_func")?.held];
  if (!at.receiver || !path) return;
  const listed = at.option("methods")?.strings;
  const type = view?.name === "as_view" ? view.receiver : undefined;
  const name = at.arg(1, "endpoint") ?? (type ? view?.arg(0, "name") : view?.name);
  if (!type) routers.route(at.receiver, { at, methods: listed ?? ["GET"], path, handlers: [view], name });
  for (const method of type ? (listed ?? HTTP_METHODS) : []) {
    const on = instance(type?.value ?? at.value);
    const own = member(on, method.toLowerCase());
    const choices = listed || method === "get" ? [own, member(on, "dispatch_request")] : [own];
    const requires = listed ? undefined : choices.map((choice): [typeof own] => [choice]);
    routers.route(at.receiver, { at, methods: [method], path, handlers: [choices], name, requires });
  }
}
