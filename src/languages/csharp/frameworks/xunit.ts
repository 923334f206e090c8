import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const xunit: Framework = {
  name: "xUnit, NUnit or MSTest",
  conventions: [
    { tests: true, decorators: oneOf("\\w*Fact \\w*Theory Test\\w* (OneTime)?(SetUp|TearDown) Benchmark GlobalSetup") },
  ],
};
