// Reads the index into the shapes of `protocol.ts`, for the server and for a shared page.
import { hash } from "node:crypto";
import { basename, posix } from "node:path";
import { RpgraphError } from "../graph/errors.ts";
import { fileId } from "../graph/ids.ts";
import { folderSizes, mainFolders } from "../hierarchy/main-folders.ts";
import type { Context } from "../indexer/context.ts";
import { handlersOf } from "../operations/shared/handlers.ts";
import { dependenciesOf, dependentsOf, type Neighbor, possibleUsesOf } from "../operations/shared/neighbors.ts";
import { toGraphNode } from "../store/hierarchy.ts";
import { publicNode, routeNode, type StoredNode } from "../store/nodes.ts";
import type { Store } from "../store/store.ts";
import { readText } from "../workspace/read.ts";
import type { CodeNode, FileLinks, FileView, Link, Neighbors, Overview, Source } from "./protocol.ts";

export function overview({ root, store }: Context): Overview {
  return store.memo("viewer overview", () => {
    const nodes = store.hierarchy.nodes();
    const numbers = new Map(nodes.map(({ place }, index) => [place, index]));
    const sizes = folderSizes(store.hierarchy.places().keys());
    return {
      name: basename(root),
      places: nodes.map((node) => ({
        ...toGraphNode(node),
        folders: mainFolders(store.hierarchy.pathsWithin(node.place), sizes),
      })),
      placed: store.hierarchy
        .placements()
        .map(({ id, kind, place, lineCount }) => ({ id, kind, place: numbers.get(place) ?? -1, lines: lineCount })),
      resources: store.nodes.resources().map(({ id, lines }) => ({ id, lines: lines[1] })),
      routes: store.routes.all().map((route) => ({
        id: route.id,
        file: fileId(route.path),
        handlers: handlersOf(store, route).map(({ id }) => id),
        apart: route.role !== "source",
      })),
      skipped: store.files.skipped().length,
    };
  });
}

/** A digest of content, not a count of writes: `impact` writes to the index too, and changes nothing. */
export function graphVersion(context: Context): string {
  const { store, settings } = context;
  return store.memo("viewer version", () => {
    const lifted = store.sql.column("SELECT group_concat(n || stale || model) FROM nodes WHERE model NOT NULL");
    const parts = [
      overview(context),
      store.files.all(),
      store.files.resources.all(),
      lifted,
      store.meta("manifests"),
      settings.text,
    ];
    return hash("sha1", JSON.stringify(parts));
  });
}

export function fileLinks(context: Context): FileLinks {
  const { store } = context;
  return store.memo("viewer links", () => {
    const { placed } = overview(context);
    const indexes = new Map(placed.map(({ id }, index) => [id, index]));
    const numbers = new Map(store.files.all().map(({ path, n }) => [fileId(path), n]));
    return placed.map(({ id }) => {
      const n = numbers.get(id);
      const paths = n === undefined ? [] : store.links.filesLinkedWith(n, "dependencies");
      return paths.flatMap((path) => indexes.get(fileId(path)) ?? []);
    });
  });
}

function unknown(id: string): RpgraphError {
  return new RpgraphError("unknown_id", `${id} is not in the graph. It may have been renamed or removed.`);
}

/** Only a file that the index holds is ever read. Docs quote the source, so they go with it. */
export function fileView(context: Context, path: string, withSource: boolean): FileView {
  const stored = context.store.nodes.inFile(path);
  const [file] = stored;
  if (!file) throw unknown(path);
  const ids = new Map(stored.map(({ n, id }) => [n, id]));
  const outline = withSource ? context.store.outline(path) : undefined;
  const entries = new Map(outline?.entries.map((entry) => [entry.localId, entry]));
  const nodes = stored.map((node): CodeNode => {
    const entry = entries.get(node.localId);
    const parent = node.parent === undefined ? undefined : ids.get(node.parent);
    return {
      ...publicNode(node),
      lines: node.lines,
      parent,
      doc: (entry ?? outline)?.doc,
    };
  });
  const routes = context.store.routes
    .inFile(file.n)
    .map((route) => ({ ...publicNode(routeNode(route)), lines: route.lines }));
  return { nodes, routes, source: withSource ? sourceOf(context, file) : undefined };
}

function sourceOf({ root, store }: Context, { n, path }: StoredNode): Source {
  const mentions = [
    ...store.links.fromFile(n),
    ...store.routes.inFile(n).flatMap((route) => store.links.from(route.n)),
  ].flatMap(({ target, sites }): Source["mentions"] => {
    const { id, kind } = store.nodes.at(target);
    return kind === "file" ? [] : sites.map((line) => [line, id]);
  });
  const language = store.files.get(path)?.language ?? posix.extname(path).slice(1).toLowerCase();
  return { text: readText(root, path) ?? "", language, mentions };
}

export function neighbors({ store }: Context, id: string): Neighbors {
  const node = store.nodes.get(id);
  if (!node) throw unknown(id);
  return { ...provenLinks(store, node), possible: possibleLinks(store, node) };
}

function linkTo({ id, role }: StoredNode, edge: string, via?: string): Link {
  return { id, edge, via, role: role === "source" ? undefined : role };
}

function productFirst(links: Link[]): Link[] {
  return links.toSorted((a, b) => Number(a.role !== undefined) - Number(b.role !== undefined));
}

export function provenLinks(store: Store, node: StoredNode): Omit<Neighbors, "possible"> {
  const used = dependenciesOf(store, node);
  const link = ({ node: other, edge }: Neighbor): Link => linkTo(other, edge.kind, edge.via);
  if (node.kind !== "file") return { uses: used.map(link), users: productFirst(dependentsOf(store, node).map(link)) };
  const files = (direction: "dependencies" | "dependents"): Link[] =>
    store.links
      .filesLinkedWith(node.n, direction)
      .flatMap((path) => store.nodes.get(fileId(path)) ?? [])
      .map((file) => linkTo(file, "depends_on"));
  // A file's own code can read a resource or send a request, and neither is among the files that it depends on.
  const others = used.filter(({ node: { kind } }) => kind === "resource" || kind === "route").map(link);
  return { uses: [...files("dependencies"), ...others], users: productFirst(files("dependents")) };
}

export function possibleLinks(store: Store, node: StoredNode): Link[] {
  return possibleUsesOf(store, node).map(({ from }) => ({ id: from, edge: "possible" }));
}
