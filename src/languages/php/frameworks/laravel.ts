import type { Framework } from "../../../syntax/framework.ts";

export const laravel: Framework = {
  name: "Laravel",
  dependency: /^laravel\/framework$/,
  conventions: [
    {
      files: /(^|\/)(database|app\/(Console|Http\/(Controllers|Middleware)|Providers|Policies|Listeners|Jobs))\//,
      open: true,
    },
  ],
};
