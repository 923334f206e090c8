import { call, type Expr, library } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { argumentValue, giveResult } from "../../../syntax/wiring/types.ts";

/** The state that a store's initializer gives, inside any middleware such as `persist(...)`. */
function stateOf(at: Expression): Expr | undefined {
  const [first] = at.args;
  if (first?.isCall && first.origin.startsWith("zustand")) return stateOf(first);
  return first && call(argumentValue(at, 0));
}

export const zustand: Framework = {
  name: "Zustand",
  library: {
    // The hook gives what its selector picks, or without one the whole state.
    ZustandStore: { call: "(0) result|0", methods: { getState: "0", setState: "(0)", subscribe: "(0)" } },
  },
  types(file) {
    if (!file.imports(/^zustand\b/)) return;
    for (const at of file.calls()) {
      // With types it is called twice: `create<State>()(...)`.
      const maker = at.callee?.isCall ? at.callee.callee : at.callee;
      const state = maker?.name.startsWith("create") && maker.origin.startsWith("zustand") && stateOf(at);
      if (state) giveResult(at, library("ZustandStore", [state]));
    }
  },
};
