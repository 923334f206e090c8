import type { Framework } from "../../../syntax/framework.ts";
import { lifecycleHooks } from "../../../syntax/wiring/types.ts";

export const angular: Framework = {
  name: "Angular",
  read(file, wire) {
    if (file.imports(/^@angular\//)) lifecycleHooks(wire, /^ng(On|After|Do)[A-Z]\w+$/);
  },
};
