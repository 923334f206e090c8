import type { Framework } from "../../../syntax/framework.ts";
import { HTTP_METHODS } from "../../../syntax/wiring/routers.ts";

export const reqwest: Framework = {
  name: "reqwest",
  read(file, wire) {
    if (!/\breqwest\b|\.send\(\)/.test(file.root.source.text)) return;
    const clients = wire.clients({ framework: this.name, types: /\breqwest\b.*\bClient(\.new)?$/ });
    for (const at of file.calls(...HTTP_METHODS, "request")) {
      const [method, url] = at.name === "request" ? [at.args[0]?.name, at.args[1]] : [at.name, at.args[0]];
      const isPath = url?.template.some((part) => typeof part === "string" && part.includes("/"));
      // A client often comes from a builder, through a result whose type is not known.
      const certain = isPath && at.callsAfter.some(({ name }) => name === "send");
      if (/\breqwest(\.blocking)?\.get$/.test(at.origin)) clients.request(undefined, { at, method, url });
      else if (at.receiver) clients.request(at.receiver, { at, method, url, certain });
    }
  },
};
