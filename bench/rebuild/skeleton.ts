// Usage: npx tsx bench/rebuild/skeleton.ts CLONE...
// Checks each repository's plan against its graph, and its skeleton against a fresh index of that skeleton.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openRepository, rebuild } from "../../src/index.ts";
import { saveBlueprint } from "../../src/operations/rebuild/save.ts";

async function check(clone: string, scratch: string): Promise<boolean> {
  const repository = await openRepository(clone);
  await repository.index();
  const started = performance.now();
  const { batches, units, files } = await repository.plan();
  const planSeconds = Math.round(performance.now() - started) / 1000;
  const batchOf = new Map(batches.flatMap((batch, index) => batch.units.map((id) => [id, index] as const)));
  const late = (await repository.export()).edges.filter(
    ({ from, to, kind }) =>
      (kind === "invokes" || kind === "inherits") && (batchOf.get(to) ?? -1) > (batchOf.get(from) ?? Infinity),
  );
  const warnings: string[] = [];
  await repository.close();
  const watched = await openRepository(clone, { onWarning: (message) => warnings.push(message) });
  const size = saveBlueprint(await watched.blueprint(), join(scratch, "blueprint.json"));
  await watched.close();
  const result = await rebuild(size.file, join(scratch, "out"), { skeleton: true });
  const skeleton = await openRepository(result.directory);
  const indexed = new Set((await skeleton.export()).nodes.map((node) => node.id));
  await skeleton.close();
  const faults = {
    late: late.map(({ from, to }) => `${from} -> ${to}`),
    lost: [...batchOf.keys()].filter((id) => !indexed.has(id)),
    extra: result.extra,
    newlyBroken: result.broken.filter((path) => !warnings.some((warning) => warning.includes(` ${path} `))),
  };
  const { sourceTokens, tokens, skeletonTokens } = size;
  const cycles = batches.filter((batch) => batch.cyclic).map((batch) => batch.units.length);
  const counts = { files, units, batches: batches.length, cycles: cycles.length, largest: Math.max(0, ...cycles) };
  console.log(basename(clone), JSON.stringify({ ...counts, planSeconds, sourceTokens, tokens, skeletonTokens }));
  console.log(`  ${result.implemented.total} stubs; ${result.broken.length} files that the parser cannot read in full`);
  for (const [name, list] of Object.entries(faults)) {
    if (list.length > 0) console.log(`  ${name}: ${list.length}, such as ${list.slice(0, 5).join(", ")}`);
  }
  return Object.values(faults).every((list) => list.length === 0) && result.implemented.done === 0;
}

for (const clone of process.argv.slice(2)) {
  const scratch = mkdtempSync(join(tmpdir(), "rpgraph-skeleton-"));
  try {
    if (!(await check(clone, scratch))) process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
