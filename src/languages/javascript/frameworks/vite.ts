import type { Framework } from "../../../syntax/framework.ts";

export const vite: Framework = {
  name: "Vite",
  dependency: /^(vite|react-scripts|@angular\/core)$/,
  conventions: [{ files: /(^|\/)src\/(main|index)\.[jt]sx?$/ }],
};
