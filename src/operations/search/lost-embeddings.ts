// Warns when an index was built again and so lost the embeddings that the user had turned on.
import { existsSync, rmSync } from "node:fs";
import { RpgraphError } from "../../graph/errors.ts";
import type { Context } from "../../indexer/query-context.ts";
import { Vectors } from "../../store/vectors.ts";
import { committedPath, writeAtomically } from "../../workspace/write.ts";

// The choice of a model is stored in the index, and is lost with it. An empty file beside the index outlasts an
// upgrade. It names no model, because a cloned repository could hold it.

function withMark(root: string, use: (file: string) => void): void {
  try {
    use(committedPath(root, "cache/embeddings-on"));
  } catch (error) {
    // A checkout that cannot hold the mark only goes without the warning.
    if (!(error instanceof RpgraphError) && !(error as NodeJS.ErrnoException).syscall) throw error;
  }
}

export function markEmbeddings(root: string, on: boolean): void {
  withMark(root, (file) => (on ? writeAtomically(file, "") : rmSync(file, { force: true })));
}

export function warnOfLostEmbeddings({ root, store, warn }: Context): void {
  if (new Vectors(store).model() !== undefined) return;
  withMark(root, (file) => {
    if (!existsSync(file)) return;
    warn(
      "Embeddings were on, and this index has none. Run `rpgraph index --embeddings [MODEL]` again, or `rpgraph index --no-embeddings`.",
    );
  });
}
