import { test } from "vitest";
import { check } from "../reach/check.ts";

test("Nuxt loads its folders by convention", () =>
  check(
    {
      "package.json": '{"private":true,"dependencies":{"nuxt":"3"}}',
      "nuxt.config.ts": "export default defineNuxtConfig({});",
      "app.vue": "<template><NuxtPage /></template>",
      "pages/index.vue": '<script setup lang="ts">\nimport { title } from "../lib/text";\ntitle();\n</script>',
      "middleware/auth.ts": "export default function guard() {}\nfunction spare() {}",
      "server/api/books.get.ts": "export default function list() { return []; }",
      "lib/text.ts": "export function title() {}\nexport function old() {}",
    },
    ["lib/text.ts:old", "middleware/auth.ts:spare"],
  ));
