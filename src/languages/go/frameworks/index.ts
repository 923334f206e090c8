import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { chi } from "./chi.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { netHttp } from "./net-http.ts";
import { templates } from "./templates.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [chi, gin, gorilla, netHttp, templates],
};
