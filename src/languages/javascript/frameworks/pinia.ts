import { call, lambda } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { argumentValue, giveResult } from "../../../syntax/wiring/types.ts";

export const pinia: Framework = {
  name: "Pinia",
  types(file) {
    for (const at of file.calls("defineStore")) {
      // Nuxt imports it automatically.
      if (!/^(pinia\.)?defineStore$/.test(at.origin)) continue;
      const position = at.args[0]?.held.form?.kind === "map" ? 0 : 1;
      const given = argumentValue(at, position);
      // A store has the actions and getters of its options, or what its setup function returns.
      giveResult(at, lambda(at.args[position]?.held.function ? call(given) : given));
    }
  },
};
