import type { Draft } from "../../syntax/builder.ts";
import {
  classOf,
  type Expr,
  generic,
  instance,
  lambda,
  library,
  memberPath,
  self,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Context } from "./context.ts";

/** Bounds the recursion, which the parser's limit on nesting cannot do inside a string. */
const MAX_TOKENS = 1000;
const TOKEN = /#.*|\.\.\.|[\p{L}_][\p{L}\p{N}_.]*|[[\](),|]/gu;

/** Forms that stand for their first argument. */
const WRAPPERS = new Set(["Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "InitVar"]);
const SAYS_NOTHING = new Set(["None", "Any", "object", "...", "TypeAlias", "NoReturn", "Never", "Literal"]);
const TUPLES = new Set(["tuple", "Tuple"]);

/** The value that an annotation describes. It is read from the text, so that quoted and plain types are one case. */
export function readAnnotation(node: SyntaxNode, context: Context): Expr {
  const tokens = (node.text.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  return tokens.length > MAX_TOKENS ? UNKNOWN : new AnnotationReader(tokens, node, context).alternatives();
}

class AnnotationReader {
  private next = 0;
  private readonly tokens: string[];
  private readonly node: SyntaxNode;
  private readonly context: Context;

  constructor(tokens: string[], node: SyntaxNode, context: Context) {
    this.tokens = tokens;
    this.node = node;
    this.context = context;
  }

  alternatives(): Expr {
    const values = [this.single()];
    while (this.accept("|")) values.push(this.single());
    return union(values);
  }

  private single(): Expr {
    if (this.accept("(")) return union(this.list(")"));
    if (this.accept("[")) return library("tuple", this.list("]"));
    const token = this.tokens[this.next];
    if (token === undefined || "]),|".includes(token)) return UNKNOWN;
    this.next++;
    if (this.accept("(")) return this.skipToClose();
    const [first = "", ...rest] = token === "..." ? [token] : token.split(".");
    const name = rest.at(-1) ?? first;
    if (SAYS_NOTHING.has(name)) return this.accept("[") ? this.skipToClose() : UNKNOWN;
    const type = this.reference(first, rest);
    const bound = this.context.typeVariables.get(token);
    if (bound) return this.typeVariable(token, bound);
    if (!this.accept("[")) return this.apply(name, type, []);
    if (name !== "Annotated") return this.apply(name, type, this.list("]"));
    const annotated = this.alternatives();
    this.skipToClose();
    return annotated;
  }

  private apply(name: string, type: Expr, args: Expr[]): Expr {
    const [first = UNKNOWN, second = UNKNOWN] = args;
    const { owner } = this.context;
    if (WRAPPERS.has(name)) return first;
    if (name === "Union") return union(args);
    if (name === "Self" && owner) return self(owner.draft.value);
    if (name === "type" || name === "Type") return classOf(first);
    if (name === "Callable") return lambda(second, [...first.operands]);
    if (TUPLES.has(name))
      return this.tokens[this.next - 2] === "..." ? library("list", [first]) : library("tuple", args);
    return instance(type, args);
  }

  private reference(first: string, rest: string[]): Expr {
    const { builder } = this.context;
    let value = builder.use(builder.name(first), this.node);
    for (const name of rest) value = builder.use(memberPath(value, [name]), this.node);
    return value;
  }

  /** A type variable belongs to the nearest definition that declares it, or else to the one that is being read. */
  private typeVariable(name: string, bound: Expr): Expr {
    const { current } = this.context.builder;
    let holder: Draft | undefined = current;
    while (holder && !holder.traits.generics?.includes(name)) holder = holder.parent;
    if (holder) return generic(holder.value, name, bound);
    if (!current || current.entry.kind === "variable") return bound;
    current.traits.generics = [...(current.traits.generics ?? []), name];
    return generic(current.value, name, bound);
  }

  private list(close: string): Expr[] {
    const values: Expr[] = [];
    while (this.next < this.tokens.length && !this.accept(close)) {
      const before = this.next;
      values.push(this.alternatives());
      if (!this.accept(",") && this.next === before) this.next++;
    }
    return values;
  }

  private skipToClose(): Expr {
    for (let depth = 1; depth > 0 && this.next < this.tokens.length; this.next++) {
      const token = this.tokens[this.next];
      if (token === "[" || token === "(") depth++;
      else if (token === "]" || token === ")") depth--;
    }
    return UNKNOWN;
  }

  private accept(token: string): boolean {
    if (this.tokens[this.next] !== token) return false;
    this.next++;
    return true;
  }
}
