import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [],
};
