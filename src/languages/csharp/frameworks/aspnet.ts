import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const aspnet: Framework = {
  name: "ASP.NET",
  conventions: [
    {
      signatures: /\bclass (Startup\b|\w+.*:\s*(\w*Controller(Base)?|PageModel|Hub|Migration|ModelSnapshot)\b)/,
      open: true,
    },
    { decorators: oneOf("ApiController Route Http(Get|Post|Put|Patch|Delete) Function(Name)?") },
  ],
};
