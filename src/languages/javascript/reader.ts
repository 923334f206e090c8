import type { Builder, Draft } from "../../syntax/builder.ts";
import { type Expr, UNKNOWN } from "../../syntax/expr.ts";
import { classSide } from "../../syntax/facts.ts";
import { Unparsable } from "../../syntax/grammar.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** A function costs the reader many stack frames, so the limit on the depth of a tree is not enough. */
const MAX_DEPTH = 150;

/** What `this` stands for. */
export interface Receiver {
  value: Expr;
  /** The class around it. */
  owner?: Draft;
}

/** What an expression's surroundings say about it. */
export interface Hint {
  /** The type that it should have, which types the parameters of the functions in it. */
  expected?: Expr;
  /** The call that receives it, with only the arguments before it. */
  before?: Expr;
  /** The names that lead to it and are not definitions themselves, for the IDs of an object literal's methods. */
  qualifier?: string;
  /** What `this` is in a function, or in the methods of an object literal. */
  receiver?: Receiver;
}

/** The function that is being read. */
export interface Frame {
  results: Expr[];
  expected: Expr | undefined;
}

/** The state of the walk over one file. */
export class Reader {
  readonly builder: Builder;
  receiver: Receiver = { value: UNKNOWN };
  frame: Frame | undefined;
  /** False inside any function or block, where a variable is not a node. */
  atTop = true;
  typeVariables: ReadonlyMap<string, Expr> = new Map();
  /** The latest definition of each name, for the assignments that add to it. */
  readonly named = new Map<string, Draft>();
  /** Definitions whose type is written down, so that assignments do not change it. */
  readonly typed = new Set<Draft>();
  /** The assignments to members of `this`. */
  readonly fields: { owner: Draft; name: string; value: Expr }[] = [];
  readonly isTyped: boolean;
  readonly hasJsDoc: boolean;
  isCommonJs = false;
  private depth = 0;
  /** The scopes of `declare module "name"`. */
  readonly declaredModules: Expr[] = [];
  readonly exportedNames = new Set<string>();
  /** The names whose `prototype` the file assigns to. */
  readonly constructors: ReadonlySet<string>;

  constructor(builder: Builder, root: SyntaxNode, isTyped: boolean) {
    this.builder = builder;
    this.isTyped = isTyped;
    const { text } = root.source;
    this.hasJsDoc = !isTyped && text.includes("/**");
    const assigned = /(?<![\w$])([\w$]+)\.prototype(?:(?:\.[\w$]+)?\s*=[^=]|,\s*\{)/g;
    const matches = text.includes(".prototype") ? [...text.matchAll(assigned)] : [];
    this.constructors = new Set(matches.map((match) => match[1] ?? ""));
  }

  /** Reads with part of the state changed. */
  with<K extends "receiver" | "frame" | "atTop" | "typeVariables", T>(key: K, value: this[K], read: () => T): T {
    const outer = this[key];
    this[key] = value;
    const result = read();
    this[key] = outer;
    return result;
  }

  /** Reads code that has local variables of its own. */
  block<T>(kind: "function" | "block", read: () => T): T {
    if (++this.depth > MAX_DEPTH) throw new Unparsable(`blocks nested more than ${MAX_DEPTH} deep`);
    const result = this.with("atTop", false, () => this.builder.block(kind, read));
    this.depth--;
    return result;
  }

  /** The name under which the class around binds a member of `this`, which in a static method is the class. */
  ownName(name: string): string {
    return this.receiver.value.op === "class" ? classSide(name) : name;
  }

  /** Binds a definition to its own name. */
  bind(draft: Draft, hoist = false): void {
    this.builder.bind(draft.entry.name, draft.value, hoist);
    if (this.atTop || !this.named.has(draft.entry.name)) this.named.set(draft.entry.name, draft);
  }

  /** The definition that a name stands for here, if it is this file's. */
  definitionOf(name: string): Draft | undefined {
    const draft = this.named.get(name);
    if (!draft) return undefined;
    if (!this.builder.isLocal(name)) return draft.parent ? undefined : draft;
    // A local of that name is the definition only if that was itself made inside a function, as in a module wrapper.
    if (draft.entry.kind === "variable") return undefined;
    let around = this.builder.current;
    while (around && around !== draft.parent) around = around.parent;
    return around === draft.parent ? draft : undefined;
  }
}
