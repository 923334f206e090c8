import type { Builder, Draft } from "../../syntax/builder.ts";
import {
  call,
  type Expr,
  element,
  index,
  instance,
  lambda,
  library,
  member,
  namespace,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readCall } from "./calls.ts";
import { readClass, readConstant, readMethod, readParameters } from "./definitions.ts";
import { addAlias } from "./directives.ts";
import { constantPath, constantValue, literalText, memberKey, newPlace, type Place, selfAt } from "./place.ts";

type Frame = Pick<BodyReader, "place" | "self" | "onClass" | "method">;

/** Reads statements and expressions, and knows where it is. */
export class BodyReader {
  readonly builder: Builder;
  place: Place;
  self: Expr = UNKNOWN;
  /** `self` is the class itself, and not an instance. */
  onClass = false;
  method: Draft | undefined;
  inBlock = false;
  /** What the method passes to its block, by position. */
  yielded: Expr[][] = [];
  private returned: Expr[] = [];
  /** A method or class sees no variable from outside, so each one keeps its own under a prefix. */
  private depth = 0;

  constructor(builder: Builder) {
    this.builder = builder;
    this.place = newPlace(builder, []);
  }

  readFile(root: SyntaxNode): void {
    this.builder.file.opens.push(namespace(""));
    this.builder.block("function", () => this.read(root));
  }

  /** Reads the body of a class or method. */
  enter(frame: Frame, read: () => void): void {
    const { place, self, onClass, method, inBlock, depth } = this;
    Object.assign(this, frame, { inBlock: false, depth: depth + 1 });
    this.builder.block("function", read);
    Object.assign(this, { place, self, onClass, method, inBlock, depth });
  }

  bind(variable: string, value: Expr): void {
    this.builder.bind(this.depth + variable, value);
  }

  constant(node: SyntaxNode): Expr {
    const path = constantPath(node);
    return path
      ? constantValue(path, this.place)
      : member(this.read(node.field("scope")), node.field("name")?.text ?? "");
  }

  /** Gives what a method's body returns. */
  readBody(body: SyntaxNode | undefined): Expr {
    const outer = this.returned;
    const returned: Expr[] = [];
    this.returned = returned;
    const last = this.read(body);
    this.returned = outer;
    return union([...returned, last]);
  }

  readBlock(node: SyntaxNode, passed: (index: number) => Expr, rebinds = false): Expr {
    const { place, self, inBlock } = this;
    if (rebinds) Object.assign(this, { self: UNKNOWN, place: { ...place, owner: undefined, methods: new Map() } });
    // A block in a class body is most often run later, on an instance.
    else if (!this.method && !inBlock) this.self = union([self, selfAt(place, place.singleton)]);
    this.inBlock = true;
    const result = this.builder.branch(() =>
      this.builder.block("block", () => {
        readParameters(this, node, passed);
        return this.read(node.field("body"));
      }),
    );
    Object.assign(this, { place, self, inBlock });
    return lambda(result);
  }

  read(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const { builder } = this;
    switch (node.type) {
      case "identifier":
        return builder.isLocal(this.depth + node.text) ? builder.name(this.depth + node.text) : readCall(this, node);
      case "call":
      case "super":
        return readCall(this, node);
      case "constant":
      case "scope_resolution":
        return builder.use(this.constant(node), node);
      case "self":
        return this.self;
      case "instance_variable":
        return member(this.self, node.text);
      case "assignment":
        return this.assignment(node);
      case "operator_assignment": {
        const left = node.field("left");
        const before =
          left?.type === "identifier" && !builder.isLocal(this.depth + left.text) ? UNKNOWN : this.read(left);
        const value = builder.branch(() => this.read(node.field("right")));
        if (node.field("operator")?.type !== "||=") return before;
        builder.branch(() => this.assign(left, value));
        return union([before, value]);
      }
      case "element_reference": {
        const [object = UNKNOWN, ...args] = node.parts.map((part) => this.read(part));
        builder.use(member(object, "[]"), node);
        return args.length === 1 ? index(object) : UNKNOWN;
      }
      case "array":
        return library("Array", [union(node.parts.map((part) => this.read(part)))]);
      case "yield":
        for (const [position, each] of node.parts[0]?.parts.entries() ?? []) {
          const value = this.read(each);
          this.yielded[position] ??= [];
          this.yielded[position].push(value);
        }
        return UNKNOWN;
      case "hash":
        return library("hash", [UNKNOWN, union(node.parts.map((part) => this.read(part)))]);
      case "string":
      case "regex":
      case "integer":
        this.readParts(node);
        return library(node.type);
      case "pair":
        this.read(node.field("key"));
        return this.read(node.field("value"));
      case "binary": {
        const left = this.read(node.field("left"));
        const right = builder.branch(() => this.read(node.field("right")));
        const operator = node.field("operator")?.type;
        if (operator === "<<") this.fill(node.field("left"), library("Array", [right]));
        return operator === "||" || operator === "or" ? union([left, right]) : operator === "&&" ? right : UNKNOWN;
      }
      case "if":
      case "unless":
      case "elsif":
      case "conditional":
      case "if_modifier":
      case "unless_modifier":
      case "while":
      case "until":
        this.read(node.field("condition"));
        return union(
          node.parts
            .filter((part) => part.role !== "condition")
            .map((part) =>
              builder.branch(() => {
                if (part.role !== "alternative" && !node.type.startsWith("un")) this.assume(node.field("condition"));
                return this.read(part);
              }),
            ),
        );
      case "case":
      case "case_match":
        this.read(node.field("value"));
        return union(
          node.parts
            .filter((part) => part.role !== "value")
            .map((part) =>
              builder.branch(() => {
                if (part.type === "when")
                  this.narrow(
                    node.field("value"),
                    part.fields("pattern").map((each) => each.parts[0]),
                  );
                return this.read(part);
              }),
            ),
        );
      case "in_clause":
      case "match_pattern":
      case "test_pattern":
        this.read(node.field("value"));
        this.bindPattern(node.field("pattern"));
        this.read(node.field("guard"));
        return this.read(node.field("body"));
      case "for":
        this.assign(node.field("pattern"), element(this.read(node.field("value")?.parts[0])));
        this.read(node.field("body"));
        return UNKNOWN;
      case "rescue":
        return builder.branch(() => {
          const types = node.field("exceptions")?.parts.map((part) => instance(this.read(part))) ?? [];
          this.assign(node.field("variable")?.parts[0], union(types));
          return this.read(node.field("body"));
        });
      case "body_statement":
      case "begin":
      case "block_body":
      case "then":
      case "else":
      case "when":
      case "parenthesized_statements":
        return this.readParts(node);
      case "return":
        this.returned.push(this.read(node.parts[0]?.parts[0]));
        for (const more of node.parts[0]?.parts.slice(1) ?? []) this.read(more);
        return UNKNOWN;
      case "lambda":
        return this.readBlock(node, () => UNKNOWN);
      case "class":
      case "module":
        readClass(this, node, node.field("name"), node.field("superclass")?.parts[0], node.field("body"));
        return UNKNOWN;
      case "singleton_class": {
        const owner = node.field("value")?.type === "self" && this.onClass ? this.place.owner : undefined;
        const place = { ...this.place, owner, singleton: true, mode: "public", methods: new Map() };
        this.enter({ place, self: selfAt(place, true), onClass: true, method: undefined }, () =>
          this.read(node.field("body")),
        );
        return UNKNOWN;
      }
      case "method":
      case "singleton_method":
        readMethod(this, node);
        return UNKNOWN;
      case "alias": {
        const [alias, original] = node.parts.map((part) => literalText(part) ?? part.text);
        addAlias(this, node, alias, original);
        return UNKNOWN;
      }
      case "undef":
        return UNKNOWN;
      default:
        this.readParts(node);
        return UNKNOWN;
    }
  }

  /** Gives the value of the last statement. */
  private readParts(node: SyntaxNode): Expr {
    let last = UNKNOWN;
    for (const child of node.children) {
      if (!child.isNamed || child.isComment) continue;
      const value = this.read(child);
      if (child.type !== "ensure") last = child.type === "rescue" ? union([last, value]) : value;
    }
    return last;
  }

  /** Notes that a variable may hold what `collection` holds. */
  fill(holder: SyntaxNode | undefined, collection: Expr): void {
    if (!holder || collection.operands.at(-1) === UNKNOWN) return;
    if (holder.type === "instance_variable") this.addVariable(holder.text, collection);
    else if (holder.type === "identifier")
      this.builder.branch(() => this.builder.assign(this.depth + holder.text, collection));
  }

  private addVariable(name: string, value: Expr): void {
    const onClass = this.onClass && (this.method !== undefined || !this.inBlock);
    if (this.place.owner) this.builder.addMember(this.place.owner, memberKey(name, onClass), value);
  }

  /** Applies the `is_a?` tests of a condition that holds. */
  private assume(condition: SyntaxNode | undefined): void {
    if (condition?.field("operator")?.type === "&&") for (const part of condition.parts) this.assume(part);
    else if (/^(is_a|kind_of|instance_of)\?$/.test(condition?.field("method")?.text ?? "")) {
      this.narrow(condition?.field("receiver"), condition?.field("arguments")?.parts ?? []);
    }
  }

  private narrow(variable: SyntaxNode | undefined, classes: (SyntaxNode | undefined)[]): void {
    // A constant in capitals alone is a value, and no class.
    const types = classes.flatMap((each) =>
      each && constantPath(each) && /[a-z]\w*$/.test(each.text) ? instance(this.constant(each)) : [],
    );
    if (variable?.type !== "identifier" || types.length !== classes.length) return;
    this.builder.narrow(this.depth + variable.text, union(types));
  }

  private assignment(node: SyntaxNode): Expr {
    const [left, right] = [node.field("left"), node.field("right")];
    if (!left || !constantPath(left)) return this.assign(left, this.read(right));
    readConstant(this, node, left, right);
    return UNKNOWN;
  }

  private assign(target: SyntaxNode | undefined, value: Expr): Expr {
    const { builder } = this;
    if (target?.type === "identifier") {
      if (!builder.assign(this.depth + target.text, value)) this.bind(target.text, value);
    } else if (target?.type === "instance_variable") {
      this.addVariable(target.text, value);
    } else if (target?.type === "call") {
      const [object, name] = [this.read(target.field("receiver")), target.field("method")?.text];
      const setter = member(object, `${name}=`);
      builder.assigns(object, `@${name}`, value);
      builder.invoke(call(setter, [value]), target.field("method") ?? target);
    } else if (target?.type === "element_reference") {
      builder.use(member(target.parts.map((part) => this.read(part))[0] ?? UNKNOWN, "[]="), target);
      this.fill(target.field("object"), library("hash", [UNKNOWN, value]));
    } else for (const part of target?.parts ?? []) this.assign(part, UNKNOWN);
    return value;
  }

  private bindPattern(node: SyntaxNode | undefined): void {
    if (!node) return;
    if (constantPath(node)) this.read(node);
    else if (node.type === "identifier") this.assign(node, UNKNOWN);
    else if (node.type === "keyword_pattern" && !node.field("value")) this.bind(node.field("key")?.text ?? "", UNKNOWN);
    else for (const part of node.parts) this.bindPattern(part);
  }
}
