import type { Framework } from "../../../syntax/framework.ts";

export const alembic: Framework = {
  name: "Alembic",
  conventions: [{ files: /(^|\/)(versions\/[^/]+|env)\.py$/, imports: /^alembic\b/, open: true }],
};
