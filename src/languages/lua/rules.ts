import type { Rules } from "../../syntax/rules.ts";
import { resolve } from "./modules.ts";

/** The methods of strings and files. */
const COMMON = "byte find format gmatch gsub len lower match rep reverse sub upper close flush lines read seek write";

export const rules: Rules = {
  family: "lua",
  resolve,
  infersParameters: true,
  commonMembers: new Set(COMMON.split(" ")),
  operators: { call: "__call" },
};
