import { groupBy } from "../../../graph/collections.ts";
import type { Draft } from "../../../syntax/builder.ts";
import { member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";
import type { Routers } from "../../../syntax/wiring/routers.ts";
import type { Text, Wire } from "../../../syntax/wiring/wire.ts";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options"];
const ROUTER_TYPES = /(^|\.)(WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)$/;
/** The member under which a controller offers its `[Route]` to the classes that extend it. */
const ROUTE = "<route>";
/** Holds a router if the application maps `{controller}/{action}`. */
const CONVENTIONAL = { shared: "ASP.NET conventional routes" };
const CLIENT_CALL = /^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson)?Async$/;

/** Controllers and minimal APIs, and `HttpClient`. */
export const aspnetRoutes: Framework = {
  name: "ASP.NET",
  read(file, wire) {
    const routers = wire.routers({ framework: this.name, types: ROUTER_TYPES });
    readControllers(file, wire, routers);
    readMinimalApis(file, wire, routers);
    const clients = wire.clients({ framework: this.name, types: /(^|\.)HttpClient$/ });
    for (const at of file.calls()) {
      const [first, second] = at.args;
      const method = CLIENT_CALL.exec(at.name)?.[1];
      const isPath = first?.template.some((part) => typeof part === "string" && part.includes("/"));
      if (method && at.receiver) clients.request(at.receiver, { at, method, url: first, certainInTests: isPath });
      else if (at.name === "HttpRequestMessage") clients.request(undefined, { at, method: first?.name, url: second });
    }
  },
};

function readControllers(file: FileView, wire: Wire, routers: Routers): void {
  const marks = groupBy(
    file.annotations("Route", "Area", "NonAction", "ActionName", ...VERBS.map((verb) => `Http${verb}`)),
    (each) => each.definition,
  );
  const marked = (draft: Draft, name: string): Expression[] =>
    marks.get(draft)?.filter((each) => each.name === name) ?? [];
  for (const draft of marks.keys()) {
    const [route] = draft?.entry.kind === "class" ? marked(draft, "Route") : [];
    if (!draft || !route) continue;
    draft.traits.texts = { "": wire.textExpr(route.args[0]) };
    file.builder.addMember(draft, ROUTE, draft.value);
  }
  for (const action of file.builder.drafts) {
    const { parent: type, entry } = action;
    if (!type || entry.kind !== "method" || !/\bpublic\b/.test(entry.signature) || marked(action, "NonAction")[0])
      continue;
    const verbs = marks.get(action)?.filter((each) => each.name.startsWith("Http")) ?? [];
    const own = marked(action, "Route");
    const isMvc =
      /:\s*Controller\b/.test(type.entry.signature) &&
      !/\b(static|override)\b/.test(entry.signature) &&
      entry.name !== type.entry.name &&
      !action.traits.property;
    if (verbs.length + own.length === 0 && !isMvc) continue;
    const tokens = {
      "[controller]": type.entry.name.replace(/Controller$/, ""),
      "[action]": marked(action, "ActionName")[0]?.args[0]?.string ?? entry.name.replace(/Async$/, ""),
      "[area]": marked(type, "Area")[0]?.args[0]?.string ?? "",
    };
    const listed = marked(type, "Route").map((each): Text => each.args[0]);
    const prefixes = listed.length > 0 ? listed : [{ value: member(type.value, ROUTE), otherwise: "" }];
    for (const verb of verbs.length > 0 ? verbs : [undefined]) {
      const methods = verb ? [verb.name.slice("Http".length)] : [];
      const at = verb ?? own[0] ?? file.nameOf(action);
      const templates = verb?.args[0] ? [verb.args[0]] : own.map((each) => each.args[0]);
      const route = { at, methods, handlers: [action.value], tokens, name: at.option("Name") };
      if (isMvc && listed.length + templates.length === 0) {
        const group = wire.newSlot();
        routers.group(group, CONVENTIONAL);
        const id = action.traits.parameters?.some((each) => each.name === "id") ? "/{id?}" : "";
        routers.route(group, { ...route, path: `/[area]/[controller]/[action]${id}` });
        continue;
      }
      for (const template of templates.length > 0 ? templates : [undefined]) {
        const whole = /^~?\//.test(template?.string ?? "") ? template?.string?.replace("~", "") : undefined;
        const paths = whole
          ? [whole]
          : prefixes.map((prefix) => (template && template.string !== "" ? [prefix, "/", template] : prefix));
        for (const path of paths) routers.route(undefined, { ...route, path });
      }
    }
  }
}

/** Projects add overloads such as `MapPut(Update, "{id}")`, so that the path can be left out. */
function isHandlerFirst({ name, args: [first, second] }: Expression): boolean {
  const isText = (each: Expression | undefined): boolean => each?.held.form?.kind === "string";
  return VERBS.some((verb) => name === `Map${verb}`) && !isText(first) && (!second || isText(second));
}

function readMinimalApis(file: FileView, wire: Wire, routers: Routers): void {
  if (!/\.Map[A-Z]/.test(file.root.source.text)) return;
  for (const at of file.calls()) {
    const { name, receiver } = at;
    const [path, second, third] = isHandlerFirst(at) ? [at.args[1], at.args[0]] : at.args;
    if (!receiver) continue;
    const verb = VERBS.find((each) => name === `Map${each}`);
    if (name === "Build" && /WebApplication\.Create/.test(receiver.held.node.text)) routers.application(at);
    else if (/^Map(Default)?ControllerRoute$/.test(name)) routers.application(CONVENTIONAL);
    else if (name === "MapGroup") routers.group(at, receiver, { prefix: path });
    else if (verb || name === "MapMethods") {
      // A wrapper that is handed both declares no route of its own.
      if ([path, second].every((each) => each && file.variables.parameterOf(each.held))) continue;
      const named = at.callsAfter.find((each) => each.name === "WithName")?.args[0];
      routers.route(receiver, {
        at,
        methods: verb ? [verb] : second?.strings,
        path,
        handlers: [verb ? second : third],
        name: named,
      });
    } else if (/^(Map|With|Require|Allow|Has|Disable|Produces|AddEndpointFilter|NewVersionedApi)/.test(name)) {
      routers.chain(at);
      // An extension method takes its receiver as its first parameter.
      const [, extension] = name.startsWith("Map") ? file.values.calleeOf(at).operands : [];
      if (extension) wire.flow(receiver, { parameterOf: wire.terms.add(extension), position: 0 });
    }
  }
}
