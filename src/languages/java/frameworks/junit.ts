import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const junit: Framework = {
  name: "JUnit",
  conventions: [
    {
      tests: true,
      decorators: oneOf(`\\w*Test TestFactory TestTemplate (Before|After)(Each|All|Class|Method)? Nested (Class)?Rule
        RunWith ExtendWith Suite Parameters DataProvider Benchmark`),
    },
    { tests: true, imports: /^junit\.framework\b/, names: /^(test|suite$)/ },
  ],
};
