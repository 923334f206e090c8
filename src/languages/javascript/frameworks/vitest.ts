import type { Framework } from "../../../syntax/framework.ts";

export const vitest: Framework = {
  name: "Vitest or Jest",
  conventions: [{ tests: true, files: /(^|\/)((jest|vitest)[.-]setup|setupTests)\.\w+$/, open: true }],
};
