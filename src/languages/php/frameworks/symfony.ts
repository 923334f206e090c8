import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const symfony: Framework = {
  name: "Symfony",
  conventions: [{ decorators: oneOf("Route As[A-Z]\\w+ Entity") }],
};
