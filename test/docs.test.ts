import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true })
    .map((path) => `docs/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".md")),
];
// Paths in a user's project, which the docs give as examples. Add yours here.
const EXAMPLES = /^src\/(index$|(auth|click|generated|main|test)(\/|$))/;

const read = (path) => readFileSync(path, "utf8");
const withoutBlocks = (text) => text.replace(/^ *```.*?^ *```/gms, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(text) {
  const seen = new Map();
  return [...withoutBlocks(text).matchAll(/^#+ (.+)/gm)].map(([, heading]) => {
    const slug = heading
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const count = seen.get(slug) ?? 0;
    seen.set(slug, count + 1);
    return count ? `${slug}-${count}` : slug;
  });
}

function brokenLinks(page, text) {
  const prose = withoutBlocks(text).replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\(([^)\s]+)/g)].map(([, link]) => link);
  return links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [path, anchor] = link.split("#");
    const target = posix.join(posix.dirname(page), path);
    if (path && !existsSync(target)) return true;
    return anchor !== undefined && !anchorsOf(path ? read(target) : text).includes(anchor);
  });
}

/** `NAME` stands for any entry of its folder. */
function exists(path) {
  const at = path.indexOf("/NAME");
  if (at < 0) return existsSync(path);
  const folder = path.slice(0, at);
  return existsSync(folder) && readdirSync(folder).some((name) => exists(path.replace("NAME", () => name)));
}

function missingPaths(text) {
  const paths = text.match(/(?<![\w./-])(?:src|bench)\/[\w./-]*[\w/]/g) ?? [];
  return paths.filter((path) => !EXAMPLES.test(path) && !exists(path));
}

test.each(PAGES)("the links and paths in %s lead somewhere", (page) => {
  const text = read(page);
  expect([...brokenLinks(page, text), ...missingPaths(text)]).toEqual([]);
});

test("a missing page, anchor or path is caught", () => {
  const links = "# A `b`: c\n[a](#a-b-c) [b](#d) [c](gone.md) [d](../README.md#gone) [e](../README.md#rpgraph)";
  expect(brokenLinks("docs/a.md", links)).toEqual(["#d", "gone.md", "../README.md#gone"]);
  expect(missingPaths("`src/index.ts`, `src/gone/`, `src/NAME/gone.ts` and npx tsx bench/gone.ts.")).toEqual([
    "src/gone/",
    "src/NAME/gone.ts",
    "bench/gone.ts",
  ]);
});
