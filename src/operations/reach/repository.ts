import { hash } from "node:crypto";
import { append, compare, ensure } from "../../graph/collections.ts";
import { fileId, splitId } from "../../graph/ids.ts";
import type { Context } from "../../indexer/query-context.ts";
import { shapeText } from "../../syntax/shape.ts";
import { resolveId } from "../shared/resolve.ts";
import { IndexedCode } from "./code.ts";
import { FileNames } from "./file-names.ts";
import type { ReachGraph, ReachNode, Step } from "./graph.ts";
import { addImplied } from "./implied.ts";
import { addMentions, namedOutside } from "./mentions.ts";
import { NameIndex } from "./name-index.ts";
import { addNamed } from "./names.ts";
import { addResourceRoots } from "./resources.ts";
import { DefaultRoots } from "./roots.ts";
import { addRoutes } from "./routes.ts";
import type { ReachSettings } from "./settings.ts";
import { Steps } from "./steps.ts";
import { addVariants } from "./variants.ts";

/** The files in `unread` are taken for text that holds no code. */
export async function repositoryReachGraph(
  context: Context,
  settings: ReachSettings,
  unread: ReadonlySet<string> = new Set(),
): Promise<ReachGraph> {
  const code = await IndexedCode.load(context, unread);
  const lookups = { code, names: new NameIndex(code.definitions.values()), fileNames: new FileNames(code) };
  const implied = new Steps();
  addImplied(code, implied);
  addRoutes(context.store, code, implied);
  addVariants(code, implied);
  addNamed(code, lookups.names, implied);
  addMentions(lookups, implied);
  const { launched, suspects } = namedOutside(lookups);
  const { production, tests, notes } = new DefaultRoots(code, launched, settings.public_api);
  addResourceRoots(context.store, { production, tests, suspects });
  const skipped = context.store.files.skipped().length;
  if (skipped > 0)
    notes.push(`What skipped files use may look unreached. rpgraph status lists them: ${skipped} in all.`);

  const nodes = new Map<string, ReachNode>();
  for (const { id, path, role, roots, definitions } of code.files.values()) {
    const ignored = role === "vendored" || roots.stubs?.test(path);
    nodes.set(id, { id, kind: "file", path, test: role !== "source", ignored });
    for (const definition of definitions) nodes.set(definition.id, definition);
  }
  let structure: Map<string, Step[]> | undefined;
  const areas = new Map<string, string>();
  return {
    nodes,
    edges(id) {
      structure ??= structuralEdges(code);
      return [...(code.edges.get(id) ?? []), ...(structure.get(id) ?? [])];
    },
    steps: (id, untaken, provedOnly) => (code.edges.get(id) ?? []).concat(implied.from(id, untaken, provedOnly)),
    channels: new Map([
      ["production", production],
      ["tests", tests],
    ]),
    suspects,
    isolated: isolatedIn(code, nodes, context.store.links.besideCode()),
    notes,
    resolve: (text) => resolveId(context, text),
    areaOf: ({ path = "" }) =>
      ensure(areas, path, () => context.store.hierarchy.placeOf(fileId(path))?.split("/")[0] ?? "Other"),
    shapeOf: (id) => shapeOf(code, id),
  };
}

/** The `contains` and `depends_on` edges, which a channel of the settings may follow. */
function structuralEdges(code: IndexedCode): Map<string, Step[]> {
  const edges = new Map<string, Step[]>();
  for (const file of code.files.values()) {
    for (const { id, parent } of file.definitions) append(edges, parent, { to: id, kind: "contains" });
    const targets = [file, ...file.definitions].flatMap(({ id }) => code.edges.get(id) ?? []);
    for (const to of new Set(targets.map((edge) => code.definitions.get(edge.to)?.file.id ?? edge.to))) {
      if (to !== file.id) append(edges, file.id, { to, kind: "depends_on" });
    }
  }
  return edges;
}

/** Every definition lies in something, so here a node is isolated if no dependency edge touches it or what it holds. */
function isolatedIn(code: IndexedCode, nodes: Map<string, ReachNode>, besideCode: number[]): string[] {
  const touched = new Set(besideCode.map((n) => code.idOf(n)));
  for (const [from, edges] of code.edges) for (const { to } of edges) touched.add(from).add(to);
  for (const id of touched) touched.add(nodes.get(id ?? "")?.parent);
  // The members of an object literal are used through the object.
  for (const { id, kind, owner } of code.definitions.values()) {
    if (owner && owner.kind !== "class" && kind !== "function" && touched.has(owner.id)) touched.add(id);
  }
  return [...nodes.values()].flatMap(({ id, ignored }) => (touched.has(id) || ignored ? [] : [id])).sort(compare);
}

/** A digest of a node's text, without its own name and the names of what it holds and uses. Only the guard asks for it. */
function shapeOf(code: IndexedCode, id: string): string | undefined {
  const definition = code.definitions.get(id);
  const file = definition?.file ?? code.files.get(splitId(id).path);
  if (!file) return undefined;
  const source = code.project.read(file.path) ?? "";
  const [start, end] = definition?.entry.span ?? [0, source.length];
  const inside = file.definitions.filter(({ entry }) => start <= entry.span[0] && entry.span[1] <= end);
  const used = inside.flatMap((each) => code.edges.get(each.id) ?? []).map(({ to }) => code.definitions.get(to));
  const names = new Set([...inside, ...used].map((each) => each?.entry.name));
  const text = shapeText(source.slice(start, end), names);
  return hash("sha256", `${definition?.kind} ${text}`).slice(0, 12);
}
