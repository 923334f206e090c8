import { test } from "vitest";
import { check } from "../reach/check.ts";

test("Alembic runs its migrations", () =>
  check(
    {
      "db/versions/a1.py": "from alembic import op\ndef upgrade(): pass\ndef _spare(): pass\n",
      "versions/notes.py": "# Not alembic\ndef spare(): pass\n",
    },
    ["db/versions/a1.py:_spare", "versions/notes.py", "versions/notes.py:spare"],
  ));

test("Click runs a command that is decorated by its bare name", () =>
  check({ "cli.py": "from click import command\n@command()\ndef sync(): pass\ndef spare(): pass\n" }, [
    "cli.py:spare",
  ]));

test("Vite starts at src/main, and Vitest loads its setup file", () =>
  check(
    {
      "package.json": '{"private":true,"devDependencies":{"vite":"6"}}',
      "src/main.ts": 'import { draw } from "./view";\ndraw();',
      "src/view.ts": "export function draw() {}\nexport function reset() {}\nexport function spare() {}",
      "vitest.setup.ts": 'import { reset } from "./src/view";\nexport function setup() { reset(); }',
    },
    ["src/view.ts:spare"],
    { testOnly: ["src/view.ts:reset"] },
  ));

test("Remix loads its routes, but not where it is only a script's name", () =>
  check(
    {
      "web/package.json": '{"private":true,"dependencies":{"@remix-run/node":"2"}}',
      "web/app/routes/home.ts": "export function loader() {}",
      "old/package.json": '{"private":true,"scripts":{"astro":"true"}}',
      "old/src/pages/home.ts": "export function loader() {}",
    },
    ["old/src/pages/home.ts", "old/src/pages/home.ts:loader"],
  ));

test("Jakarta calls resources and lifecycle methods", () =>
  check(
    { "Shop.java": '@Path("/") class Shop { @GET void list() {} @PostConstruct void warm() {} void spare() {} }' },
    ["Shop.java:Shop.spare"],
  ));

test("Symfony calls what has a route", () =>
  check(
    {
      "composer.json": '{"type":"project"}',
      "src/Home.php":
        "<?php\nclass Home {\n  #[Route('/')]\n  public function show() {}\n  public function spare() {}\n}\n",
    },
    ["src/Home.php:Home.spare"],
  ));
