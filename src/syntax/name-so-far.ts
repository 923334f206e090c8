import type { Builder } from "./builder.ts";
import type { Expr } from "./expr.ts";

/** The value of a name in a language whose locals exist only after their declaration: in `x := f(x)`, the outer one. */
export function nameSoFar(builder: Builder, name: string): Expr {
  const value = builder.name(name);
  return value.later?.() ?? value;
}
