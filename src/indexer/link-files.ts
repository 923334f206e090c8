// Links a list of files and stores their rows: on workers if they are many, and else here.
import { setImmediate as breathe } from "node:timers/promises";
import type { LanguageName } from "../languages/registry.ts";
import { putAnswers } from "../store/answers.ts";
import type { Context } from "./context.ts";
import type { Differences } from "./detect.ts";
import type { LinkSetup } from "./link-worker.ts";
import { noteManifests } from "./manifests.ts";
import { linkersFor, Pool } from "./pool.ts";
import type { RowLinker } from "./row-linker.ts";

const FILES_PER_JOB = 12;
/** A snapshot costs by the size of the repository, so it pays only where this share of the files is linked. */
const LEAST_SHARE = 1 / 8;

export interface LinkRequest {
  paths: string[];
  here: RowLinker;
  languages: LanguageName[];
  listed: LinkSetup["listed"];
  /** Other writes, which are done while the workers start. */
  meanwhile(): void;
}

async function startPool(
  { root, settings, store }: Context,
  { isOnDisk }: Differences,
  { paths, languages, listed }: LinkRequest,
): Promise<Pool | undefined> {
  const size = linkersFor(paths.length);
  // Workers read manifests for themselves, which they cannot do for a revision.
  if (size === 0 || !isOnDisk || paths.length < LEAST_SHARE * store.links.linkedFiles().length) return undefined;
  const snapshot = (await import("./snapshot.ts")).takeSnapshot(store, languages);
  return (
    snapshot && new Pool(size, { root, maxFileBytes: settings.maxFileBytes, snapshot, listed } satisfies LinkSetup)
  );
}

/** Returns whether any file's routing facts have changed. */
export async function linkFiles(context: Context, differences: Differences, request: LinkRequest): Promise<boolean> {
  const { store, progress } = context;
  const { paths, here } = request;
  const jobs = Array.from({ length: Math.ceil(paths.length / FILES_PER_JOB) }, (_, index) =>
    paths.slice(index * FILES_PER_JOB, (index + 1) * FILES_PER_JOB),
  );
  const workers = await startPool(context, differences, request);
  let isRoutingChanged = false;
  let done = 0;
  try {
    const batches = (workers ?? new Pool(0)).inOrder(jobs, async (job) => workers?.run("link", job));
    request.meanwhile();
    for await (const [job, batch] of batches) {
      progress({ stage: "linking", done, total: paths.length });
      if (batch) {
        putAnswers(store.sql, batch.answers);
        noteManifests(differences.manifests, batch.manifests);
      }
      // What a worker could not link is linked here, where there is more memory.
      for (const { file, links, relations, routing } of batch?.rows ?? job.map((path) => here.link(path))) {
        store.links.put(file, links);
        if (relations) store.relations.put(file, relations);
        if (store.routes.putFacts(file, routing)) isRoutingChanged = true;
      }
      done += job.length;
      // A server must go on answering pings, and the workers must get their next jobs.
      if (done < paths.length) await breathe();
    }
  } finally {
    workers?.close();
  }
  return isRoutingChanged;
}
