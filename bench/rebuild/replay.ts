// Usage: npx tsx bench/rebuild/replay.ts CLONE 'TEST COMMAND' KEEP_PATTERN...
// A scripted server answers each request with the original definitions. It shows that the blueprint, the order and the
// assembly lose nothing, and says nothing about any model. The command must write a JUnit report to the file "$REPORT".
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { splitId } from "../../src/graph/ids.ts";
import { openRepository, rebuild } from "../../src/index.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { layoutOf } from "../../src/operations/rebuild/hollow.ts";
import { fenced } from "../../src/operations/rebuild/protocol.ts";
import { saveBlueprint } from "../../src/operations/rebuild/save.ts";
import { sourceOf } from "../../src/operations/rebuild/splice.ts";
import { rebuildText } from "../../src/operations/rebuild/text.ts";

const [clone = ".", testCommand = "", ...keep] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "rpgraph-replay-"));

async function original(id: string): Promise<string> {
  const { path, localId = "" } = splitId(id);
  const language = languageOf(path);
  const layout = language && (await layoutOf(language, readFileSync(join(clone, path), "utf8")));
  const unit = layout?.units.get(localId);
  return layout && unit ? `=== ${id}\n${fenced(sourceOf(layout, unit))}` : "";
}

/** The names of the tests that pass in a folder. */
function passing(folder: string): Set<string> {
  const report = join(mkdtempSync(join(scratch, "tests-")), "report.xml");
  spawnSync(testCommand, { cwd: folder, shell: true, stdio: "ignore", env: { ...process.env, REPORT: report } });
  const cases = readFileSync(report, "utf8").replaceAll(folder, "").split("<testcase ").slice(1);
  const passed = cases.filter((each) => !/<(failure|error|skipped)\b/.test(each));
  const names = passed.map((each) => each.slice(0, each.indexOf(" time=")));
  // Tests may share a name.
  return new Set(
    names.map((name, index) => `${name} ${names.slice(0, index).filter((other) => other === name).length}`),
  );
}

const server = createServer(async (request, response) => {
  const { messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
  const prompt: string = messages.at(-1).content;
  const ids = [...prompt.slice(prompt.lastIndexOf("\n# To write\n")).matchAll(/^=== (.+)$/gm)];
  const content = (await Promise.all(ids.map((match) => original(match[1] ?? "")))).join("\n");
  response.end(JSON.stringify({ choices: [{ finish_reason: "stop", message: { role: "assistant", content } }] }));
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
try {
  const repository = await openRepository(clone);
  const size = saveBlueprint(await repository.blueprint({ keep }), join(scratch, "blueprint.json"));
  await repository.close();
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = { provider: "openai", model: "scripted", apiKey: "none", baseUrl, context: 32_000 } as const;
  const result = await rebuild(size.file, join(scratch, "out"), model);
  console.log(JSON.stringify(size));
  console.log(rebuildText(result));
  const [before, after] = [passing(repository.root), passing(result.directory)];
  const lost = [...before].filter((name) => !after.has(name));
  console.log(`Tests that pass: ${before.size} in the original, ${after.size} rebuilt; ${lost.length} lost.`, ...lost);
  if (before.size === 0 || lost.length > 0 || result.failed.length > 0) process.exitCode = 1;
} finally {
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}
