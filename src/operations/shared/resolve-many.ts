// For the commands that can take several nodes where the user named one thing.
import { RpgraphError } from "../../graph/errors.ts";
import { fileId } from "../../graph/ids.ts";
import type { Context } from "../../indexer/query-context.ts";
import { pathMatcher } from "../../workspace/path-matcher.ts";
import { candidates, resolveId } from "./resolve.ts";

const METHOD = /^(route:)?(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY)$/i;

/** A shell splits `GET /users` in two unless it is quoted. */
export function joinMethods(texts: string[]): string[] {
  const joined: string[] = [];
  for (const text of texts) {
    const continues = METHOD.test(joined.at(-1) ?? "") && /^(\/|https?:|localhost)/.test(text);
    joined.push(continues ? `${joined.pop()} ${text}` : text);
  }
  return joined;
}

/** The definitions that a name stands for, if they are overloads of one another. A whole ID names one alone. */
function overloadsOf(context: Context, text: string): string[] {
  const { nodes } = context.store;
  const named = nodes.get(text) || /[#:]\d+$/.test(text) || text.length > 1000 ? [] : candidates(context, text);
  const [first] = named;
  const plain = (id: string): string => id.replace(/#\d+$/, "");
  if (!first?.localId || named.some(({ id }) => plain(id) !== plain(first.id))) return [];
  const overloads = nodes.inFile(first.path).filter(({ id }) => plain(id) === plain(first.id));
  return overloads.length > 1 ? overloads.map(({ id }) => id) : [];
}

/**
 * As `resolveId`, but a name stands for each of its overloads, a URL for each route that would answer it, and with
 * `folders` a folder for its files.
 */
export async function resolveMany(context: Context, texts: string[], { folders = false } = {}): Promise<string[]> {
  const ids: string[] = [];
  for (const text of joinMethods(texts)) {
    try {
      const overloads = overloadsOf(context, text);
      ids.push(...(overloads.length > 0 ? overloads : [await resolveId(context, text)]));
    } catch (error) {
      if (!(error instanceof RpgraphError) || error.code === "usage") throw error;
      const routes =
        error.code === "ambiguous_id"
          ? (await import("./urls.ts")).routesMeant(context.store, text).map(({ id }) => id)
          : [];
      const files = folders && error.code === "unknown_id" ? filesUnder(context, text) : [];
      if (routes.length + files.length === 0) throw error;
      ids.push(...routes, ...files);
    }
  }
  return ids;
}

function filesUnder({ root, store }: Context, text: string): string[] {
  if (!/^[^:]{1,1000}$/.test(text)) return [];
  const paths = store.files.all().map(({ path }) => path);
  return paths.filter(pathMatcher(root, text, paths)).map(fileId);
}
