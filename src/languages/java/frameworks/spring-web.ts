import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

const MAPPINGS = ["GetMapping", "PostMapping", "PutMapping", "PatchMapping", "DeleteMapping", "RequestMapping"];
const TEMPLATE_CALL = /^(get|post|patch|head)For(Object|Entity|Location|Headers)$/;
/** What builds a request in MockMvc, REST Assured and `RequestEntity`. */
const BUILDER = /^(MockMvcRequestBuilders|RequestEntity|mockMvc|mvc|given|when|then|\w*[rR]est\w*|\w*[tT]emplate)$/;

function pathsOf(mapping: Expression | undefined): (Expression | undefined)[] {
  const given = mapping?.option("value") ?? mapping?.option("path");
  const paths = given?.items ?? mapping?.args.flatMap((arg) => arg.items) ?? [];
  return paths.length > 0 ? paths : [undefined];
}

function methodsOf(mapping: Expression): string[] {
  const listed = mapping.option("method")?.items.map((method) => method.name) ?? [];
  return mapping.name === "RequestMapping" ? listed : [mapping.name.replace("Mapping", "")];
}

/** Spring MVC and WebFlux controllers, and the clients that call them. */
export const springWeb: Framework = {
  name: "Spring",
  read(file, wire) {
    if (!file.imports(/^(org\.springframework|io\.restassured)\b/)) return;
    const routers = wire.routers({ framework: this.name, joining: "trailing slash" });
    const clients = wire.clients({ framework: this.name });
    const mappings = file.annotations(...MAPPINGS);
    const ofType = new Map(
      mappings.filter((each) => each.definition?.entry.kind === "class").map((each) => [each.definition, each]),
    );
    const remote = new Map(file.annotations("FeignClient").map((each) => [each.definition, each]));
    const handlers = new Set(mappings.map(({ definition }) => definition));
    // On a handler or one of its parameters, the annotation only names a value of the model.
    const hooks = file
      .annotations("ModelAttribute", "InitBinder")
      .flatMap(({ definition }) =>
        definition?.entry.kind === "method" && !handlers.has(definition) ? definition : [],
      );
    for (const at of mappings) {
      const { definition } = at;
      if (!definition?.parent || definition.entry.kind === "class") continue;
      for (const hook of hooks) if (hook.parent === definition.parent) wire.edge(at, "invokes", hook.value);
      const feign = remote.get(definition.parent);
      for (const prefix of pathsOf(ofType.get(definition.parent))) {
        for (const own of pathsOf(at)) {
          const path = own && own.string !== "" ? [prefix, "/", own] : prefix;
          if (!feign) routers.route(undefined, { at, methods: methodsOf(at), path, handlers: [definition.value] });
          else if (!feign.option("url"))
            clients.request(undefined, { at, method: methodsOf(at)[0] ?? "GET", url: own });
        }
      }
    }
    for (const at of file.calls()) {
      const { name, receiver } = at;
      const [url, second] = at.args;
      const verb = TEMPLATE_CALL.exec(name)?.[1];
      if (verb) clients.request(undefined, { at, method: verb, url });
      else if (name === "exchange" && second) clients.request(undefined, { at, method: second.name, url });
      else if (name === "uri" && receiver?.isCall && HTTP_METHODS.includes(receiver.name)) {
        clients.request(undefined, { at, method: receiver.name, url });
      } else if (
        (HTTP_METHODS.includes(name) || name === "multipart") &&
        url?.template.some((part) => typeof part === "string" && part.startsWith("/"))
      ) {
        const sends = !receiver || [receiver, ...at.callsBefore].some((each) => BUILDER.test(each.name));
        if (sends) clients.request(undefined, { at, method: name === "multipart" ? "POST" : name, url });
      }
    }
  },
};
