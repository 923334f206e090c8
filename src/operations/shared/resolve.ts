// Turns what a user typed into the ID of a node, or into an error that names the near matches.
import { posix } from "node:path";
import { RpgraphError } from "../../graph/errors.ts";
import { featureId, fileId, splitId } from "../../graph/ids.ts";
import { nearest } from "../../graph/nearest.ts";
import type { GraphNode } from "../../graph/types.ts";
import type { Context } from "../../indexer/query-context.ts";
import { toGraphNode } from "../../store/hierarchy.ts";
import { publicNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import { graphPath } from "../../workspace/paths.ts";
import { resolveFeature } from "../map/resolve-feature.ts";
import { whyNotIndexed } from "./unseen.ts";

const MAX_ID_LENGTH = 4096;
const SHOWN = 10;

/** The node that an ID from the graph itself stands for. */
export function nodeOf(store: Store, id: string): GraphNode | undefined {
  const stored = store.nodes.get(id);
  if (stored) return publicNode(stored);
  const abstract = id.startsWith("feature:") ? store.hierarchy.node(id.slice("feature:".length)) : undefined;
  return abstract && toGraphNode(abstract);
}

/** The ID that a user means: by ID in any spelling, by a name or path ending that is unique, as `path:line`, or by URL. */
export async function resolveId(context: Context, text: string): Promise<string> {
  const { store } = context;
  if (!text.trim() || text.length > MAX_ID_LENGTH) {
    throw new RpgraphError("usage", `An ID has from 1 to ${MAX_ID_LENGTH} characters.`);
  }
  if (nodeOf(store, text)) return text;
  const places = (): string[] => store.hierarchy.nodes().map((node) => node.place);
  if (text.startsWith("feature:")) return featureId(resolveFeature(places(), text));
  const found =
    (await bySemanticId(context, text)) ??
    (await byRequest(context, text)) ??
    candidates(context, text).map((node) => node.id);
  if (found.length > 1) {
    const more = found.length > SHOWN ? `\n  and ${found.length - SHOWN} more` : "";
    const list = found.slice(0, SHOWN).join("\n  ");
    throw new RpgraphError("ambiguous_id", `"${text}" names ${found.length} nodes. Give one of:\n  ${list}${more}`);
  }
  if (found[0]) return found[0];
  const place = places().find((each) => each.toLowerCase() === text.toLowerCase());
  if (place) return featureId(place);
  throw unknownId(context, text);
}

/** A URL, or a method and a path. A path alone is a route only if it is no file. */
async function byRequest(context: Context, text: string): Promise<string[] | undefined> {
  if (!/\/|^route:/i.test(text)) return undefined;
  const { parseRequest, routesMeant, whyNoRoute } = await import("./urls.ts");
  const request = parseRequest(text);
  if (!request || candidates(context, text).length > 0) return undefined;
  const ids = routesMeant(context.store, text).map(({ id }) => id);
  if (ids.length > 0 || !request.isCertain) return ids;
  throw new RpgraphError("unknown_id", `No route answers "${text}". ${whyNoRoute(context.store, request)}`);
}

async function bySemanticId({ root, store }: Context, text: string): Promise<string[] | undefined> {
  if (!/->|^MODULE#|^grafema:/i.test(text)) return undefined;
  const { nativeIdsOf, parseSemanticId } = await import("../../graph/semantic-ids.ts");
  const authorities = [await (await import("../id/id.ts")).authorityOf(root)];
  const semantic = parseSemanticId(text, {
    authorities,
    isFile: (path) => store.nodes.get(fileId(path)) !== undefined,
  });
  return semantic?.path === undefined ? undefined : nativeIdsOf(semantic, store.nodes.inFile(semantic.path));
}

function filesEndingIn({ root, store }: Context, typed: string): string[] {
  const path = graphPath(root, typed.replace(/^…\//, ""));
  if (store.nodes.get(fileId(path))) return [path];
  const named = store.nodes.named(posix.basename(path));
  return named.filter((node) => node.localId === "" && node.path.endsWith(`/${path}`)).map((node) => node.path);
}

function lastName(dotted: string): string {
  return dotted.replace(/#\d+$/, "").split(".").at(-1) ?? "";
}

function endingIn(nodes: StoredNode[], dotted: string): StoredNode[] {
  const exact = nodes.filter((node) => node.localId === dotted);
  return exact.length > 0 && dotted.includes(".")
    ? exact
    : nodes.filter((node) => `.${node.localId}`.endsWith(`.${dotted}`));
}

export function candidates(context: Context, text: string): StoredNode[] {
  const { nodes } = context.store;
  const files = filesEndingIn(context, text).flatMap((path) => nodes.get(fileId(path)) ?? []);
  if (files.length > 0) return files;
  const [, typedPath, name] = /^(.*[^:]):([^:]+)$/.exec(text) ?? [];
  if (typedPath === undefined || name === undefined) {
    const dotted = text.replace(/::|#(?!\d)/g, ".").replace(/\(\)$/, "");
    const found = endingIn(nodes.named(lastName(dotted)), dotted);
    return found.toSorted((a, b) => Number(a.role !== "source") - Number(b.role !== "source"));
  }
  return filesEndingIn(context, splitId(fileId(typedPath)).path).flatMap((path) => {
    const all = nodes.inFile(path);
    if (/^\d+$/.test(name))
      return all.filter(({ lines }) => lines[0] <= Number(name) && Number(name) <= lines[1]).slice(-1);
    const exact = all.filter((node) => node.localId === name);
    return exact.length > 0 ? exact : endingIn(all, name);
  });
}

function unknownId(context: Context, text: string): RpgraphError {
  const { nodes } = context.store;
  const { path, localId } = splitId(text);
  const reason = whyNotIndexed(context, path);
  if (reason) return new RpgraphError("unknown_id", `${path} is not indexed: ${reason}.`);
  const own = nodes.inFile(path);
  const wanted = localId !== undefined || !text.includes("/") ? lastName(localId ?? text) : posix.basename(path);
  const inFile = nearest(
    localId ?? "",
    own.map((node) => node.localId),
  );
  const close =
    nodes.named(wanted).length > 0
      ? wanted
      : (nearest(posix.basename(text), nodes.names()) ?? nearest(wanted, nodes.names()));
  const near = [...own.filter((node) => localId && node.localId === inFile), ...(close ? nodes.named(close) : [])];
  const ids = [...new Set(near.map((node) => node.id))].slice(0, 5);
  const hint = ids.length > 0 ? `Near matches:\n  ${ids.join("\n  ")}` : "Search for it to get its ID.";
  return new RpgraphError("unknown_id", `There is no node "${text}". ${hint}`);
}
