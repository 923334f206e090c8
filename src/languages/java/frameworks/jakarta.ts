import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const jakarta: Framework = {
  name: "Jakarta",
  conventions: [
    {
      decorators:
        oneOf(`Entity Converter Path GET POST PUT DELETE Provider WebServlet WebFilter PostConstruct PreDestroy
        (Application|Request)Scoped`),
    },
  ],
};
