// The library's repository: binds each operation to one session.
import type { Progress } from "./indexer/context.ts";
import { Session } from "./indexer/session.ts";
import type { Operations } from "./operations/operations.ts";
import { checkMethods } from "./operations/shared/arguments.ts";
import type { Viewer, ViewOptions } from "./viewer/server.ts";
import type { ViewPageOptions } from "./viewer/share.ts";
import { findRoot } from "./workspace/root.ts";

export interface OpenOptions {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}

/** Each method first brings the graph up to date with the files on disk. Failures are `RpgraphError`s. */
export interface Repository extends Operations {
  /** Serves the map on this machine's loopback address, until the viewer is closed. */
  view(options?: ViewOptions): Promise<Viewer>;
  /** The map as one self-contained HTML page. */
  viewPage(options?: ViewPageOptions): Promise<string>;
  /** Closes the index. A later call opens it again. */
  close(): Promise<void>;
}

const EAGER = { eager: true };

/** Opens the repository that holds a folder: by default, the working directory. Nothing is indexed until the first call. */
export async function openRepository(directory?: string, options: OpenOptions = {}): Promise<Repository> {
  const root = findRoot(directory ?? ".", directory !== undefined);
  const ignore = (): void => undefined;
  return bindOperations(
    new Session(root, { progress: options.onProgress ?? ignore, warn: options.onWarning ?? ignore }),
  );
}

export function bindOperations(session: Session): Repository {
  const { root } = session;
  // Each operation is loaded when it is first used, so that a command starts fast.
  const repository: Repository = {
    root,
    index: async (how) => {
      if (how?.import !== undefined) await session.importIndex(how.import);
      const result = await session.run((await import("./operations/status/status.ts")).indexResult, how);
      if (how?.embeddings !== undefined) {
        (await import("./operations/search/lost-embeddings.ts")).markEmbeddings(root, how.embeddings !== false);
      }
      if (how?.export !== undefined) await session.exportIndex(how.export);
      return result;
    },
    status: async () => session.run((await import("./operations/status/status.ts")).status),
    map: (how) => session.run(async (context) => (await import("./operations/map/map.ts")).map(context, how)),
    mapPage: (how) => session.run(async (context) => (await import("./operations/map/page.ts")).mapPage(context, how)),
    audit: () => session.run(async (context) => (await import("./operations/audit/audit.ts")).audit(context)),
    search: (text, how) =>
      session.run(async (context) => (await import("./operations/search/search.ts")).search(context, text, how), EAGER),
    fetch: (ids) =>
      session.run(
        async (context) => (await import("./operations/fetch/fetch.ts")).fetchNodes(context, [ids].flat()),
        EAGER,
      ),
    explore: (ids, how) =>
      session.run(
        async (context) => (await import("./operations/explore/explore.ts")).explore(context, [ids].flat(), how),
        EAGER,
      ),
    routes: (text, how) =>
      session.run(async (context) => (await import("./operations/routes/routes.ts")).routes(context, text, how), EAGER),
    export: (how) =>
      session.run(async (context) => (await import("./operations/export/export.ts")).exportGraph(context, how)),
    locate: (text, how) =>
      session.run(async (context) => (await import("./operations/locate/locate.ts")).locate(context, text, how), EAGER),
    locateWithAgent: async (text, how) => {
      const { agentTools } = await import("./operations/locate/agent-tools.ts");
      const tools = agentTools(await (await import("./operations/table.ts")).loadTools(), repository);
      return (await import("./operations/locate/agent.ts")).locateWithAgent(session, tools, text, how);
    },
    impact: (how) =>
      session.run(async (context) => (await import("./operations/impact/impact.ts")).impact(context, how), {
        exclusive: true,
      }),
    observe: (files) =>
      session.run(
        async (context) => (await import("./operations/observe/observe.ts")).observe(context, [files].flat()),
        {
          exclusive: true,
        },
      ),
    reach: (how) =>
      session.run(async (context) => (await import("./operations/reach/reach.ts")).reach(context, how), {
        exclusive: how?.check || how?.pin,
      }),
    lift: async (how) => (await import("./operations/lift/lift.ts")).lift(session, how),
    liftNext: async (how) => (await import("./operations/lift/lift.ts")).liftNext(session, how),
    liftSubmit: async (answer: unknown) => (await import("./operations/lift/lift.ts")).liftSubmit(session, answer),
    mend: async () => (await import("./operations/mend/mend.ts")).mend(root),
    plan: (how) => session.run(async (context) => (await import("./operations/rebuild/plan.ts")).plan(context, how)),
    blueprint: (how) =>
      session.run(async (context) => (await import("./operations/rebuild/blueprint.ts")).blueprint(context, how)),
    view: async (how) => (await import("./viewer/server.ts")).serve(session, how),
    viewPage: async (how) => (await import("./viewer/share.ts")).sharedPage(session, how),
    pack: (file, how) =>
      session.run(async (context) => (await import("./operations/pack/pack.ts")).pack(context, file, how)),
    notesDoc: (id) => session.run(async (context) => (await import("./operations/pack/live.ts")).notesDoc(context, id)),
    notesLine: (path, line) =>
      session.run(async (context) => (await import("./operations/pack/live.ts")).notesLine(context, path, line)),
    notesFormat: (path) =>
      session.run(async (context) => (await import("./operations/pack/live.ts")).notesFormat(context, path)),
    close: () => session.close(),
  };
  return checkMethods(repository);
}
