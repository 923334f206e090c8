import type { Rules } from "../../syntax/rules.ts";
import { COMMON_MEMBERS, LIBRARY } from "./library.ts";
import { resolveModule, submodule } from "./modules.ts";

export const rules: Rules = {
  family: "python",
  resolve: resolveModule,
  submodule,
  library: LIBRARY,
  operators: { call: "__call__", index: "__getitem__", iterate: "__iter__", forward: "__getattr__", read: "__get__" },
  infersParameters: true,
  namesClasses: true,
  commonMembers: COMMON_MEMBERS,
};
