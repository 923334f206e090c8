import { expect, test } from "vitest";
import { packageEntryPoints } from "../../src/languages/javascript/packages.ts";
import { rules } from "../../src/languages/javascript/rules.ts";
import { Workspace } from "../../src/link/workspace.ts";
import { check } from "./check.ts";

/** A project of manifests, given as objects or text, and of empty source files. */
function project(manifests, sources) {
  const read = (path) => (typeof manifests[path] === "object" ? JSON.stringify(manifests[path]) : manifests[path]);
  return new Workspace({ paths: [...Object.keys(manifests), ...sources.split(" ")].sort(), read }).project(new Set());
}

function expectResolved(files, from, expected) {
  const found = Object.keys(expected).map((each) => [each, rules.resolve(each, from, files)?.file ?? null]);
  expect(Object.fromEntries(found)).toEqual(expected);
}

test("relative specifiers", () => {
  expectResolved(project({}, "index.js a.ts a.js a/index.ts a/b.mts a/c.vue a/d.d.ts a/e.test.tsx"), "a/main.ts", {
    "../a": "a.ts",
    "../a.js": "a.ts",
    ".": "a/index.ts",
    "../a/": "a/index.ts",
    "..": "index.js",
    "./b.mjs": "a/b.mts",
    "./c.vue?raw": "a/c.vue",
    "./d": "a/d.d.ts",
    "./e.test": "a/e.test.tsx",
    "./index.css": null,
    "../../a": null,
    a: null,
  });
});

test("paths through extends, a workspace's config and references", () => {
  const files = project(
    {
      "package.json": { workspaces: ["config"] },
      "config/package.json": { name: "@x/config" },
      "config/base.json": { compilerOptions: { paths: { "own/*": [`$\{configDir}/src/*`], lib: ["../lib"] } } },
      "a/tsconfig.json": { extends: ["./tsconfig.json", "@x/config/base"] },
      "b/tsconfig.json": { references: [{ path: "./tsconfig.app.json" }] },
      "b/tsconfig.app.json": {
        compilerOptions: { baseUrl: "src", paths: { "*": ["no/*"], "p/*": ["no/*", "deep/*"] } },
      },
    },
    "a/src/x.ts lib/index.ts b/src/y.ts b/src/deep/z.ts",
  );
  expectResolved(files, "a/src/main.ts", { "own/x": "a/src/x.ts", lib: "lib/index.ts", y: null });
  expectResolved(files, "b/src/main.ts", { "p/z": "b/src/deep/z.ts", y: "b/src/y.ts", lib: null });
});

test("workspace packages before they are built", () => {
  const files = project(
    {
      "pnpm-workspace.yaml": "packages:\n  - 'p/*'\n  - '!p/old'\n",
      "p/a/package.json": {
        name: "a",
        exports: { ".": { import: "./dist/esm/index.js" }, "./x/*": "./dist/x/*.js", "./x/secret": null },
      },
      "p/b/package.json": { name: "b", main: "index.js", module: "dist/b.esm.js" },
      "p/c/package.json": { name: "c", main: "compiled/c.js" },
      "p/c/tsconfig.json": { compilerOptions: { outDir: "compiled", rootDir: "code" } },
      "p/old/package.json": { name: "old" },
      "p/app/package.json": {
        dependencies: { near: "file:../../near" },
        imports: { "#own/*": "./dist/*.js", "#a": "a" },
      },
      "fixtures/react/package.json": { name: "react" },
    },
    "p/a/src/index.ts p/a/src/x/one.ts p/a/src/x/secret.ts p/b/index.js p/b/src/index.ts p/c/code/c.ts p/old/index.js " +
      "near/index.js p/app/src/util.ts fixtures/react/index.js",
  );
  expectResolved(files, "p/app/src/main.ts", {
    a: "p/a/src/index.ts",
    "a/x/one": "p/a/src/x/one.ts",
    "a/x/secret": null,
    b: "p/b/src/index.ts",
    c: "p/c/code/c.ts",
    near: "near/index.js",
    "#own/util": "p/app/src/util.ts",
    "#a": "p/a/src/index.ts",
    "@/util": "p/app/src/util.ts",
    old: null,
    react: null,
  });
});

test("broken manifests cost only what they would have resolved", () => {
  const deep = `${"[".repeat(3000)}${"]".repeat(3000)}`;
  const manifests = {
    "package.json": `{"name": "own", "workspaces": [1, "", "(", "!"], "imports": 3, "exports": ${deep}}`,
    "tsconfig.json": '{"extends": {}, "references": [null], "compilerOptions": {"paths": {"a": null',
    "pnpm-workspace.yaml": "packages: &a [*a, *b\n\t:",
    "lerna.json": deep.repeat(20),
  };
  expectResolved(project(manifests, "a.ts"), "main.ts", { a: null, own: null, "#a": null, "./a": "a.ts" });
});

test("entry points are mapped to their sources", () => {
  const manifest = {
    bin: { tool: "dist/cli.js" },
    exports: {
      ".": { types: "./dist/index.d.ts", default: "./dist/index.js" },
      "./l/*": "./dist/l/*.js",
      "./*": "./*",
    },
  };
  const files = project({ "p/package.json": manifest }, "p/src/cli.ts p/src/index.ts p/src/l/en.ts p/src/x.ts p/y.js");
  expect(packageEntryPoints(files, "p/package.json")).toEqual({
    modules: ["p/src/index.ts", "p/src/l/en.ts"],
    programs: ["p/src/cli.ts"],
  });
});

test("platform suffixes, and aliases that look like URLs", async () => {
  expect(
    await check(`
-- app/tsconfig.json --
{ "compilerOptions": { "moduleSuffixes": [".android", ""], "paths": { "app:*": ["./*"] } } }
-- app/buzz.ts --
export function buzz() {}
-- app/buzz.android.ts --
export function buzz() {}
-- app/map/index.android.tsx --
export function show() {}
-- app/press.ts --
import { buzz } from "./buzz.js";
import { show } from "app:map";
-- plain/ring.ios.js --
export function ring() {}
-- plain/call.js --
import { ring } from "./ring";
`),
  ).toMatchSnapshot();
});
