import type { Framework } from "../../../syntax/framework.ts";

export const minitest: Framework = {
  name: "Minitest",
  conventions: [
    { tests: true, files: /(^|\/)test\//, names: /^(test_|Test|setup$|teardown$)|Test$/ },
    { tests: true, signatures: /^class \S+\s*<\s*\S*(Test|TestCase|Spec)$/ },
  ],
};
