// The nodes and edges that every answer is made of.
export const ABSTRACT_KINDS = ["area", "category", "subcategory"] as const;
export const DEFINITION_KINDS = ["class", "function", "method", "variable"] as const;
export const NODE_KINDS = [...ABSTRACT_KINDS, "file", ...DEFINITION_KINDS, "resource", "route"] as const;

/** The edges that the linker proves from code. */
export const DEPENDENCY_KINDS = ["imports", "invokes", "inherits", "overrides", "references"] as const;
export const EDGE_KINDS = ["composes", "contains", "depends_on", ...DEPENDENCY_KINDS] as const;

export type AbstractKind = (typeof ABSTRACT_KINDS)[number];
export type DefinitionKind = (typeof DEFINITION_KINDS)[number];
export type NodeKind = (typeof NODE_KINDS)[number];
export type DependencyKind = (typeof DEPENDENCY_KINDS)[number];
export type EdgeKind = (typeof EDGE_KINDS)[number];

export type Direction = "dependencies" | "dependents" | "both";

/** The evidence for an edge. `flow` is a type that only call sites show; `wired` comes from the settings. */
export type Basis = "scope" | "import" | "type" | "flow" | "framework" | "wired";

/** What a file is to the project. Only `source` shapes the hierarchy. */
export type Role = "source" | "test" | "example" | "vendored";

/** First and last line, 1-based and inclusive. */
export type Lines = [first: number, last: number];

export interface GraphNode {
  id: string;
  kind: NodeKind;
  /** The file, or for an abstract node the first of `paths`. */
  path?: string;
  /** The folders that an abstract node is grounded in. */
  paths?: string[];
  lines?: Lines;
  features: string[];
  origin: "derived" | "model";
  /** The model wrote the features for older code. */
  stale?: true;
}

export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  basis?: Basis;
  /** The lines on which the edge occurs. */
  sites?: number[];
}

export interface SkippedFile {
  path: string;
  reason: string;
}

export function isAbstract(kind: string): kind is AbstractKind {
  return (ABSTRACT_KINDS as readonly string[]).includes(kind);
}
