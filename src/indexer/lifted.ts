import { hash } from "node:crypto";
import { ensure } from "../graph/collections.ts";
import { LIFTED_NAME, parseLifted, readLiftedText } from "../store/lifted.ts";
import type { Subject } from "../store/lifted-match.ts";
import { isRacy, type Stamp, stampAt } from "../workspace/read.ts";
import { sparseStamp } from "../workspace/sparse.ts";
import { committedPath } from "../workspace/write.ts";
import type { ChangedFiles, Context } from "./context.ts";

/** The features file as it was when it was last applied. */
interface Applied {
  stamp: string;
  digest: string;
  /** The files to match again after any edit. */
  entangled: string[];
}

const META = "lifted";
const NOTHING: Applied = { stamp: "", digest: "", entangled: [] };

function stampOfFile(root: string): Stamp | undefined {
  return stampAt(committedPath(root, LIFTED_NAME)) ?? sparseStamp(root);
}

/** Whether the stored model features may differ from those in the index. It runs before every query. */
export function liftedChanged({ root, store }: Context): boolean {
  return (stampOfFile(root)?.key ?? "") !== (store.meta<Applied>(META) ?? NOTHING).stamp;
}

/** Puts stored model features on their nodes and into the search index. */
export async function applyLifted({ root, store }: Context, { changed }: ChangedFiles): Promise<void> {
  const applied = store.meta<Applied>(META) ?? NOTHING;
  const stamp = stampOfFile(root);
  if (!stamp && applied.stamp === "") return;
  const key = stamp && isRacy(stamp, Date.now()) ? "unsure" : (stamp?.key ?? "");
  const text = readLiftedText(root);
  const digest = hash("sha1", text);
  const paths = digest === applied.digest ? new Set([...changed, ...applied.entangled]) : store.files.paths();

  const { LiftedIndex, subjectsOf } = await import("../store/lifted-match.ts");
  const subjects = new Map<string, Subject[]>();
  const subjectsAt = (path: string): Subject[] =>
    ensure(subjects, path, () => {
      const outline = store.outline(path);
      return outline ? subjectsOf(path, outline) : [];
    });
  const index = new LiftedIndex(parseLifted(text), subjectsAt);
  for (const path of paths) {
    const matches = index.matchFile(path);
    for (const node of store.nodes.inFile(path)) {
      const { record, stale = false } = matches.get(node.id) ?? {};
      const isSame = node.model?.join("\n") === record?.features.join("\n");
      if (!isSame || node.stale !== stale) store.nodes.setModelFeatures(node.n, record?.features, stale);
      if (!isSame) store.postings.setPhrases(node.n, record?.features ?? []);
    }
  }
  store.setMeta(META, { stamp: key, digest, entangled: [...index.entangled] } satisfies Applied);
}
