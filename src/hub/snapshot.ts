// A snapshot is all that a server needs to answer about one commit: the exported index, and the text that it describes.
import { appendFileSync, createReadStream, createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { knownTo } from "../indexer/detect.ts";
import type { Context } from "../indexer/query-context.ts";
import { isManifest } from "../languages/registry.ts";
import { pathWithin } from "../workspace/paths.ts";
import { readText } from "../workspace/read.ts";
import { containsSecret } from "../workspace/secrets.ts";
import type { Sql } from "./database.ts";

type Kind = "index" | "source";

const PART_BYTES = 4 * 1024 * 1024;
const SETTINGS = ".rpgraph/config.toml";

/** Each file that an answer can quote, as an answer would read it: a file of secrets has no values. */
export function* searchedTexts({ root, store }: Context): Generator<[path: string, text: string]> {
  const resources = store.files.resources.all().flatMap(({ path, unsearched }) => (unsearched ? [] : path));
  for (const path of [...store.files.paths(), ...resources]) yield [path, readText(root, path) ?? ""];
}

/** JSON leaves the separators of lines and paragraphs as they are, and Node would end a line at them. */
const lineOf = (entry: [path: string, text: string]): string =>
  `${JSON.stringify(entry).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`;

/** A line of JSON for each file, compressed. */
export function packSource(context: Context, file: string): Promise<void> {
  const { listing, manifests } = knownTo(context.store);
  const settings = new Set([SETTINGS, ...Object.keys(manifests), ...(listing?.paths.filter(isManifest) ?? [])]);
  function* lines(): Generator<string> {
    for (const entry of searchedTexts(context)) {
      settings.delete(entry[0]);
      yield lineOf(entry);
    }
    for (const path of settings) {
      const text = readText(context.root, path);
      if (text !== undefined && !containsSecret(text)) yield lineOf([path, text]);
    }
  }
  return pipeline(lines, createGzip({ level: 1 }), createWriteStream(file));
}

/** Gives the number of bytes that it wrote. */
export async function unpackSource(file: string, root: string): Promise<number> {
  let bytes = 0;
  for await (const line of createInterface(createReadStream(file).pipe(createGunzip()))) {
    const [path, text]: [string, string] = JSON.parse(line);
    const target = join(root, path);
    if (pathWithin(root, target) === undefined) throw new Error(`a snapshot names ${path}, outside its root`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}

export async function upload(sql: Sql, repository: number, kind: Kind, file: string): Promise<void> {
  await sql.all("DELETE FROM rpgraph.snapshots WHERE repository = $1 AND kind = $2", repository, kind);
  let part = 0;
  for await (const bytes of createReadStream(file, { highWaterMark: PART_BYTES })) {
    await sql.all("INSERT INTO rpgraph.snapshots VALUES ($1, $2, $3, $4)", repository, kind, part++, bytes);
  }
}

export async function download(sql: Sql, repository: number, kind: Kind, file: string): Promise<void> {
  const query = "SELECT bytes FROM rpgraph.snapshots WHERE repository = $1 AND kind = $2 AND part = $3";
  writeFileSync(file, "");
  for (let part = 0; ; part++) {
    const [row] = await sql.all<{ bytes: Buffer }>(query, repository, kind, part);
    if (!row) return;
    appendFileSync(file, row.bytes);
  }
}
