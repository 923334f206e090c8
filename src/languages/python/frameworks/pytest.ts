import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const pytest: Framework = {
  name: "pytest",
  conventions: [
    { tests: true, files: /(^|\/)conftest\.py$/, names: /^(pytest_|collect_ignore)/ },
    { tests: true, decorators: oneOf("fixture yield_fixture") },
    { name: "pytest plugin", names: /^pytest_[a-z_]+$/, signatures: /\bdef / },
  ],
};
