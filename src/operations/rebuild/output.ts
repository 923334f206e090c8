import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import type { Reporter } from "../../indexer/context.ts";
import { asObject, parseJson } from "../../models/json.ts";
import { Unparsable } from "../../syntax/grammar.ts";
import { encode, textIn } from "../../workspace/exact-text.ts";
import { readSource, readText } from "../../workspace/read.ts";
import { confinedPath, writeAtomically } from "../../workspace/write.ts";
import type { Blueprint, BlueprintFile } from "./format.ts";
import { type Layout, layoutOf } from "./hollow.ts";

const MARKER = ".rpgraph/rebuild.json";
const MARKER_FORMAT = "rpgraph-rebuild";
const CACHED_LAYOUTS = 64;

function bytesOf({ encoding, bom = false }: BlueprintFile, text: string): Buffer {
  return encoding === "base64" ? Buffer.from(text, "base64") : encode({ text, encoding: encoding ?? "utf-8", bom });
}

/** Features, batches and kept files may differ between runs: the work so far rests on the skeleton alone. */
function skeletonHash({ files }: Blueprint): string {
  const hash = createHash("sha256");
  for (const { path, text, kept } of files) if (!kept) hash.update(JSON.stringify([path, text]));
  return hash.digest("hex");
}

function claim(directory: string, skeleton: string): string {
  const refuse = (cause: string): never => {
    throw new RpgraphError("output_in_use", `${directory} ${cause}. Name a new or empty folder with -o.`);
  };
  let names: string[];
  try {
    mkdirSync(resolve(directory), { recursive: true });
    names = readdirSync(resolve(directory));
  } catch (error) {
    return refuse(`cannot be used as a folder (${messageOf(error)})`);
  }
  const root = realpathSync.native(resolve(directory));
  if (names.length === 0) {
    const marker = { format: MARKER_FORMAT, version: 1, skeleton };
    writeAtomically(confinedPath(root, MARKER), `${JSON.stringify(marker)}\n`);
    return root;
  }
  const marker = asObject(parseJson(readText(root, MARKER) ?? ""));
  if (marker.format !== MARKER_FORMAT) refuse("is not empty, and `rpgraph rebuild` did not make it");
  if (marker.skeleton !== skeleton) refuse("holds a rebuild of other code, or of another scope");
  return root;
}

/**
 * The folder that is being rebuilt. Its files are the only record of progress: a definition is done once its stub is
 * gone, whoever replaced it. So a run can stop anywhere, and edits by hand are never lost.
 */
export class Output {
  readonly root: string;
  readonly files: Map<string, BlueprintFile>;
  private readonly layouts = new Map<string, Layout>();

  constructor(directory: string, blueprint: Blueprint) {
    this.root = claim(directory, skeletonHash(blueprint));
    this.files = new Map(blueprint.files.map((file) => [file.path, file]));
  }

  writeMissing({ progress }: Reporter): void {
    for (const [done, file] of [...this.files.values()].entries()) {
      progress({ stage: "writing the skeleton", done, total: this.files.size });
      const target = confinedPath(this.root, file.path);
      if (existsSync(target)) continue;
      writeAtomically(target, bytesOf(file, file.text));
      if (file.executable) chmodSync(target, 0o755);
    }
  }

  read(path: string): string | undefined {
    const { encoding = "utf-8", bom = false } = this.files.get(path) ?? {};
    const content = readSource(this.root, path, Infinity);
    return "bytes" in content && encoding !== "base64" ? textIn(content.bytes, { encoding, bom }) : undefined;
  }

  write(path: string, text: string): void {
    const file = this.files.get(path);
    if (!file) throw new Error(`${path} is not in the blueprint`);
    writeAtomically(confinedPath(this.root, path), bytesOf(file, text));
  }

  /** Undefined for a text that is over the parser's limits. */
  async parse(path: string, text: string): Promise<Layout | undefined> {
    const language = this.files.get(path)?.language;
    const known = this.layouts.get(path);
    if (!language || known?.text === text) return known;
    try {
      const layout = await layoutOf(language, text);
      if (this.layouts.size >= CACHED_LAYOUTS) this.layouts.clear();
      this.layouts.set(path, layout);
      return layout;
    } catch (error) {
      if (error instanceof Unparsable) return undefined;
      throw error;
    }
  }

  /** The file as it is on disk now. */
  async layout(path: string): Promise<Layout | undefined> {
    const text = this.read(path);
    return text === undefined ? undefined : this.parse(path, text);
  }
}
