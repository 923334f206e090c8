import { member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { argumentValue, giveResult } from "../../../syntax/wiring/types.ts";

export const reduxToolkit: Framework = {
  name: "Redux Toolkit",
  types(file) {
    for (const at of file.calls("createSlice")) {
      if (!at.origin.startsWith("@reduxjs/toolkit")) continue;
      const slice = file.builder.inside(at.definition, () => file.builder.newScope());
      // To dispatch a slice's action is to run the reducer of its name.
      slice.bind("actions", member(argumentValue(at, 0), "reducers"));
      slice.bind("selectors", member(argumentValue(at, 0), "selectors"));
      giveResult(at, slice.value);
    }
  },
};
