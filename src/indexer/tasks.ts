// The work that a pool can do, on a worker or here. Each kind loads its own modules, and only once it is wanted.
import type { linkShared } from "./link-worker.ts";
import type { parseFile } from "./parse-file.ts";
import type { parseResource } from "./parse-resource.ts";

interface Tasks {
  source: typeof parseFile;
  resource: typeof parseResource;
  link: typeof linkShared;
}

export type TaskName = keyof Tasks;
export type JobOf<T extends TaskName> = Parameters<Tasks[T]>[0];
export type OutcomeOf<T extends TaskName> = Awaited<ReturnType<Tasks[T]>>;

const LOADERS: { [T in TaskName]: () => Promise<Tasks[T]> } = {
  source: async () => (await import("./parse-file.ts")).parseFile,
  resource: async () => (await import("./parse-resource.ts")).parseResource,
  link: async () => (await import("./link-worker.ts")).linkShared,
};

const loaded: Partial<Record<TaskName, Promise<unknown>>> = {};

export async function runTask<T extends TaskName>(task: T, job: JobOf<T>): Promise<OutcomeOf<T>> {
  loaded[task] ??= LOADERS[task]();
  return ((await loaded[task]) as (job: JobOf<T>) => OutcomeOf<T>)(job);
}
