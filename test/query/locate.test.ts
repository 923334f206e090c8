import { describe, expect, test } from "vitest";
import { locateText } from "../../src/operations/locate/text.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { project } from "../repo.ts";
import { SHOP } from "./shop.ts";

describe("stack traces", () => {
  test.each([
    ["Python", '  File "C:\\my env\\shop\\a.py", line 3, in run', "C:/my env/shop/a.py", 3, "run"],
    ["IPython", "File ~/env/shop/a.py:3, in Job.run(self)", "~/env/shop/a.py", 3, "run"],
    ["old IPython", "/env/shop/a.py in run(self)", "/env/shop/a.py", undefined, "run"],
    ["pytest", "shop/a.py:3: in run", "shop/a.py", 3, "run"],
    ["Node", "    at async Job.run (/srv/a.js:3:9)", "/srv/a.js", 3, "run"],
    ["Node module", "    at file:///srv/a.mjs:3:9", "/srv/a.mjs", 3, undefined],
    ["Chrome", "at run (http://localhost:3000/src/a.ts?t=1:3:9)", "/src/a.ts", 3, "run"],
    ["Firefox", "run@http://localhost:3000/src/a.js:3:9", "/src/a.js", 3, "run"],
    ["Java", "\tat com.shop.Job.run(Job.java:3)", "Job.java", 3, "run"],
    ["C#", "   at Shop.Job.Run(Int32 id) in D:\\src\\Job.cs:line 3", "D:/src/Job.cs", 3, "Run"],
    ["Ruby", "\tfrom /gems/shop/a.rb:3:in `block in run'", "/gems/shop/a.rb", 3, "run"],
    ["new Ruby", "/gems/shop/a.rb:3:in 'Shop::Job#valid?'", "/gems/shop/a.rb", 3, "valid?"],
    ["PHP", "#0 /www/src/Job.php(3): Shop\\Queue->push()", "/www/src/Job.php", 3, undefined],
    ["Go", "example.com/shop.(*Job).Run(0xc0)\n\t/go/shop/a.go:3 +0x1d", "/go/shop/a.go", 3, "Run"],
    ["Rust", "  4: shop::job::run\n      at ./src/job.rs:3:9", "./src/job.rs", 3, "run"],
    ["Rust panic", "thread 'main' panicked at src/job.rs:3:9:", "src/job.rs", 3, undefined],
    ["Swift", "3 [ra] 0x00005 Job.run(id:) + 20 in Shop at /src/Job.swift:3:9", "/src/Job.swift", 3, "run"],
    ["Dart", "#0      Job.run (package:shop/src/job.dart:3:9)", "src/job.dart", 3, "run"],
    ["Dart test", "test/job_test.dart 3:9  Job.run", "test/job_test.dart", 3, "run"],
    ["Scala", "\tat shop.Job$.run(Job.scala:3)", "Job.scala", 3, "run"],
    ["Lua", "\t./lua/shop/job.lua:3: in function 'run'", "./lua/shop/job.lua", 3, "run"],
    ["shell", "./bin/job.sh: line 3: pack: command not found", "./bin/job.sh", 3, undefined],
    ["sanitizer", "    #1 0x4f2a in run /build/src/job.c:3:9", "/build/src/job.c", 3, "run"],
  ])("%s", (_language, text, path, line, name) => {
    expect(readIssue(`It fails\n${text}`).frames).toEqual([{ path, line, name, depth: 0 }]);
  });

  test("the failing frame is last in Python and first elsewhere", () => {
    const depths = (text) => readIssue(text).frames.map(({ depth }) => depth);
    expect(depths('File "a.py", line 1, in f\n  g()\nFile "b.py", line 2, in g')).toEqual([1, 0]);
    expect(depths("at g (b.js:2:1)\nat f (a.js:1:1)")).toEqual([0, 1]);
  });
});

test("a report is taken apart, and its template dropped", () => {
  const issue = readIssue(`Totals are wrong\r
<!-- Describe
the bug -->
### What happened?
- [x] I searched for duplicates
See https://example.org/shop/blob/main/cart/prices.py#L3 and \`total\`.
\`\`\`python
cart.place_order()
\`\`\`
### Environment
Some Linux`);
  expect(issue.title).toBe("Totals are wrong");
  expect(issue.prose.trim()).toBe("See prices.py#L3 and `total`.");
  expect(issue.code).toBe("cart.place_order()");
  expect(issue.locations).toContainEqual({ path: "//example.org/shop/blob/main/cart/prices.py", line: 3 });
  expect(issue.mentions).toContainEqual({ parts: ["cart", "place_order"], place: "code", isCode: true });
});

describe("locate", () => {
  const DISCOUNT = "shop/cart/prices.py:apply_discount";
  test.each([
    [
      "words",
      "Reset tokens never reach their expiry",
      "shop/auth/tokens.py:ResetTokens.check_token",
      /matches .*expiry/,
    ],
    ["a message", "It stops\nValueError: Discount must lie between zero and one, not 7", DISCOUNT, /zero/],
    [
      "a permalink",
      "This looks off\nhttps://example.org/a/b/blob/1f/shop/cart/prices.py#L8",
      "shop/cart/prices.py:to_cents",
      /cited line/,
    ],
    [
      "a trace from another machine and release",
      `It crashes
  File "/opt/env/site-packages/shop/cart/checkout.py", line 50, in place_order
  File "/opt/env/site-packages/shop/cart/prices.py", line 90, in apply_discount
  File "/opt/env/site-packages/other/login.py", line 1, in log_in`,
      DISCOUNT,
      /innermost frame/,
    ],
  ])("by %s", async (_kind, text, id, reason) => {
    const { files, functions } = await (await project(SHOP)).repository.locate(text);
    expect(files.slice(0, 2).map((file) => file.id)).toContain(id.split(":")[0]);
    expect(functions.slice(0, 2).find((each) => each.id === id).reason).toMatch(reason);
    expect(functions.find((each) => each.id.endsWith("log_in"))?.reason ?? "").not.toMatch(/stack trace/);
  });

  test("what a named function calls is found without a word in common", async () => {
    const { functions } = await (await project(SHOP)).repository.locate("`place_order` misbehaves");
    expect(functions.find(({ id }) => id === DISCOUNT).reason).toBe("used by place_order");
  });

  test("the text keeps to its budget, and says what it left out", async () => {
    const result = await (await project(SHOP)).repository.locate("password token price discount order");
    const text = locateText(result, 150);
    expect(text.length).toBeLessThan(150 * 3.6);
    expect(text).toMatch(/\d of \d+ shown\. Raise the budget/);
  });

  test("odd input gets an answer or a clear error", async () => {
    const { repository } = await project(SHOP);
    await expect(repository.locate(" \n")).rejects.toThrow(/empty/);
    expect(await repository.locate("zebra")).toEqual({ files: [], functions: [], resources: [] });
    expect(await (await project({})).repository.locate("zebra")).toEqual({ files: [], functions: [], resources: [] });
    for (const noise of ["a", "a.", "a/", " ", "`", "<!--", "at (", "1.", "\n"]) {
      const { functions } = await repository.locate(`apply_discount\n${noise.repeat(200_000)}x`);
      expect(functions[0].id).toBe(DISCOUNT);
    }
  });
});
