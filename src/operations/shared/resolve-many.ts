// For the commands that can take several nodes where the user named one thing.
import { RpgraphError } from "../../graph/errors.ts";
import { fileId } from "../../graph/ids.ts";
import type { Context } from "../../indexer/query-context.ts";
import { pathMatcher } from "../../workspace/path-matcher.ts";
import { resolveId } from "./resolve.ts";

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

/** As `resolveId`, but a URL stands for each route that would answer it, and with `folders` a folder for its files. */
export async function resolveMany(context: Context, texts: string[], { folders = false } = {}): Promise<string[]> {
  const ids: string[] = [];
  for (const text of joinMethods(texts)) {
    try {
      ids.push(await resolveId(context, text));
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
