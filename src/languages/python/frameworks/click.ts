import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const click: Framework = {
  name: "Click or Typer",
  conventions: [
    { decorators: oneOf(String.raw`\w+\.(command|group|callback|result_callback)`) },
    { imports: /^click\./, decorators: /^(command|group)$/ },
  ],
};
