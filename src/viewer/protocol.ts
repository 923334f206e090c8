// What the server and the page say to each other. Both come from one build, so none of it is a public format.
import type { GraphNode, Lines, Role } from "../graph/types.ts";

export interface Place extends GraphNode {
  /** The few folders that hold most of its files. */
  folders: string[];
}

/** A file in its subcategory, or a definition that lies apart from its file. */
export interface Placed {
  id: string;
  kind: GraphNode["kind"];
  /** The index of its subcategory in `places`. */
  place: number;
  lines: number;
}

/** A text file that is not source. It has no place on the map. */
export interface Resource {
  id: string;
  lines: number;
}

export interface RouteEntry {
  id: string;
  /** The ID of the file that declares it. */
  file: string;
  /** None if its handler is written in place. */
  handlers: string[];
  /** A test or an example declares it. */
  apart: boolean;
}

/** All that the first view needs. */
export interface Overview {
  name: string;
  /** A parent comes before its children. */
  places: Place[];
  placed: Placed[];
  resources: Resource[];
  routes: RouteEntry[];
  skipped: number;
}

/** For each entry of `Overview.placed`, the indexes of the files that it depends on. */
export type FileLinks = number[][];

export interface CodeNode extends GraphNode {
  lines: Lines;
  /** The ID of the file or definition that contains it. */
  parent?: string;
  doc?: string;
}

export interface Source {
  text: string;
  /** The language's name, or for a resource its file's ending. */
  language: string;
  /** The definitions that each line uses. */
  mentions: [line: number, id: string][];
}

export interface FileView {
  /** The file, then its definitions in source order. */
  nodes: CodeNode[];
  /** The routes that it declares. */
  routes: CodeNode[];
  source?: Source;
}

export interface Link {
  id: string;
  /** The kind of edge, or `possible`. */
  edge: string;
  /** What the user names instead: an overridden method, or the class of a constructor. */
  via?: string;
  /** Set for a test, an example or vendored code. */
  role?: Role;
}

export interface Neighbors {
  uses: Link[];
  users: Link[];
  possible: Link[];
}

export interface Mark {
  id: string;
  note?: string;
}

export interface MarkGroup {
  title: string;
  /** What it means for a node to be in this group. */
  about?: string;
  tone: "hit" | "alert" | "doubt" | "test";
  marks: Mark[];
}

/** What to light up on the map. Where groups overlap, the earlier one gives the colour. */
export interface Marks {
  groups: MarkGroup[];
  note?: string;
}

/** Where a node that has left the graph may be now. */
export interface Successors {
  ids: string[];
  /** The one ID is the same code, not only a namesake. */
  certain: boolean;
}

export interface Version {
  graph: string;
  /** The commit that uncommitted work is compared with, if it was asked for. */
  head?: string;
}

/** The data in a shared page. */
export interface Snapshot {
  overview: Overview;
  fileLinks: FileLinks;
  files: FileView[];
  /** Links and lists of links recur, so each is held once and named by its index. */
  links: Link[];
  lists: number[][];
  neighbors: [id: string, uses: number, users: number, possible: number][];
  unreached: Marks | { error: string };
}
