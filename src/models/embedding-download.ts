import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, RpgraphError } from "../graph/errors.ts";

export type OnBytes = (done: number, total: number) => void;

const HUB = "https://huggingface.co";
const STALL_MS = 60_000;
const REFUSED = [401, 403];

function failure(name: string, cause: string): RpgraphError {
  const next = "Check the name and the network, or give a folder that holds the model.";
  return new RpgraphError("embeddings", `The embedding model ${name} could not be downloaded: ${cause}. ${next}`);
}

/** A redirect to another host, as to the hub's file store, drops the header. */
function authorization(): Record<string, string> {
  const token = process.env.HF_TOKEN?.trim();
  // The error for a malformed header would quote it.
  if (token && !/^[!-~]+$/.test(token)) throw new Error("HF_TOKEN holds a space or a character that no token has");
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Fetches one of a model's files into `folder`, unless it is there. False if the model has no such file. */
async function download(
  name: string,
  file: string,
  folder: string,
  onBytes: OnBytes,
  absent = [404],
): Promise<boolean> {
  const target = join(folder, file);
  if (existsSync(target)) return true;
  const partial = `${target}.${process.pid}.part`;
  const stop = new AbortController();
  const stall = setTimeout(() => stop.abort(new Error("the server stopped answering")), STALL_MS);
  try {
    const hub = (process.env.HF_ENDPOINT || HUB).replace(/\/+$/, "");
    const { senderFor } = await import("./http.ts");
    const response = await senderFor(hub)(`${hub}/${name}/resolve/main/${file}`, {
      signal: stop.signal,
      headers: authorization(),
    });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (absent.includes(response.status)) return false;
      const token = process.env.HF_TOKEN?.trim() ? "check that HF_TOKEN may read it" : "set HF_TOKEN";
      const hint = REFUSED.includes(response.status) ? ` (if the model is private or gated, ${token})` : "";
      throw new Error(`the server answered ${response.status} for ${file}${hint}`);
    }
    const total = Number(response.headers.get("content-length") ?? 0);
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      let done = 0;
      for await (const chunk of chunks) {
        stall.refresh();
        done += chunk.length;
        onBytes(done, total);
        yield chunk;
      }
    }
    mkdirSync(dirname(target), { recursive: true });
    await pipeline(counted(response.body), createWriteStream(partial));
    renameSync(partial, target);
    return true;
  } catch (error) {
    rmSync(partial, { force: true });
    throw failure(name, messageOf((error as Error).cause ?? error));
  } finally {
    clearTimeout(stall);
  }
}

/** Fetches the first of these files that the model has. */
export async function downloadAny(name: string, files: string[], folder: string, onBytes: OnBytes): Promise<void> {
  if (files.some((file) => existsSync(join(folder, file)))) return;
  for (const file of files) if (await download(name, file, folder, onBytes)) return;
  throw failure(name, `it has no ${files.join(" or ")}`);
}

/** Fetches a JSON file from the first model that has it. If none does, `null` is kept, so that none is asked again. */
export async function downloadIfThere(names: string[], file: string, folder: string): Promise<void> {
  // The hub refuses the name of a model that does not exist, and a mirror may refuse any file that it lacks.
  for (const name of names) if (await download(name, file, folder, () => undefined, [404, ...REFUSED])) return;
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), "null\n");
}
