import type { Framework } from "../../../syntax/framework.ts";

export const rails: Framework = {
  name: "Rails",
  dependency: /^rail(s|ties)$/,
  conventions: [
    { files: /(^|\/)(config|db|app\/(controllers|helpers|mailers|jobs|channels|policies))\//, open: true },
    { files: /(^|\/)(bin|script)\/rails$/, names: /^(APP|ENGINE)_(PATH|ROOT)$/ },
  ],
};
