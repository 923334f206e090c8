// What frameworks report of one file. `S` is a slot, `T` a string and `V` a value: terms until the file is linked, and
// IDs and text afterwards. Routers and HTTP clients are objects, which flow through slots from file to file.
import type { Reference, TermId } from "../facts.ts";

/** A place that can hold a router or a client. */
export type Slot =
  | { local: number }
  /** A variable, a module, a class, or what a function returns. */
  | { value: TermId }
  | { parameterOf: TermId; position: number }
  /** One for each application, such as the prefix of all its controllers. */
  | { shared: string };

/** How the pieces of a path are put together. By default with one slash, and a route's own `/` adds nothing. */
export type Joining = "concatenated" | "trailing slash" | "no trailing slash";

export interface ObjectFact<S, T, V> {
  slot: S;
  framework: string;
  /** The index of the definition that makes it, or -1. */
  from: number;
  /**
   * `application` is served as it is. `router` expects to be mounted. `group` is real only if what it is mounted on is.
   * `typed` stands in for an object that cannot be traced, where the slot's value has a type that matches.
   */
  kind: "application" | "router" | "group" | "typed";
  type?: { of: V; matches: string };
  prefix?: T;
  /** Goes before the names of its routes, with its separator. */
  name?: T;
}

export interface FlowFact<S> {
  from: S;
  to: S;
  /** `from` is a function. What it makes is made anew for each call. */
  result?: true;
}

export interface MountFact<S, T> {
  parent: S;
  child: S;
  framework: string;
  prefix?: T;
  name?: T;
  /** The prefix or the name takes the place of the child's own. */
  replaces?: "prefix" | "name";
  regex?: true;
}

export interface RouteFact<S, T, V> {
  /** Absent where the framework is certain, and the path is whole. */
  on?: S;
  framework: string;
  from: number;
  methods: string[];
  path: T;
  lines: [first: number, last: number];
  /** Each handler, as alternatives: the first that names definitions counts. */
  handlers: V[][];
  /** What an inline handler uses. */
  inline?: Reference[];
  /** The route exists only if one of these holds: the value names a definition, or has a type that matches. */
  requires?: { of: V; matches?: string }[];
  /** The route does not exist if this holds a router, whose own routes answer instead. */
  unlessRouter?: S;
  /** Texts in the path, and what takes the place of each. */
  tokens?: Record<string, string>;
  name?: T;
  joining?: Joining;
  /** The path is a regular expression. */
  regex?: true;
}

export interface RequestFact<S, T> {
  /** Absent where the framework is certain that the call sends a request. */
  on?: S;
  framework: string;
  from: number;
  line: number;
  method?: T;
  url?: T;
  /** Where it counts even if `on` is traced to no client. */
  certain?: "everywhere" | "in tests";
  /** The name of a route, in place of a URL. */
  name?: T;
}

/** A call that hands a path to a function which may put it into a request. */
export interface ForwardFact<T, V> {
  callee: V;
  from: number;
  line: number;
  args: (T | null)[];
  /** The HTTP method that the call names, in its options or in the callee's name. */
  method?: string;
}

/** An edge with the basis `framework`. */
export interface EdgeFact {
  from: number;
  line: number;
  kind: "invokes" | "references";
  /** The edge starts at the definitions that this names, which may lie in other files, and not at `from`. */
  source?: TermId;
  to: TermId;
  /** The edge exists only if this value has a type that matches. */
  type?: { of: TermId; matches: string };
}

export interface Routing<S, T, V> {
  objects: ObjectFact<S, T, V>[];
  flows: FlowFact<S>[];
  mounts: MountFact<S, T>[];
  routes: RouteFact<S, T, V>[];
  requests: RequestFact<S, T>[];
  forwards: ForwardFact<T, V>[];
}

export interface Wiring extends Routing<Slot, TermId, TermId> {
  edges: EdgeFact[];
}

/**
 * In the data of a `text` term, this stands on both sides of each hole's name, or of `=` and its default.
 * The operands fill the holes.
 */
export const HOLE = "\0";
