import { RpgraphError } from "../../graph/errors.ts";
import type { Context } from "../../indexer/query-context.ts";
import { parseKey } from "../../indexer/read-files.ts";
import type { StoredFile } from "../../store/files.ts";
import { readSource } from "../../workspace/read.ts";

/** A file's bytes, which must be those that the graph describes. */
export function readIndexed({ root, settings }: Context, { path, language, key }: StoredFile): Buffer {
  const content = readSource(root, path, settings.maxFileBytes);
  if ("bytes" in content && parseKey(language, content.bytes) === key) return content.bytes;
  throw new RpgraphError("file_changed", `${path} changed while it was being read. Try again.`);
}
