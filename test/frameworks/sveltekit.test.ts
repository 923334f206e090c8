import { test } from "vitest";
import { check } from "../reach/check.ts";

test("SvelteKit loads routes, hooks and parameter matchers", () =>
  check(
    {
      "package.json": '{"private":true,"devDependencies":{"@sveltejs/kit":"2"}}',
      "src/routes/+page.svelte": "<h1>Books</h1>",
      "src/routes/+page.server.ts":
        'import { books } from "../lib/db";\nexport function load() { return books(); }\nfunction spare() {}',
      "src/hooks.server.ts": "export function handle() {}",
      "src/params/slug.ts": "export function match() { return true; }",
      "src/lib/db.ts": "export function books() {}\nexport function old() {}",
    },
    ["src/lib/db.ts:old", "src/routes/+page.server.ts:spare"],
  ));
