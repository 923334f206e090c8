import type { Frameworks } from "../../../syntax/framework.ts";
import { dialect } from "../dialect.ts";
import { jakarta } from "./jakarta.ts";
import { junit } from "./junit.ts";
import { lombok } from "./lombok.ts";
import { spring } from "./spring.ts";
import { springBeans } from "./spring-beans.ts";
import { springViews } from "./spring-views.ts";
import { springWeb } from "./spring-web.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [jakarta, junit, lombok, spring, springWeb, springViews, springBeans],
};
