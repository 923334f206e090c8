import type { Frameworks } from "../../../syntax/framework.ts";
import { NO_DIALECT as dialect } from "../../../syntax/wiring/dialect.ts";
import { qt } from "./qt.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [qt],
};
