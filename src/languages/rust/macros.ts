import type { Builder } from "../../syntax/builder.ts";
import {
  argument,
  awaited,
  call,
  type Expr,
  element,
  index,
  instance,
  lambda,
  library,
  member,
  UNKNOWN,
} from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Modules } from "./modules.ts";
import { fieldOf, valueNamed } from "./patterns.ts";
import type { Types } from "./types.ts";

const NAME = /^(identifier|self|super|crate|primitive_type|default|union)$/;
/** The name after one of these is being defined. */
const DEFINES = /^(fn|struct|enum|mod|trait|type|const|static|macro_rules)$/;
const KEYWORD = /^(else|in|move|ref|dyn|as|if|match|return|while|break|mut)$/;

const opens = (token: SyntaxNode | undefined, bracket: string): boolean =>
  token?.type === "token_tree" && token.children[0]?.type === bracket;

/** The tokens between two brackets, and how far they have been read. */
class Tokens {
  private readonly list: SyntaxNode[];
  private at = 0;

  constructor(tree: SyntaxNode) {
    this.list = tree.children.slice(1, tree.type === "token_tree" ? -1 : undefined).filter((each) => !each.isComment);
  }

  peek(ahead = 0): SyntaxNode | undefined {
    return this.list[this.at + ahead];
  }

  next(): SyntaxNode | undefined {
    return this.list[this.at++];
  }

  take(text: string): boolean {
    const found = this.peek()?.type === text;
    if (found) this.at++;
    return found;
  }

  /** The tokens before the first that matches. A tree counts as its opening bracket. */
  until(end: RegExp): SyntaxNode[] {
    const start = this.at;
    for (let token = this.peek(); token; token = this.peek()) {
      if (end.test((token.type === "token_tree" ? token.children[0] : token)?.text ?? "")) break;
      this.at++;
    }
    return this.list.slice(start, this.at);
  }

  /** Passes over `::<...>`. */
  skipTypeArguments(): void {
    if (this.peek()?.type !== "::" || this.peek(1)?.type !== "<") return;
    this.at += 2;
    for (let depth = 1; depth > 0 && this.peek(); ) {
      const type = this.next()?.type ?? "";
      if (/^(<+|>+)$/.test(type)) depth += type.startsWith("<") ? type.length : -type.length;
    }
  }
}

/** The grammar leaves a macro's arguments as bare tokens. This finds the paths, calls and closures among them. */
export class Macros {
  private readonly builder: Builder;
  private readonly modules: Modules;
  private readonly types: Types;

  constructor(builder: Builder, modules: Modules, types: Types) {
    this.builder = builder;
    this.modules = modules;
    this.types = types;
  }

  invocation(node: SyntaxNode): Expr {
    const path = node.field("macro");
    const from = path?.field("path");
    const name = path?.field("name") ?? path;
    return name ? this.invoke(name, from && this.types.path(from), node.child("token_tree")) : UNKNOWN;
  }

  /** The values between a tree's commas. `callee` receives them, and so gives closures their parameters. */
  list(tree: SyntaxNode, callee: Expr = UNKNOWN): Expr[] {
    return this.builder.block("block", () => {
      const tokens = new Tokens(tree);
      const values: Expr[] = [];
      while (tokens.peek()) {
        values.push(this.item(tokens, callee === UNKNOWN ? UNKNOWN : call(callee, values)));
        tokens.next();
      }
      return values;
    });
  }

  private invoke(name: SyntaxNode, from: Expr | undefined, tree: SyntaxNode | undefined): Expr {
    const values = tree && !/^(stringify|cfg|quote|quote_spanned|parse_quote)$/.test(name.text) ? this.list(tree) : [];
    this.builder.invoke(call(this.modules.macro(name.text, from)), name);
    if (name.text === "vec") return library("Vec", values.slice(0, 1));
    return name.text === "format" ? library("String") : UNKNOWN;
  }

  /** Reads up to a comma or semicolon. The value is known only if that is one operand. */
  private item(tokens: Tokens, before: Expr): Expr {
    if (tokens.peek()?.text === "move") tokens.next();
    if (tokens.take("||")) return lambda(this.item(tokens, UNKNOWN));
    if (tokens.take("|")) return this.builder.block("block", () => this.closure(tokens, before));
    const operands: Expr[] = [];
    for (let token = tokens.peek(); token && token.type !== "," && token.type !== ";"; token = tokens.peek()) {
      if (token.type === "let" || token.type === "for") this.variables(tokens, operands);
      else if (DEFINES.test(token.type)) this.skipName(tokens);
      else if (token.type === "#" || token.type === "'" || token.type === "$") this.skipName(tokens);
      else if (token.isNamed || NAME.test(token.type)) this.operand(tokens, operands);
      else if (!/^[&*]$/.test(tokens.next()?.type ?? "")) operands.push(UNKNOWN);
    }
    return operands.length === 1 ? (operands[0] ?? UNKNOWN) : UNKNOWN;
  }

  private skipName(tokens: Tokens): void {
    tokens.next();
    if (tokens.peek()?.isNamed) tokens.next();
  }

  /** `let` and `for` hide names. Only a plain `let` gives its variable a value. */
  private variables(tokens: Tokens, operands: Expr[]): void {
    const isLet = tokens.next()?.type === "let";
    const pattern = tokens.until(/^(=|:|;|in|\{)$/).filter((token) => token.type !== "mutable_specifier");
    const declared = tokens.take(":") ? this.type(tokens) : undefined;
    const isPlain = isLet && pattern.length === 1 && pattern[0]?.type === "identifier";
    const assigned = isPlain && tokens.take("=") ? this.item(tokens, UNKNOWN) : UNKNOWN;
    const value = declared ?? assigned;
    for (const token of pattern) this.hide(token, value);
    operands.push(UNKNOWN);
  }

  private closure(tokens: Tokens, before: Expr): Expr {
    const isEnd = (): boolean => !tokens.peek() || tokens.take("|");
    for (let position = 0; !isEnd(); position++) {
      const pattern = tokens.until(/^[,:|]$/);
      const given = before === UNKNOWN ? UNKNOWN : argument(before, position);
      const value = tokens.take(":") ? this.type(tokens) : given;
      for (const token of pattern) this.hide(token, value);
      tokens.until(/^[,|]$/);
      tokens.take(",");
    }
    return lambda(this.item(tokens, UNKNOWN));
  }

  /** A type that is a path, without its type arguments. */
  private type(tokens: Tokens): Expr {
    while (tokens.take("&") || tokens.take("mutable_specifier"));
    const first = tokens.peek();
    if (!first || !NAME.test(first.type)) return UNKNOWN;
    tokens.next();
    let type = this.types.head(first.text);
    while (tokens.take("::")) type = member(type, tokens.next()?.text ?? "");
    return instance(this.builder.use(type, first));
  }

  private hide(token: SyntaxNode, value: Expr): void {
    if (token.type === "identifier" && /^[a-z_]/.test(token.text)) this.builder.bind(token.text, value);
    for (const part of token.children) this.hide(part, UNKNOWN);
  }

  private operand(tokens: Tokens, operands: Expr[]): void {
    const token = tokens.next();
    if (!token || token.type === "mutable_specifier" || KEYWORD.test(token.type === "identifier" ? token.text : ""))
      return;
    // Named arguments and the fields of a literal are no uses.
    if (token.type === "identifier" && /^[:=]$/.test(tokens.peek()?.type ?? "")) return;
    let value = UNKNOWN;
    if (NAME.test(token.type) || token.type === "metavariable") value = this.path(token, tokens);
    else if (token.type === "string_literal") value = library("str");
    else if (token.type === "token_tree" || token.type === "token_repetition") {
      const items = this.list(token);
      if (opens(token, "[")) value = library("Vec", items.slice(0, 1));
      else if (opens(token, "(")) value = items.length === 1 ? (items[0] ?? UNKNOWN) : library("tuple", items);
    }
    operands.push(this.postfix(value, tokens));
  }

  private path(first: SyntaxNode, tokens: Tokens): Expr {
    const { builder, types } = this;
    const isOpen = first.type === "metavariable" && first.text !== "$crate";
    let last = first;
    let from: Expr | undefined;
    let value = isOpen ? UNKNOWN : first.text === "Self" ? types.head("Self") : nameSoFar(builder, first.text);
    for (tokens.skipTypeArguments(); tokens.take("::"); tokens.skipTypeArguments()) {
      const name = tokens.peek();
      if (!name || !NAME.test(name.type)) return UNKNOWN;
      tokens.next();
      from = last === first && !isOpen ? types.head(first.text) : value;
      value = types.step(from, last.text, name.text, last);
      last = name;
    }
    if (tokens.peek(1)?.type === "token_tree" && tokens.take("!")) {
      return this.invoke(last, from, tokens.next());
    }
    const next = tokens.peek();
    const isLiteral = opens(next, "{") && /^[A-Z].*[a-z]/.test(last.text);
    if (!next || !(opens(next, "(") || isLiteral)) return valueNamed(builder.use(value, last), last.text);
    tokens.next();
    return builder.invoke(call(value, this.list(next, value)), last);
  }

  private postfix(start: Expr, tokens: Tokens): Expr {
    let value = start;
    for (let token = tokens.peek(); token; token = tokens.peek()) {
      if (tokens.take("?")) value = element(value);
      else if (tokens.take(".")) value = this.member(value, tokens);
      else if (opens(token, "[")) {
        tokens.next();
        this.list(token);
        value = token.child("..") || token.child("..=") ? value : index(value);
      } else break;
    }
    return value;
  }

  private member(receiver: Expr, tokens: Tokens): Expr {
    const name = tokens.next();
    if (!name || name.text === "await") return awaited(receiver);
    tokens.skipTypeArguments();
    const args = tokens.peek();
    if (!args || !opens(args, "(")) return name.text.split(".").reduce(fieldOf, receiver);
    tokens.next();
    const callee = name.type === "metavariable" ? UNKNOWN : member(receiver, name.text);
    const result = this.builder.invoke(call(callee, this.list(args, callee)), name);
    return name.text === "to_string" ? library("String") : result;
  }
}
