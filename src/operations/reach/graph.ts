// The graph as `reach` walks it. A repository and a graph made elsewhere both give this form.
import type { Lines } from "../../graph/types.ts";

export interface ReachNode {
  id: string;
  kind: string;
  path?: string;
  lines?: Lines;
  /** The ID of the file or definition that holds it. */
  parent?: string;
  /** It is test code, which production is not expected to reach. */
  test?: boolean;
  /** It is vendored or a stub, and never reported. */
  ignored?: boolean;
}

/** One way in which reaching a node reaches another. */
export interface Step {
  to: string;
  /** An edge's kind, or the rule that implies the step. */
  kind: string;
  /** `implied` steps follow from how the language runs code. `possible` ones rest on a name alone. */
  basis?: string;
  sites?: number[];
  /** The step is taken only once this node is reached too. */
  needs?: string;
  /** For a wired edge. */
  rationale?: string;
}

/** For one walk: of each shared list of targets, those that no step has led to yet, and the tests that they have failed. */
export type Untaken = Map<readonly ReachNode[], { left: readonly ReachNode[]; failed: Set<unknown> }>;

/** Roots by ID, each with what makes it one. */
export type RootSet = Map<string, string>;

/** A repository or a graph made elsewhere, as the walks see it. */
export interface ReachGraph {
  nodes: ReadonlyMap<string, ReachNode>;
  /** The edges that leave a node, as `export` has them. */
  edges(id: string): Step[];
  /** What a walk that names no kinds of edge follows. With `provedOnly`, possible steps may be left out. */
  steps(id: string, untaken: Untaken, provedOnly?: boolean): Step[];
  /** The channels that need no settings. */
  channels: Map<string, RootSet>;
  /** Nodes that something outside the graph, such as a template, may use. */
  suspects: RootSet;
  isolated: string[];
  /** What the user should know about how the roots were chosen. */
  notes: string[];
  /** The node that the user means. Throws an `RpgraphError` if there is not exactly one. */
  resolve(text: string): Promise<string>;
  areaOf(node: ReachNode): string;
  /** A digest that a rename leaves as it is, if the node has enough substance for one. */
  shapeOf(id: string): string | undefined;
}

export const IMPLIED = "implied";
export const POSSIBLE = "possible";
export const WIRED = "wired";
