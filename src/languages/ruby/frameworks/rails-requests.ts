import { instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

const HELPER = /^(\w+)_(?:path|url)$/;

/** Route helpers such as `notes_path`, and the requests of request, controller and system tests. */
export const railsRequests: Framework = {
  name: "Rails requests",
  read(file, wire) {
    // Without arguments a helper is a bare name, which only the extractor can tell from a variable.
    for (const { node, value } of /_(path|url)\b/.test(file.root.source.text) ? file.builder.references : []) {
      const name = node?.type === "identifier" && value.op === "call" ? HELPER.exec(node.text)?.[1] : undefined;
      const at = node && name ? file.of(node.role === "method" ? (node.parent ?? node) : node) : undefined;
      if (!at || (at.receiver && !/^(url_helpers|helpers|main_app|routes|Routes)$/.test(at.receiver.name))) continue;
      const around = at.callsAround[0];
      const posts = around && /^(button_to|form_with|form_tag|form_for)$/.test(around.name) ? "POST" : undefined;
      wire.namedRoute(at, name, around?.option("method")?.string ?? posts);
    }
    if (file.calls("draw").length > 0) return;
    const clients = wire.clients({ framework: this.name });
    for (const at of file.calls(...HTTP_METHODS, "visit")) {
      const [url] = at.args;
      if (at.receiver || !url || at.option("&")) continue;
      if (url.node.type !== "simple_symbol") {
        clients.request(wire.newSlot(), {
          at,
          method: at.name === "visit" ? "GET" : at.name,
          url,
          certainInTests: true,
        });
        continue;
      }
      const described = at.callsAround.findLast((each) => each.name === "describe")?.args[0];
      if (described?.name.endsWith("Controller"))
        wire.edge(at, "invokes", member(instance(described.value), url.string ?? ""));
    }
  },
};
