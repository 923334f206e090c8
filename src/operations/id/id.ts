import { basename } from "node:path";
import { RpgraphError } from "../../graph/errors.ts";
import { splitId } from "../../graph/ids.ts";
import { authorityOfRemote, formatCompact, formatUri, parseSemanticId } from "../../graph/semantic-ids.ts";
import { originUrl } from "../../workspace/git.ts";
import { pathWithin } from "../../workspace/paths.ts";
import { readSource } from "../../workspace/read.ts";
import { findRoot } from "../../workspace/root.ts";
import { loadSettings } from "../../workspace/settings.ts";

export interface ConvertedId {
  path: string | null;
  type: string;
  name: string | null;
  parent: string | null;
  compact: string;
  uri: string;
}

/** The parts of an ID, and both its spellings. Indexes nothing. */
export async function convertId(
  text: string,
  options: { authority?: string; directory?: string } = {},
): Promise<ConvertedId> {
  const root = findRoot(options.directory ?? ".", true);
  const authority = await authorityOf(root, options.authority);
  const isFile = (path: string): boolean =>
    pathWithin(root, path) === path && "bytes" in readSource(root, path, Infinity);
  const { path, localId } = splitId(text.trim());
  const id =
    parseSemanticId(text.trim(), { authorities: [authority], isFile }) ??
    (localId === undefined && isFile(path) ? { path, type: "MODULE" } : undefined);
  if (!id) {
    throw new RpgraphError(
      "usage",
      `${JSON.stringify(text.slice(0, 200))} is not a semantic ID. Give one such as 'src/a.ts->FUNCTION->run', ` +
        "'MODULE#src/a.ts' or a grafema:// URI, in quotes. For those of this repository's definitions, run rpgraph export --ids compact.",
    );
  }
  return {
    path: id.path ?? null,
    type: id.type,
    name: id.name ?? null,
    parent: id.parent ?? null,
    compact: formatCompact(id),
    uri: formatUri(id, authority),
  };
}

/** The authority of a repository's URIs: the one given, the one in its settings, its `origin`, or its folder's name. */
export async function authorityOf(root: string, given?: string): Promise<string> {
  const named = given ?? (await loadSettings(root)).authority;
  if (named === undefined)
    return authorityOfRemote((await originUrl(root)) ?? "") ?? `localhost/${basename(root) || "root"}`;
  const authority = (/:\/\/|@/.test(named) && authorityOfRemote(named)) || named.replace(/^\w+:\/\/|\/+$/g, "");
  if (authority.split("/").some((part) => part === "" || part === "_")) {
    throw new RpgraphError(
      "usage",
      `${JSON.stringify(named)} is not an authority. Give one such as github.com/owner/repo.`,
    );
  }
  return authority;
}
