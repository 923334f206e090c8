// One file's routing facts once it is linked (see `syntax/wiring/facts.ts`), and the routes that come of all files.
import type { DependencyKind, Lines } from "../../graph/types.ts";
import type * as facts from "../../syntax/wiring/facts.ts";

/** Known text, or a hole with the name of what fills it. `parameter` is a parameter of the function around it. */
export type Piece = string | { name: string; parameter?: number };

/** The keys of the slots that an expression may stand for. Those of shared slots begin with `@`. */
export type Keys = string[];

/** A fact whose `from` is a node's ID. */
type Placed<T, Dropped extends keyof T = never> = Omit<T, "from" | Dropped> & { from: string };

export interface Handler {
  id: string;
  kind: DependencyKind;
  sites: number[];
}

export type LinkedObject = Placed<facts.ObjectFact<Keys, Piece[], never>, "type">;
export type LinkedMount = facts.MountFact<Keys, Piece[]>;
export type LinkedRequest = Placed<facts.RequestFact<Keys, Piece[]>>;
export type LinkedForward = Placed<facts.ForwardFact<Piece[], string>>;

export interface LinkedRoute
  extends Placed<facts.RouteFact<Keys, Piece[], never>, "handlers" | "inline" | "requires" | "tokens" | "lines"> {
  /** By default, those of `from`. */
  lines?: Lines;
  handlers: Handler[];
  inline?: true;
}

export interface LinkedRouting {
  objects: LinkedObject[];
  flows: facts.FlowFact<Keys>[];
  mounts: LinkedMount[];
  routes: LinkedRoute[];
  requests: LinkedRequest[];
  forwards: LinkedForward[];
}

export interface RoutingFile extends LinkedRouting {
  path: string;
  isTest: boolean;
}

/** What matching a URL needs to know of a route. */
export interface RoutePattern {
  /** In capitals, or `ANY`. */
  method: string;
  /** The path, with the marks of `paths.ts` on its parameters. */
  pattern: string;
}

export interface Route extends RoutePattern {
  id: string;
  /** The method and the path. */
  label: string;
  framework: string;
  /** The file and the node that declare it. */
  path: string;
  from: string;
  lines?: Lines;
  isTest: boolean;
  /** Routes of one application compete for a URL. */
  application: string;
  name?: string;
  /** Its router is mounted nowhere that can be seen, or a piece of its path is computed. */
  partial: boolean;
  /** Its handler is written in place, so `handlers` holds what that uses. */
  inline: boolean;
  handlers: Handler[];
}

/** A request, and the routes that it reaches: one if it is `proved`, and none if nothing is known of its URL. */
export interface Match {
  from: string;
  line: number;
  routes: Route[];
  proved: boolean;
}
