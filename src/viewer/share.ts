// Builds the page to share: one file with a snapshot of all that the server would answer.
import { ensure } from "../graph/collections.ts";
import { RpgraphError } from "../graph/errors.ts";
import type { Context } from "../indexer/context.ts";
import type { Session } from "../indexer/session.ts";
import { routeNode } from "../store/nodes.ts";
import { fileLinks, fileView, overview, possibleLinks, provenLinks } from "./data.ts";
import { pageHtml } from "./html.ts";
import { unreachedMarks } from "./marks.ts";
import type { Link, Snapshot } from "./protocol.ts";

export interface ViewPageOptions {
  /** Include source code and docs. */
  source?: boolean;
}

export function sharedPage(session: Session, { source = false }: ViewPageOptions = {}): Promise<string> {
  return session.run(async (context) =>
    pageHtml({
      overview: overview(context),
      fileLinks: fileLinks(context),
      files: [...context.store.files.paths(), ...context.store.files.resources.all().map(({ path }) => path)].map(
        (path) => fileView(context, path, source),
      ),
      ...allNeighbors(context),
      unreached: await unreachedMarks(context).catch((error: unknown) => {
        if (!(error instanceof RpgraphError)) throw error;
        // The reason can name folders of this machine, which a reader of the page should not learn.
        context.warn(`The page has no overlay of unreached code: ${error.message}`);
        return { error: "Unreached code could not be worked out when this page was made." };
      }),
    }),
  );
}

/** Gives each distinct value its index in `table`. */
function interner<T>(table: T[]): (value: T) => number {
  const indexes = new Map<string, number>();
  return (value) => ensure(indexes, JSON.stringify(value), () => table.push(value) - 1);
}

function allNeighbors({ store }: Context): Pick<Snapshot, "links" | "lists" | "neighbors"> {
  const links: Link[] = [];
  const lists: number[][] = [];
  const [linkIndex, listIndex] = [interner(links), interner(lists)];
  const pack = (list: Link[]): number => listIndex(list.map(linkIndex));
  const languages = new Map(store.files.all().map(({ n, language }) => [n, language]));
  const byName = new Map<string, number>();
  const nodes = [...store.nodes.all(), ...store.nodes.resources(), ...store.routes.all().map(routeNode)];
  const neighbors = nodes.map((node): Snapshot["neighbors"][number] => {
    const { uses, users } = provenLinks(store, node);
    // Namesakes share their possible callers. A function may be local, and then it has none.
    const key = node.kind === "function" ? node.id : [node.kind, languages.get(node.file), node.name].join("\0");
    return [node.id, pack(uses), pack(users), ensure(byName, key, () => pack(possibleLinks(store, node)))];
  });
  return { links, lists, neighbors };
}
