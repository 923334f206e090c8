// The back end of a shared page, which answers from the snapshot inside it.
import { at } from "../../graph/collections.ts";
import type { Link, Snapshot } from "../protocol.ts";
import type { Backend } from "./backend.ts";
import { searchSnapshot } from "./snapshot-search.ts";

export async function openSnapshot(base64: string): Promise<Backend> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const snapshot: Snapshot = await new Response(stream).json();
  const files = new Map(snapshot.files.map((file) => [file.nodes[0]?.path, file]));
  const neighbors = new Map(snapshot.neighbors.map((entry) => [entry[0], entry]));
  const list = (index: number): Link[] => at(snapshot.lists, index).map((link) => at(snapshot.links, link));
  const missing = (id: string): never => {
    throw new Error(`${id} is not in this page.`);
  };
  return {
    overview: async () => snapshot.overview,
    fileLinks: async () => snapshot.fileLinks,
    file: async (path) => files.get(path) ?? missing(path),
    neighbors: async (id) => {
      const [, uses, users, possible] = neighbors.get(id) ?? missing(id);
      return { uses: list(uses), users: list(users), possible: list(possible) };
    },
    search: async (text) => searchSnapshot(snapshot, text),
    unreached: async () => {
      if ("error" in snapshot.unreached) throw new Error(snapshot.unreached.error);
      return snapshot.unreached;
    },
  };
}
