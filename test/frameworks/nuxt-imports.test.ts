import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("Nuxt imports composables and utilities by itself, the server's apart", async () => {
  const edges = await edgesOf(`
-- web/package.json --
{ "dependencies": { "nuxt": "3" } }
-- web/composables/theme.ts --
export function useTheme() {}
-- web/server/utils/db.ts --
export function useDb() {}
-- web/pages/index.vue --
<script setup>
function start() { useTheme(); useDb(); }
</script>
-- web/server/api/a.ts --
export function serve() { useTheme(); useDb(); }
-- tools/a.ts --
export function outside() { useTheme(); }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "serve → useDb",
      "start → useTheme",
    ]
  `);
});
