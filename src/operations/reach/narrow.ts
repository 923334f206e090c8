// A pin says nothing of the kinds of file that rpgraph could not read when it last moved. Until it moves again, it is
// compared with the code without those files, so that an upgrade alone fails no check.
import type { Context } from "../../indexer/query-context.ts";
import { laterKindOf } from "../../languages/kinds.ts";
import type { LogRow } from "../../store/pins.ts";
import { counted } from "../shared/format.ts";
import type { ReachGraph } from "./graph.ts";
import { repositoryReachGraph } from "./repository.ts";
import type { ReachSettings } from "./settings.ts";

export interface Narrowed {
  graph: ReachGraph;
  note: string;
}

/** Undefined if the pin covers every file. */
export async function graphAsPinned(
  context: Context,
  settings: ReachSettings,
  log: LogRow[],
): Promise<Narrowed | undefined> {
  const { files } = context.store;
  const covered = new Set(log.flatMap(({ reads }) => reads ?? []));
  const notebooks = files.resources.all().filter(({ category }) => category === "notebook");
  const paths = [...files.paths(), ...notebooks.map(({ path }) => path)];
  const kinds = new Map(
    paths.flatMap((path) => {
      const kind = laterKindOf(path, context.settings.extensions);
      return kind && !covered.has(kind) ? [[path, kind]] : [];
    }),
  );
  if (log.length === 0 || kinds.size === 0) return undefined;
  const named = `${counted(kinds.size, "file")} (${[...new Set(kinds.values())].sort().join(" ")})`;
  return {
    graph: await repositoryReachGraph(context, settings, new Set(kinds.keys())),
    note: `The check leaves out ${named} that rpgraph did not read when the pin last moved. rpgraph reach --pin --reason TEXT takes them in.`,
  };
}
