import { append, compare } from "../../graph/collections.ts";
import { type IdStyle, semanticIdsOf, speller } from "../../graph/semantic-ids.ts";
import { type GraphEdge, type GraphNode, isAbstract } from "../../graph/types.ts";
import { firstFew } from "../shared/format.ts";
import { badGraph, type Fields, isFields, readGraphDocuments } from "./files.ts";
import { ForeignIds } from "./ids.ts";

/** Other tools have their own kinds, which are kept as they spell them. */
export type ForeignNode = Omit<GraphNode, "kind"> & { kind: string };
export type ForeignEdge = Omit<GraphEdge, "kind" | "basis"> & { kind: string; basis?: string };

export interface ForeignGraph {
  /** Sorted, each with the ID that it was declared with. */
  nodes: ForeignNode[];
  /** Sorted, with the derived `depends_on` edges. Both ends of each are IDs of `nodes`. */
  edges: ForeignEdge[];
  /** The endpoints that match no node. Their edges are left out. */
  unmatched: string[];
  /** What was left out, in sentences for the user. */
  warnings: string[];
  /** The ID of the node that a text names in any spelling. */
  resolve(text: string): string | undefined;
  /** Respells IDs. A URI keeps its own authority; others get that of the graph's URIs, or else `authority`. */
  speller(style: IdStyle, authority: string): (id: string) => string;
}

const SPELLINGS = {
  id: ["id", "urn"],
  nodeKind: ["kind", "type"],
  path: ["path", "file"],
  from: ["from", "source", "src"],
  to: ["to", "target", "dst"],
  edgeKind: ["kind", "relation", "type"],
};
const STRUCTURAL = /^(composes|contains|depends_on)$/;
const NAMED = 10;

/** Reads rpgraph's own export, a JSON or YAML document with `nodes` and `edges`, or a folder of these, as one graph. */
export async function loadForeignGraph(fileOrDir: string, options: { authority?: string } = {}): Promise<ForeignGraph> {
  const { documents, ignored } = await readGraphDocuments(fileOrDir);
  const declared = documents.flatMap(({ file, nodes }) =>
    nodes.map((node, index) => readNode(node, `node ${index + 1} of ${file}`)),
  );
  const written = documents.flatMap(({ file, edges }) =>
    edges.map((edge, index) => readEdge(edge, `edge ${index + 1} of ${file}`)),
  );

  const ids = new ForeignIds(declared, options.authority);
  const nodes = declared.filter((node) => ids.declare(node.id)).sort((a, b) => compare(a.id, b.id));
  for (const [native, id] of semanticIdsOf(nodes.filter((node) => !ids.semantic.has(node.id)))) ids.alias(native, id);
  for (const node of nodes) {
    const path = ids.semantic.get(node.id)?.path ?? node.path;
    if (path !== undefined) node.path = path;
    node.kind ||= ids.semantic.get(node.id)?.type ?? "node";
  }

  const { matched, unmatched } = matchEdges(written, ids);
  if (written.length > 0 && matched.length === 0) {
    throw badGraph(
      `No edge in ${fileOrDir} joins two of its nodes. ${counted(unmatched, "endpoint", "no node")} ` +
        "Check that nodes and edges spell their IDs alike, and that all the graph's files are there.",
    );
  }
  const { derived, nodeless } = fileDependencies(nodes, matched, ids);
  const warnings = [
    unmatched.length > 0 &&
      `${counted(unmatched, "endpoint", "no node")} Left out ${written.length - matched.length} of ${written.length} edges.`,
    nodeless.length > 0 && `${counted(nodeless, "path", "no file node")} No depends_on edges were derived for them.`,
    ...ignored.map((file) => `${file} has no nodes or edges, and was ignored.`),
  ];
  return {
    nodes,
    edges: distinct([...matched, ...derived]),
    unmatched,
    warnings: warnings.filter((warning) => warning !== false),
    resolve: (text) => ids.resolve(text),
    speller: (style, authority) => {
      const usual = options.authority ?? [...ids.semantic.values()].find((id) => id.authority)?.authority ?? authority;
      return (id) => speller(ids.semantic, style, ids.semantic.get(id)?.authority ?? usual)(id);
    },
  };
}

function readNode(value: unknown, place: string): ForeignNode {
  const fields = isFields(value) ? value : { id: value };
  const path = field(fields, SPELLINGS.path)?.replace(/^\.\/(?=.)/, "");
  const [first, last] = numbers(fields.lines);
  return {
    id: required(fields, SPELLINGS.id, place),
    kind: field(fields, SPELLINGS.nodeKind)?.trim() ?? "",
    ...(path !== undefined && { path }),
    ...(Array.isArray(fields.paths) && { paths: texts(fields.paths) }),
    ...(first !== undefined && last !== undefined && { lines: [first, last] }),
    features: texts(fields.features),
    origin: fields.origin === "model" ? "model" : "derived",
    ...(fields.stale === true && { stale: true }),
  };
}

function readEdge(value: unknown, place: string): ForeignEdge {
  const fields = isFields(value) ? value : {};
  return {
    from: required(fields, SPELLINGS.from, place),
    to: required(fields, SPELLINGS.to, place),
    kind: field(fields, SPELLINGS.edgeKind)?.trim() || "references",
    ...(typeof fields.basis === "string" && { basis: fields.basis }),
    ...(Array.isArray(fields.sites) && { sites: numbers(fields.sites) }),
  };
}

function field(fields: Fields, names: string[]): string | undefined {
  const value = names
    .map((name) => fields[name])
    .find((value) => (value && typeof value === "string") || typeof value === "number");
  return value === undefined ? undefined : String(value);
}

function required(fields: Fields, names: string[], place: string): string {
  const value = field(fields, names);
  if (value === undefined)
    throw badGraph(`There is no ${names.map((name) => `"${name}"`).join(" or ")} in ${place}. Add one.`);
  return value;
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

function numbers(value: unknown): number[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "number") : [];
}

function matchEdges(edges: ForeignEdge[], ids: ForeignIds): { matched: ForeignEdge[]; unmatched: string[] } {
  const matched: ForeignEdge[] = [];
  const unmatched = new Set<string>();
  for (const edge of edges) {
    const from = ids.resolve(edge.from);
    const to = ids.resolve(edge.to);
    if (from === undefined) unmatched.add(edge.from);
    if (to === undefined) unmatched.add(edge.to);
    if (from !== undefined && to !== undefined) matched.push({ ...edge, from, to });
  }
  return { matched, unmatched: [...unmatched].sort() };
}

/** A `depends_on` edge wherever another crosses from one file to the next. `nodeless` are paths with no file node. */
function fileDependencies(
  nodes: ForeignNode[],
  edges: ForeignEdge[],
  ids: ForeignIds,
): { derived: ForeignEdge[]; nodeless: string[] } {
  const paths = new Map<string, string>();
  const files = new Map<string, string[]>();
  for (const { id, kind, path } of nodes) {
    if (path === undefined || isAbstract(kind)) continue;
    paths.set(id, path);
    const semantic = ids.semantic.get(id);
    if (semantic ? semantic.name === undefined : /^(file|module)$/i.test(kind)) append(files, path, id);
  }
  const nodeless = new Set<string>();
  function fileOf(id: string, path: string): string | undefined {
    const candidates = files.get(path) ?? [];
    if (candidates.length === 0) nodeless.add(path);
    // One graph can hold the same path in two repositories.
    return (
      candidates.find((file) => ids.semantic.get(file)?.authority === ids.semantic.get(id)?.authority) ?? candidates[0]
    );
  }
  const derived = edges.flatMap((edge) => {
    const [fromPath, toPath] = [paths.get(edge.from), paths.get(edge.to)];
    if (STRUCTURAL.test(edge.kind) || !fromPath || !toPath || (fromPath === toPath && !files.has(toPath))) return [];
    const [from, to] = [fileOf(edge.from, fromPath), fileOf(edge.to, toPath)];
    return from && to && from !== to ? [{ from, to, kind: "depends_on" }] : [];
  });
  return { derived, nodeless: [...nodeless].sort() };
}

/** Sorted, and each once, with the sites of all its copies. */
function distinct(edges: ForeignEdge[]): ForeignEdge[] {
  const order = (a: ForeignEdge, b: ForeignEdge): number =>
    compare(a.from, b.from) || compare(a.to, b.to) || compare(a.kind, b.kind);
  const kept: ForeignEdge[] = [];
  for (const edge of edges.sort(order)) {
    const last = kept.at(-1);
    if (!last || order(last, edge) !== 0) kept.push(edge);
    else if (edge.sites) last.sites = [...new Set([...(last.sites ?? []), ...edge.sites])].sort((a, b) => a - b);
  }
  return kept;
}

function counted(names: string[], noun: string, outcome: string): string {
  const shown = firstFew(
    names.map((name) => JSON.stringify(name)),
    NAMED,
  );
  return `${names.length} ${noun}${names.length === 1 ? " matches" : "s match"} ${outcome}: ${shown}.`;
}
