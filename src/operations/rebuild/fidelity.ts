// Measures how much of a blueprint the rebuilt code has, for the report that ends every run.
import { at, groupBy } from "../../graph/collections.ts";
import { definitionId, fileId, splitId } from "../../graph/ids.ts";
import type { DependencyKind } from "../../graph/types.ts";
import type { Reporter } from "../../indexer/context.ts";
import { languageOf } from "../../languages/registry.ts";
import { linkProject } from "../../link/memory.ts";
import type { SourceFile } from "../../link/workspace.ts";
import { Unparsable } from "../../syntax/grammar.ts";
import { listFiles } from "../../workspace/list.ts";
import { loadSettings } from "../../workspace/settings.ts";
import type { Design } from "./design.ts";
import { isStub, layoutOf } from "./hollow.ts";
import type { Output } from "./output.ts";

export interface Share {
  done: number;
  total: number;
}

/** The output folder against the blueprint. */
export interface Fidelity {
  /** Planned definitions that are there, as stubs or not. */
  definitions: Share;
  /** Of those with a body to write, the ones that are no longer stubs. */
  implemented: Share;
  /** Subcategories in which every definition is there and implemented. */
  subcategories: Share;
  /** The blueprint's dependency edges that the new code has too, by kind. */
  edges: Partial<Record<DependencyKind, Share>>;
  /** Planned files that are there. */
  files: Share;
  lines: { rebuilt: number; original: number };
  /** Planned definitions that are gone, definitions that were not planned, and files that have syntax errors. */
  missing: string[];
  extra: string[];
  broken: string[];
}

interface Found {
  sources: Map<string, SourceFile>;
  /** The unit of each definition. */
  owners: Map<string, string>;
  /** Whether each unit outside the kept files is a stub. */
  stubs: Map<string, boolean>;
  lines: number;
  broken: string[];
}

async function readOutput(
  output: Output,
  paths: string[],
  extensions: Record<string, string>,
  { progress }: Reporter,
): Promise<Found> {
  const found: Found = { sources: new Map(), owners: new Map(), stubs: new Map(), lines: 0, broken: [] };
  for (const [done, path] of paths.entries()) {
    progress({ stage: "comparing with the blueprint", done, total: paths.length });
    const file = output.files.get(path);
    const language = file ? file.language : languageOf(path, extensions);
    const text = language && output.read(path);
    if (!language || text === undefined) continue;
    const layout = await layoutOf(language, text).catch((error: unknown) => {
      if (!(error instanceof Unparsable)) throw error;
    });
    if (!file?.kept && (layout?.outline.broken ?? true)) found.broken.push(path);
    if (!layout) continue;
    found.sources.set(path, { language, facts: layout.facts });
    const ids = layout.outline.entries.map((entry) => definitionId(path, entry.localId));
    for (const [index, id] of ids.entries()) found.owners.set(id, at(ids, at(layout.owners, index)));
    if (file?.kept) continue;
    found.lines += layout.outline.lineCount;
    for (const [localId, unit] of layout.units) found.stubs.set(definitionId(path, localId), isStub(layout, unit));
  }
  return found;
}

function shareOf<T>(items: Iterable<T>, isDone: (item: T) => boolean): Share {
  const all = [...items];
  return { done: all.filter(isDone).length, total: all.length };
}

/** Reads the folder afresh, so that it counts edits by hand and files that an agent added. */
export async function fidelity(output: Output, design: Design, reporter: Reporter): Promise<Fidelity> {
  const settings = await loadSettings(output.root);
  const paths = [...new Set([...output.files.keys(), ...(await listFiles(output.root, settings)).paths])];
  const { sources, owners, stubs, lines, broken } = await readOutput(output, paths, settings.extensions, reporter);
  const recovered = new Set<string>();
  const unitOf = ({ path, localId }: { path: string; localId?: string }): string | undefined =>
    localId === undefined ? fileId(path) : owners.get(definitionId(path, localId));
  for (const { edges } of (await linkProject(paths, sources, (path) => output.read(path))).values()) {
    for (const { from, to, kind } of edges) recovered.add(`${unitOf(from)}\0${unitOf(to)}\0${kind}`);
  }
  const tasks = design.batches.flat();
  const planned = new Set(tasks.map((task) => task.id));
  const isDone = ({ id }: { id: string }): boolean => stubs.get(id) === false;
  // An edge into a file that the output does not hold cannot be found there.
  const edges = groupBy(
    design.edges.filter(({ to }) => output.files.has(splitId(to).path)),
    (edge) => edge.kind,
  );
  const files = [...output.files.values()].filter((file) => !file.kept);
  return {
    definitions: shareOf(planned, (id) => stubs.has(id)),
    implemented: shareOf(
      tasks.filter((task) => task.tokens > 0),
      isDone,
    ),
    subcategories: shareOf(groupBy(tasks, (task) => task.feature).values(), (group) => group.every(isDone)),
    edges: Object.fromEntries(
      [...edges].map(([kind, all]) => [kind, shareOf(all, ({ from, to }) => recovered.has(`${from}\0${to}\0${kind}`))]),
    ),
    files: shareOf(files, (file) => sources.has(file.path)),
    lines: { rebuilt: lines, original: files.reduce((sum, file) => sum + (file.lines ?? 0), 0) },
    missing: [...planned].filter((id) => !stubs.has(id)).sort(),
    extra: [...stubs.keys()].filter((id) => !planned.has(id)).sort(),
    broken,
  };
}
