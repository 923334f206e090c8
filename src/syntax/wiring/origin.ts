import type { Builder } from "../builder.ts";
import type { Expr } from "../expr.ts";

const MAX_DEPTH = 16;

/** The dotted name that imports give a value, such as `express.Router`. A name that nothing binds stands for itself. */
export function originOf(value: Expr, builder: Builder, depth = 0): string {
  if (depth > MAX_DEPTH) return "";
  const of = (inner: Expr | undefined): string => (inner ? originOf(inner, builder, depth + 1) : "");
  if (value.later) return of(value.later());
  const [first] = value.operands;
  switch (value.op) {
    case "import":
    case "namespace":
      return String(value.data);
    case "member": {
      const object = of(first);
      if (value.data === "default" || (!object && first?.op !== "namespace")) return object;
      return object ? `${object}.${value.data}` : String(value.data);
    }
    case "instance":
    case "await":
      return of(first);
    case "union":
      return value.operands.map(of).find(Boolean) ?? "";
    case "name":
      for (let scope = builder.scopes[Number(first?.data)]; scope; scope = scope.parent) {
        const bound = scope.bindings.get(String(value.data));
        if (bound) return bound.map(of).find(Boolean) ?? "";
      }
      return String(value.data);
    default:
      return "";
  }
}
