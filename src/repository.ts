import type { Progress, UpdateOptions } from "./indexer/context.ts";
import { Session } from "./indexer/session.ts";
import type { ExploreOptions, ExploreResult } from "./operations/explore/explore.ts";
import type { ExportOptions, Graph } from "./operations/export/export.ts";
import type { FetchResult } from "./operations/fetch/fetch.ts";
import type { ImpactOptions, ImpactResult } from "./operations/impact/impact.ts";
import type { LiftBatch, LiftNextOptions, LiftOptions, LiftResult, LiftSubmitResult } from "./operations/lift/lift.ts";
import type { AgentOptions, AgentResult } from "./operations/locate/agent.ts";
import type { LocateOptions, LocateResult } from "./operations/locate/locate.ts";
import type { MapOptions, MapResult } from "./operations/map/map.ts";
import type { PackOptions, PackResult } from "./operations/pack/pack.ts";
import type { DocResult, FormatResult, LineResult } from "./operations/pack/query.ts";
import type { ReachOptions, ReachResult } from "./operations/reach/reach.ts";
import type { BlueprintOptions } from "./operations/rebuild/blueprint.ts";
import type { Blueprint } from "./operations/rebuild/format.ts";
import type { Plan, PlanOptions } from "./operations/rebuild/plan.ts";
import type { SearchOptions, SearchResult } from "./operations/search/search.ts";
import type { IndexResult, StatusResult } from "./operations/status/status.ts";
import type { Viewer, ViewOptions } from "./viewer/server.ts";
import type { ViewPageOptions } from "./viewer/share.ts";
import { findRoot } from "./workspace/root.ts";

export interface OpenOptions {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}

/** Each method first brings the graph up to date with the files on disk. Failures are `RpgraphError`s. */
export interface Repository {
  readonly root: string;
  index(options?: UpdateOptions): Promise<IndexResult>;
  status(): Promise<StatusResult>;
  map(options?: MapOptions): Promise<MapResult>;
  search(text: string | string[], options?: SearchOptions): Promise<SearchResult>;
  fetch(ids: string | string[]): Promise<FetchResult>;
  explore(ids: string | string[], options?: ExploreOptions): Promise<ExploreResult>;
  export(options?: ExportOptions): Promise<Graph>;
  locate(text: string, options?: LocateOptions): Promise<LocateResult>;
  /** Sends the text, and the code that the model asks for, to a language model. */
  locateWithAgent(text: string, options?: AgentOptions): Promise<AgentResult>;
  impact(options?: ImpactOptions): Promise<ImpactResult>;
  reach(options?: ReachOptions): Promise<ReachResult>;
  /** Sends source code to a language model. */
  lift(options?: LiftOptions): Promise<LiftResult>;
  liftNext(options?: LiftNextOptions): Promise<LiftBatch>;
  liftSubmit(answer: unknown): Promise<LiftSubmitResult>;
  plan(options?: PlanOptions): Promise<Plan>;
  /** All but the function bodies, for `rebuild`. It is plain JSON. */
  blueprint(options?: BlueprintOptions): Promise<Blueprint>;
  /** Serves the map on this machine's loopback address, until the viewer is closed. */
  view(options?: ViewOptions): Promise<Viewer>;
  /** The map as one self-contained HTML page. */
  viewPage(options?: ViewPageOptions): Promise<string>;
  /** Writes the graph, the code and its notes to one sealed file. */
  pack(file: string, options?: PackOptions): Promise<PackResult>;
  notesDoc(id: string): Promise<DocResult>;
  notesLine(path: string, line: number): Promise<LineResult>;
  notesFormat(path?: string): Promise<FormatResult>;
  /** Closes the index. A later call opens it again. */
  close(): Promise<void>;
}

const EAGER = { eager: true };

/** Opens the repository that holds a folder: by default, the working directory. Nothing is indexed until the first call. */
export async function openRepository(directory?: string, options: OpenOptions = {}): Promise<Repository> {
  const root = findRoot(directory ?? ".", directory !== undefined);
  const ignore = (): void => undefined;
  const session = new Session(root, { progress: options.onProgress ?? ignore, warn: options.onWarning ?? ignore });
  // Each operation is loaded when it is first used, so that a command starts fast.
  return {
    root,
    index: async (how) => {
      const result = await session.run((await import("./operations/status/status.ts")).indexResult, how);
      if (how?.embeddings !== undefined) {
        (await import("./operations/search/lost-embeddings.ts")).markEmbeddings(root, how.embeddings !== false);
      }
      return result;
    },
    status: async () => session.run((await import("./operations/status/status.ts")).status),
    map: (how) =>
      session.run(async ({ store }) => {
        const { nodeOf } = await import("./operations/shared/resolve.ts");
        return (await import("./operations/map/map.ts")).map(store.hierarchy, how, (id) => nodeOf(store, id));
      }),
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
    export: (how) =>
      session.run(async (context) => (await import("./operations/export/export.ts")).exportGraph(context, how)),
    locate: (text, how) =>
      session.run(async (context) => (await import("./operations/locate/locate.ts")).locate(context, text, how), EAGER),
    locateWithAgent: async (text, how) =>
      (await import("./operations/locate/agent.ts")).locateWithAgent(session, text, how),
    impact: (how) =>
      session.run(async (context) => (await import("./operations/impact/impact.ts")).impact(context, how), {
        exclusive: true,
      }),
    reach: (how) =>
      session.run(async (context) => (await import("./operations/reach/reach.ts")).reach(context, how), {
        exclusive: how?.check || how?.pin,
      }),
    lift: async (how) => (await import("./operations/lift/lift.ts")).lift(session, how),
    liftNext: async (how) => (await import("./operations/lift/lift.ts")).liftNext(session, how),
    liftSubmit: async (answer) => (await import("./operations/lift/lift.ts")).liftSubmit(session, answer),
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
}
