import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const phpunit: Framework = {
  name: "PHPUnit",
  conventions: [
    { tests: true, files: /Test(Case)?\.php$/, names: /^(test|setUp|tearDown|provide)|(Test|Provider)$/ },
    { tests: true, decorators: oneOf("Test Before After") },
  ],
};
