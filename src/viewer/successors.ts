// Finds where a node has gone, for a page that still shows it or a link that still names it.
import { posix } from "node:path";
import { isRouteId, splitId } from "../graph/ids.ts";
import type { Context } from "../indexer/context.ts";
import { parseLifted, readLiftedText } from "../store/lifted.ts";
import type { StoredNode } from "../store/nodes.ts";
import type { Successors } from "./protocol.ts";

const MAX_CANDIDATES = 8;

export class SuccessorFinder {
  /** The canonical hash that each node had when a page last showed it. A move or a rename leaves it as it is. */
  private readonly hashes = new Map<string, string>();

  remember({ store }: Context, path: string): void {
    for (const { id, hash } of store.nodes.inFile(path)) this.hashes.set(id, hash);
  }

  /** The caller holds the write transaction. */
  async find(context: Context, id: string): Promise<Successors> {
    const found = this.inIndex(context, id);
    if (found.certain) return found;
    // The last commit may still have the node. Without git, there is only the index to go by.
    const work = await (await import("../operations/impact/impact.ts")).impact(context).catch(() => undefined);
    const moved = work?.changed.find(({ from }) => from === id);
    return moved ? { ids: [moved.id], certain: true } : found;
  }

  private inIndex({ root, store }: Context, id: string): Successors {
    if (isRouteId(id)) return { ids: [], certain: false };
    const { path, localId } = splitId(id);
    const hash = this.hashes.get(id) ?? parseLifted(readLiftedText(root)).find((record) => record.id === id)?.hash;
    const isAlike = (node: StoredNode): boolean => (node.localId === "") === (localId === undefined);
    // Code that was already there beside the lost node is a twin, not the node under a new name.
    const sameCode = store.sql
      .column<number>("SELECT n FROM nodes WHERE hash = ?", hash ?? null)
      .map((n) => store.nodes.at(n))
      .filter((node) => isAlike(node) && this.hashes.get(node.id) !== hash);
    const name = localId?.replace(/#\d+$/, "").split(".").at(-1) ?? posix.basename(path);
    const near = sameCode.filter((node) => node.name === name || node.path === path);
    const namesakes = store.nodes.named(name).filter(isAlike);
    const found = near.length === 1 ? near : [...sameCode, ...namesakes];
    const ids = [...new Set(found.map((node) => node.id))].slice(0, MAX_CANDIDATES);
    return { ids, certain: near.length === 1 || (localId === undefined && sameCode.length === 1 && ids.length === 1) };
  }
}
