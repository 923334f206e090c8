import type { Framework } from "../../../syntax/framework.ts";

export const nuxt: Framework = {
  name: "Nuxt",
  dependency: /^nuxt$/,
  conventions: [
    {
      files: /(^|\/)((pages|layouts|components|composables|middleware|plugins|server|utils)\/|(app|error)\.vue$)/,
      open: true,
    },
  ],
};
