import { classOf, library } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { giveResult, typeArgument } from "../../../syntax/wiring/types.ts";

const LOOKUPS = ["GetService", "GetRequiredService", "GetKeyedService", "GetRequiredKeyedService", "GetServices"];

export const serviceProvider: Framework = {
  name: ".NET services",
  types(file) {
    for (const call of file.calls(...LOOKUPS)) {
      const service = typeArgument(call);
      if (service) giveResult(call, call.name === "GetServices" ? library("IEnumerable", [service]) : service);
    }
  },
  read(file, wire) {
    for (const call of file.calls(...LOOKUPS)) {
      const service = typeArgument(call);
      if (service) wire.edge(call, "invokes", classOf(service));
    }
  },
};
