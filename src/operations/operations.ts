import type { AuditResult } from "./audit/audit.ts";
import type { ExploreOptions, ExploreResult } from "./explore/explore.ts";
import type { ExportOptions, Graph } from "./export/export.ts";
import type { FetchResult } from "./fetch/fetch.ts";
import type { ImpactOptions, ImpactResult } from "./impact/impact.ts";
import type { LiftBatch, LiftNextOptions, LiftOptions, LiftResult, LiftSubmitResult } from "./lift/lift.ts";
import type { LiftAnswer } from "./lift/submission.ts";
import type { AgentOptions, AgentResult } from "./locate/agent.ts";
import type { LocateOptions, LocateResult } from "./locate/locate.ts";
import type { MapOptions, MapResult } from "./map/map.ts";
import type { MendResult } from "./mend/mend.ts";
import type { ObserveResult } from "./observe/observe.ts";
import type { PackOptions, PackResult } from "./pack/pack.ts";
import type { DocResult, FormatResult, LineResult } from "./pack/query.ts";
import type { ReachOptions, ReachResult } from "./reach/reach.ts";
import type { BlueprintOptions } from "./rebuild/blueprint.ts";
import type { Blueprint } from "./rebuild/format.ts";
import type { Plan, PlanOptions } from "./rebuild/plan.ts";
import type { RoutesOptions, RoutesResult } from "./routes/routes.ts";
import type { SearchOptions, SearchResult } from "./search/search.ts";
import type { IndexOptions, IndexResult, StatusResult } from "./status/status.ts";

/** What can be asked of a repository. Commands and tools are written against this, whatever stands behind it. */
export interface Operations {
  readonly root: string;
  index(options?: IndexOptions): Promise<IndexResult>;
  status(): Promise<StatusResult>;
  map(options?: MapOptions): Promise<MapResult>;
  /** The map as an architecture page, in Markdown. */
  mapPage(options?: MapOptions): Promise<string>;
  /** Holds the code against the areas of `.rpgraph/areas.toml`, or against the map where there is none. */
  audit(): Promise<AuditResult>;
  search(text: string | string[], options?: SearchOptions): Promise<SearchResult>;
  fetch(ids: string | string[]): Promise<FetchResult>;
  explore(ids: string | string[], options?: ExploreOptions): Promise<ExploreResult>;
  /** `text` is a piece of a path, or a real URL. */
  routes(text?: string, options?: RoutesOptions): Promise<RoutesResult>;
  export(options?: ExportOptions): Promise<Graph>;
  locate(text: string, options?: LocateOptions): Promise<LocateResult>;
  /** Sends the text, and the code that the model asks for, to a language model. */
  locateWithAgent(text: string, options?: AgentOptions): Promise<AgentResult>;
  impact(options?: ImpactOptions): Promise<ImpactResult>;
  /** Reads reports of per-test coverage, by which `impact` then narrows its lists of tests. */
  observe(files: string | string[]): Promise<ObserveResult>;
  reach(options?: ReachOptions): Promise<ReachResult>;
  /** Sends source code to a language model. */
  lift(options?: LiftOptions): Promise<LiftResult>;
  liftNext(options?: LiftNextOptions): Promise<LiftBatch>;
  liftSubmit(answer: LiftAnswer): Promise<LiftSubmitResult>;
  /** An answer that comes from a model unread is checked in the same way. */
  liftSubmit(answer: unknown): Promise<LiftSubmitResult>;
  /** Settles merge conflicts in `.rpgraph/`, keeping both sides. */
  mend(): Promise<MendResult>;
  plan(options?: PlanOptions): Promise<Plan>;
  /** All but the function bodies, for `rebuild`. It is plain JSON. */
  blueprint(options?: BlueprintOptions): Promise<Blueprint>;
  /** Writes the graph, the code and its notes to one sealed file. */
  pack(file: string, options?: PackOptions): Promise<PackResult>;
  notesDoc(id: string): Promise<DocResult>;
  notesLine(path: string, line: number): Promise<LineResult>;
  notesFormat(path?: string): Promise<FormatResult>;
}
