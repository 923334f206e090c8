// In a folder of clones, the roots, exemptions and wired edges of each clone's settings hold within that clone.
import type { Context } from "../../indexer/query-context.ts";
import { cloneSettings, fromClone } from "../../workspace/clone-files.ts";
import { patternBelow } from "../../workspace/patterns.ts";
import type { ReachGraph } from "./graph.ts";
import { type ReachSettings, reachSettings } from "./settings.ts";

/** Adds a note to the graph for the settings that would change other clones too, and so are left out. */
export async function withClones(context: Context, graph: ReachGraph, settings: ReachSettings): Promise<ReachSettings> {
  const all: ReachSettings[] = [];
  for (const clone of context.store.clones()) {
    const { reach } = await cloneSettings(context.root, clone);
    if (reach === undefined) continue;
    const own = await reachSettings(undefined, reach).catch((error) => Promise.reject(fromClone(clone, error)));
    all.push(rebased(own, clone, graph));
    const left = (["public_api", "exempt_kinds"] as const).filter((key) => own[key] !== undefined);
    const names = [...left, ...(own.channel?.some((each) => each.default_roots === false) ? ["default_roots"] : [])];
    if (names.length > 0)
      graph.notes.push(`Only inside ${clone.slice(0, -1)} do these of its settings apply: ${names.join(", ")}.`);
  }
  if (all.length === 0) return settings;
  // The folder's own come last, so that they decide how a channel is walked.
  all.push(settings);
  return {
    ...settings,
    channel: all.flatMap(({ channel = [] }) => channel),
    exempt: all.flatMap(({ exempt = [] }) => exempt),
    edge: all.flatMap(({ edge = [] }) => edge),
  };
}

function rebased(
  { channel = [], exempt = [], edge = [] }: ReachSettings,
  clone: string,
  graph: ReachGraph,
): ReachSettings {
  const nodes = [...graph.nodes.values()].filter(({ path }) => path?.startsWith(clone));
  // A setting may give only the end of an ID, which need be unique only in its clone.
  const idOf = (text: string): string => {
    if (graph.nodes.has(clone + text)) return clone + text;
    const [found, other] = nodes.filter(({ id }) => id.endsWith(text) && /[/:.]/.test(id.at(-text.length - 1) ?? ""));
    return found && !other ? found.id : clone + text;
  };
  const selection = ({ ids = [], globs = [] }: { ids?: string[]; globs?: string[] }) => ({
    ids: ids.map(idOf),
    globs: globs.flatMap((glob) => patternBelow(clone, glob)),
  });
  return {
    channel: channel.flatMap(({ name, roots, enter, legs }) => {
      if (!roots) return [];
      const { ids, globs } = selection(roots);
      const ofKinds = nodes.flatMap(({ id, kind }) => (roots.kinds?.includes(kind) ? id : []));
      const isShared = graph.channels.has(name) && !enter && !legs;
      return { name: isShared ? name : clone + name, roots: { ids: [...ids, ...ofKinds], globs }, enter, legs };
    }),
    exempt: exempt.map((each) => ({ ...each, ...selection(each), ofClone: true })),
    edge: edge.map((each) => ({
      ...each,
      from: idOf(each.from),
      to: idOf(each.to),
      file: clone + each.file,
      ofClone: true,
    })),
  };
}
