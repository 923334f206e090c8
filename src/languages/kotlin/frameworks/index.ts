import type { Frameworks } from "../../../syntax/framework.ts";
import { jakarta } from "../../java/frameworks/jakarta.ts";
import { junit } from "../../java/frameworks/junit.ts";
import { spring } from "../../java/frameworks/spring.ts";
import { springBeans } from "../../java/frameworks/spring-beans.ts";
import { springViews } from "../../java/frameworks/spring-views.ts";
import { springWeb } from "../../java/frameworks/spring-web.ts";
import { dialect } from "../dialect.ts";

export const frameworks: Frameworks = {
  dialect,
  frameworks: [jakarta, junit, spring, springWeb, springViews, springBeans],
};
