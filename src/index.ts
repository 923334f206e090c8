// The library: its functions, each of which checks its arguments, and every type that they name.
import type { Hub, HubOptions } from "./hub/hub.ts";
import { openGraph as open } from "./operations/graph-file/graph-file.ts";
import * as id from "./operations/id/id.ts";
import * as packs from "./operations/pack/lazy.ts";
import * as rebuilding from "./operations/rebuild/index.ts";
import * as setup from "./operations/setup/setup.ts";
import { checked } from "./operations/shared/arguments.ts";
import * as repository from "./repository.ts";

/** Opens the repository that holds a folder: by default, the working directory. Nothing is indexed until the first call. */
export const openRepository = checked("openRepository", ["text?", "{ onWarning }"], repository.openRepository);
/** Opens a graph that was made elsewhere, from a file or a folder. */
export const openGraph = checked("openGraph", ["text", '{ authority: "host/owner/repo" }'], open);
/** Connects to a hub: by default, the one that `RPGRAPH_HUB_URL` names. It needs the packages pg and graphile-worker. */
export const openHub = checked(
  "openHub",
  ["text?", "{ onWarning }"],
  async (url?: string, options?: HubOptions): Promise<Hub> => (await import("./hub/hub.ts")).openHub(url, options),
);
/** Converts between the compact and URI spellings of an ID. */
export const convertId = checked("convertId", ["text", '{ authority: "host/owner/repo" }'], id.convertId);
/** Registers the MCP server with a client. */
export const setupClient = checked("setupClient", ["text", "{ note: true }"], setup.setupClient);
/** Restores a pack's files below a folder. It writes all of them or none, and overwrites nothing. */
export const unpack = checked("unpack", ["text", "text", "{ passphrase }"], packs.unpack);
/** Opens a pack's notes with either passphrase. The code stays encrypted. */
export const openPackNotes = checked("openPackNotes", ["text", "{ passphrase }"], packs.openPackNotes);
/** Writes a blueprint's skeleton into a folder and, with a model or an agent, the bodies too. It needs no repository. */
export const rebuild = checked("rebuild", ["any", "text", "{ skeleton: true }"], rebuilding.rebuild);

export { type ErrorCode, RpgraphError } from "./graph/errors.ts";
export type { Basis, Direction, EdgeKind, GraphEdge, GraphNode, Lines, NodeKind, SkippedFile } from "./graph/types.ts";
export type { Hub, HubOptions, HubServeOptions, HubStatus } from "./hub/hub.ts";
export type { Published } from "./hub/refresh.ts";
export type { HubAddOptions, HubRepository } from "./hub/registry.ts";
export type { HubWorkOptions } from "./hub/worker.ts";
export type { Progress, UpdateOptions } from "./indexer/context.ts";
export type { HttpServer } from "./mcp/http.ts";
export type { ModelOptions, ProviderName } from "./models/options.ts";
export type { AreaCycle, AuditResult, ScatteredArea, Violation } from "./operations/audit/audit.ts";
export type { ChainStep, NearMiss } from "./operations/explore/chains.ts";
export type { ExploreOptions, ExploreResult } from "./operations/explore/explore.ts";
export type { ExportOptions, Graph } from "./operations/export/export.ts";
export type { FetchedMember, FetchedNode, FetchResult } from "./operations/fetch/fetch.ts";
export type { GraphFile } from "./operations/graph-file/graph-file.ts";
export type { ConvertedId } from "./operations/id/id.ts";
export type { ImpactOptions, ImpactResult } from "./operations/impact/impact.ts";
export type { LiftBatch, LiftNextOptions, LiftOptions, LiftResult, LiftSubmitResult } from "./operations/lift/lift.ts";
export type { LiftAnswer, LiftUnitAnswer } from "./operations/lift/submission.ts";
export type { AgentOptions, AgentResult } from "./operations/locate/agent.ts";
export type { Located, LocateOptions, LocateResult } from "./operations/locate/locate.ts";
export type { MapNode, MapOptions, MapResult } from "./operations/map/map.ts";
export type { MendResult } from "./operations/mend/mend.ts";
export type { ObserveResult } from "./operations/observe/observe.ts";
export type { PackOptions, PackResult } from "./operations/pack/pack.ts";
export type { Passphrases } from "./operations/pack/passphrases.ts";
export type { DocResult, FormatResult, LineResult, PackNotes } from "./operations/pack/query.ts";
export type { UnpackResult } from "./operations/pack/unpack.ts";
export type { ReachFinding, ReachOptions, ReachResult } from "./operations/reach/reach.ts";
export type { BlueprintOptions } from "./operations/rebuild/blueprint.ts";
export type { Blueprint } from "./operations/rebuild/format.ts";
export type { RebuildOptions, RebuildResult } from "./operations/rebuild/index.ts";
export type { Plan, PlanOptions } from "./operations/rebuild/plan.ts";
export type { Route, RoutesOptions, RoutesResult } from "./operations/routes/routes.ts";
export type { SearchMatch, SearchOptions, SearchResult } from "./operations/search/search.ts";
export type { Snippet } from "./operations/search/snippets.ts";
export type { SetupOptions, SetupResult } from "./operations/setup/setup.ts";
export type { Dependency, PossibleUse } from "./operations/shared/neighbors.ts";
export type { OtherVersion } from "./operations/shared/versions-text.ts";
export type { IndexOptions, IndexResult, StatusResult } from "./operations/status/status.ts";
export type { OpenOptions, Repository } from "./repository.ts";
export type { Viewer, ViewOptions } from "./viewer/server.ts";
export type { ViewPageOptions } from "./viewer/share.ts";
