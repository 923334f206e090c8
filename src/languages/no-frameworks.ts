import type { Frameworks } from "../syntax/framework.ts";
import { NO_DIALECT } from "../syntax/wiring/dialect.ts";

/** For a language that has no `frameworks` folder. */
export const NO_FRAMEWORKS: Frameworks = { dialect: NO_DIALECT, frameworks: [] };
