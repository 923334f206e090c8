import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "tsdown";

// An index is reused only by the build that made it, so no change to the source needs a version bump.
const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).filter(
  (path) => /\.(ts|json)$/.test(path) && !path.startsWith("viewer"),
);
const buildId = hash(
  "sha256",
  sources
    .sort()
    .map((path) => readFileSync(`src/${path}`, "utf8"))
    .join("\0"),
);

// Every command decodes. Bundled, the library is the few functions that are used, and not twenty modules to load.
const DECODER = "@exodus/bytes";

// A bundle that holds a library holds its licence too.
const notices = (...names) =>
  names.map((name) => `/*! ${name}\n\n${readFileSync(`node_modules/${name}/${licenceIn(name)}`, "utf8")}*/\n`).join("");
const licenceIn = (name) => readdirSync(`node_modules/${name}`).find((file) => /^license/i.test(file));
const banner = ({ moduleIds }) =>
  notices(...["stemmer", DECODER].filter((name) => moduleIds.some((id) => id.includes(`node_modules/${name}/`))));

const forNode = {
  platform: "node",
  target: "node20",
  logLevel: "warn",
  checks: { pluginTimings: false },
  define: { BUILD_ID: JSON.stringify(buildId) },
} as const;

export default defineConfig([
  {
    ...forNode,
    entry: {
      cli: "src/cli/bin.ts",
      index: "src/index.ts",
      worker: "src/indexer/worker.ts",
      "tool-worker": "src/mcp/tool-worker.ts",
      "freshness-worker": "src/indexer/freshness-worker.ts",
    },
    fixedExtension: false,
    deps: { onlyBundle: [DECODER] },
    outputOptions: { banner },
    dts: process.env.RPGRAPH_SKIP_TYPES === undefined,
  },
  {
    ...forNode,
    entry: { main: "src/cli/main.ts" },
    outDir: "dist/command",
    format: "cjs",
    dts: false,
    checks: { ...forNode.checks, legacyCjs: false, ineffectiveDynamicImport: false },
    // The stemmer is published only as an ES module, which early Node 22 cannot require.
    deps: { alwaysBundle: ["stemmer"], onlyBundle: ["stemmer", DECODER] },
    outputOptions: {
      dynamicImportInCjs: false,
      banner,
    },
  },
  {
    entry: { page: "src/viewer/page/main.tsx" },
    outDir: "dist/viewer",
    tsconfig: "src/viewer/page/tsconfig.json",
    platform: "browser",
    target: "es2023",
    dts: false,
    minify: true,
    logLevel: "warn",
    deps: { alwaysBundle: ["stemmer"], onlyBundle: ["preact", "d3-hierarchy", "@dagrejs/dagre", "stemmer"] },
    banner: notices("preact", "d3-hierarchy", "@dagrejs/dagre", "@dagrejs/graphlib", "stemmer"),
    copy: ["src/viewer/page/*.css"],
  },
]);
