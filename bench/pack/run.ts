// Packs repositories, restores them, and compares sizes with `tar | zstd -3`. Needs tar and zstd on the path.
// Usage: npm run build && npx tsx bench/pack/run.ts [--no-notes] REPOSITORY...
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openRepository, type Repository, unpack } from "../../src/index.ts";
import { parseSource } from "../../src/languages/parse.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { decode } from "../../src/workspace/decode.ts";

const notes = !process.argv.includes("--no-notes");
const options = { passphrase: "benchmark", notes };
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function tarBytes(root: string, paths: string[]): number {
  const tar = execFileSync("tar", ["-chf", "-", "--null", "-T", "-"], {
    cwd: root,
    input: paths.join("\0"),
    maxBuffer: 2 ** 30,
  });
  return execFileSync("zstd", ["-3", "-c"], { input: tar, maxBuffer: 2 ** 30 }).length;
}

/** With notes, the bytes must be equal. Without, the canonical hashes must be, and the file no less well formed. */
async function isRestored(original: string, restored: string): Promise<boolean> {
  const [before, after] = [readFileSync(original), readFileSync(restored)];
  const language = languageOf(original);
  if (notes || !language) return before.equals(after);
  const a = (await parseSource(language, decode(before))).outline;
  const b = (await parseSource(language, decode(after))).outline;
  return a.hash === b.hash && (a.broken || !b.broken);
}

async function measure(repository: Repository, folder: string): Promise<(string | number)[]> {
  const { root } = repository;
  const { file, bytes, unsplit } = await repository.pack(join(folder, "pack"), options);
  const { directory } = await unpack(file, join(folder, "out"), options);
  const paths = (await repository.export()).nodes.flatMap((node) => (node.kind === "file" ? [node.path ?? ""] : []));
  let restored = 0;
  for (const path of paths) {
    if (await isRestored(join(root, path), join(directory, path))) restored++;
    else console.error(`differs: ${join(root, path)}`);
  }
  if (restored < paths.length) process.exitCode = 1;
  const ratio = ((bytes.pack - bytes.graph) / tarBytes(root, paths)).toFixed(2);
  const ledger = notes ? [percent(1 - bytes.texts / bytes.notes), percent(bytes.ledger / bytes.code)] : ["", ""];
  return [basename(root), `${restored} of ${paths.length}`, unsplit.length, ...ledger, ratio];
}

console.log("| Repository | Restored | Kept as text | Texts smaller by | Ledger / code | Pack / tar+zstd |");
console.log("|---|---|---|---|---|---|");
for (const path of process.argv.slice(2).filter((argument) => argument !== "--no-notes")) {
  const folder = mkdtempSync(join(tmpdir(), "rpgraph-bench-"));
  const repository = await openRepository(path);
  try {
    console.log(`| ${(await measure(repository, folder)).join(" | ")} |`);
  } finally {
    await repository.close();
    rmSync(folder, { recursive: true });
  }
}
