import type { Rules } from "../../syntax/rules.ts";
import { orCompiled } from "./compiled.ts";
import { COMMON_MEMBERS, LIBRARY } from "./library.ts";
import { resolveModule, submodule } from "./modules.ts";

export const rules: Rules = {
  family: "python",
  resolve: (specifier, from, project) => orCompiled(resolveModule(specifier, from, project), specifier, project),
  submodule: (parent, name, project) => orCompiled(submodule(parent, name, project), name, project),
  library: LIBRARY,
  operators: { call: "__call__", index: "__getitem__", iterate: "__iter__", forward: "__getattr__", read: "__get__" },
  infersParameters: true,
  namesClasses: true,
  commonMembers: COMMON_MEMBERS,
};
