// Runs each test of a Go module alone, and records the blocks that it enters as LCOV.
// usage: npx tsx bench/impact/trace-go.ts MODULE_FOLDER OUT.lcov
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { groupBy } from "../../src/graph/collections.ts";

const [root, out] = process.argv.slice(2).map((path) => resolve(path));
if (!root || !out) throw new Error("usage: trace-go.ts MODULE_FOLDER OUT.lcov");
const go = (...args) => execFileSync("go", args, { cwd: root, encoding: "utf8" }).trim();
const scratch = mkdtempSync(join(tmpdir(), "trace-go-"));
const [binary, profile] = [join(scratch, "test"), join(scratch, "profile")];
const module = go("list", "-m");

writeFileSync(out, "");
for (const folder of go("list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", "./...").split("\n")) {
  go("test", "-c", "-vet=off", "-coverpkg=./...", "-o", binary, folder);
  for (const name of readdirSync(folder).filter((each) => each.endsWith("_test.go"))) {
    for (const [, test] of readFileSync(join(folder, name), "utf8").matchAll(/^func (Test\w*)\(\w+ \*testing\.T\)/gm)) {
      rmSync(profile, { force: true });
      spawnSync(binary, [`-test.run=^${test}$`, `-test.coverprofile=${profile}`, "-test.timeout=30s"], { cwd: folder });
      const blocks = [...readFileSync(profile, "utf8").matchAll(/^(.+):(\d+)\.\S+ \d+ [1-9]\d*$/gm)];
      const file = relative(root, join(folder, name));
      const files = groupBy(blocks, ([, path]) => path.slice(module.length + 1)).set(file, []);
      for (const [path, some] of files) {
        const lines = some.map(([, , line]) => `DA:${line},1\n`).join("");
        appendFileSync(out, `TN:${file}::${test}\nSF:${path}\n${lines}end_of_record\n`);
      }
    }
  }
}
rmSync(scratch, { recursive: true });
