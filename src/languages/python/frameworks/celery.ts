import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const celery: Framework = {
  name: "Celery",
  conventions: [{ signatures: /=\s*(\w+\.)?Celery\(/ }, { decorators: oneOf(String.raw`shared_task \w+\.task`) }],
};
