// What Laravel makes or runs for code that names only a class: services from the container, facades, and queued jobs.
import { call, type Expr, instance, member, namespace } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { argumentValue, giveResult } from "../../../syntax/wiring/types.ts";

const DISPATCHES = "dispatch dispatchSync dispatchNow dispatchIf dispatchUnless dispatchAfterResponse".split(" ");

const isStatic = (at: Expression): boolean => at.node.type === "scoped_call_expression";

/** `app(Rates::class)`, `resolve(...)`, or `make(...)` on the container. */
function looksUp(at: Expression): boolean {
  if (!at.args[0]?.node.parent?.text.endsWith("::class")) return false;
  return at.receiver ? /^\$?(app|container)$/i.test(at.receiver.name) : /^(app|resolve)$/.test(at.name);
}

/** The object that a static call on a facade goes to. */
function behindFacade(at: Expression): Expr | undefined {
  const origin = (isStatic(at) && at.receiver?.origin) || "";
  if (!at.receiver || !origin.includes("Facade") || origin.startsWith("Illuminate.")) return undefined;
  const [first, ...parts] = origin.split(".");
  // A real-time facade is the class's own name with a prefix.
  if (first === "Facades") return instance(member(namespace(parts.slice(0, -1).join(".")), parts.at(-1) ?? ""));
  return instance(call(member(at.receiver.value, "getFacadeAccessor")));
}

export const laravelServices: Framework = {
  name: "Laravel services",
  types(file) {
    for (const at of file.calls()) {
      const service = behindFacade(at);
      if (service) giveResult(at, call(member(service, at.name)));
    }
    for (const at of file.calls("app", "resolve", "make", "makeWith").filter(looksUp)) {
      giveResult(at, instance(argumentValue(at, 0)));
    }
  },
  read(file, wire) {
    for (const at of file.calls("app", "resolve", "make", "makeWith").filter(looksUp)) {
      wire.edge(at, "invokes", argumentValue(at, 0));
    }
    for (const at of file.calls()) {
      const service = behindFacade(at);
      if (service) wire.edge(at, "invokes", member(service, at.name));
    }
    for (const at of file.calls(...DISPATCHES, "dispatch_sync", "push")) {
      const isBus = !at.receiver || /^(Bus|Queue|\$this)$/.test(at.receiver.name);
      if (isBus && at.args[0]) wire.edge(at, "invokes", member(argumentValue(at, 0), "handle"));
      else if (isStatic(at) && at.receiver && at.name !== "push") {
        wire.edge(at, "invokes", member(instance(at.receiver.value), "handle"));
      }
    }
  },
};
