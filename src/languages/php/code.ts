import type { Builder } from "../../syntax/builder.ts";
import {
  argument,
  call,
  classOf,
  type Expr,
  element,
  imported,
  index,
  lambda,
  library,
  member,
  self,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readBinary, readCondition, readConditional } from "./conditions.ts";
import type { Declarations } from "./declarations.ts";
import type { Names } from "./names.ts";
import { includedPath, stringValue } from "./strings.ts";
import { declaredType, tagsAbove, typeFrom } from "./types.ts";

const isName = (node: SyntaxNode): boolean => /^(name|qualified_name|relative_name|relative_scope)$/.test(node.type);

/** Reads statements and expressions. */
export class BodyReader {
  private readonly names: Names;
  readonly builder: Builder;
  private readonly declarations: Declarations;
  private returned: Expr[] = [];
  /** A named function sees no variable from outside, so each one keeps its own under a prefix. */
  private prefix = 0;

  constructor(names: Names, declarations: Declarations) {
    this.names = names;
    this.builder = names.builder;
    this.declarations = declarations;
  }

  withOwnVariables(read: () => void): void {
    this.prefix++;
    this.builder.block("function", read);
    this.prefix--;
  }

  bind(variable: string, value: Expr): void {
    this.builder.bind(this.prefix + variable, value, true);
  }

  /** Gives a variable a type until the branch ends. A property is narrowed as if it were a variable. */
  narrow(node: SyntaxNode, type: Expr): void {
    const value = this.read(node);
    if (!this.builder.isLocal(this.prefix + node.text)) this.bind(node.text, value);
    this.builder.narrow(this.prefix + node.text, type);
  }

  /** Gives what the body returns. */
  readBody(body: SyntaxNode | undefined): Expr {
    const outer = this.returned;
    const returned: Expr[] = [];
    this.returned = returned;
    const value = this.read(body);
    this.returned = outer;
    return union([...returned, value]);
  }

  read(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const { builder, names, declarations } = this;
    switch (node.type) {
      case "variable_name":
        return this.variable(node.text);
      case "name":
      case "qualified_name":
      case "relative_name":
        return builder.use(names.valueName(node.text), node);
      case "string":
      case "integer":
      case "float":
      case "boolean":
        return library("scalar");
      case "member_access_expression":
      case "nullsafe_member_access_expression":
        return this.property(node);
      case "scoped_property_access_expression":
        return builder.use(member(this.classIn(node.field("scope")), node.field("name")?.text ?? ""), node);
      case "class_constant_access_expression": {
        const [scope, name] = node.parts;
        return name?.text === "class" ? this.classIn(scope) : this.access(this.classIn(scope), name, "");
      }
      case "function_call_expression":
        return this.functionCall(node);
      case "member_call_expression":
      case "nullsafe_member_call_expression":
        return this.methodCall(this.read(node.field("object")), node);
      case "scoped_call_expression":
        return this.methodCall(this.receiverIn(node.field("scope")), node);
      case "object_creation_expression":
        return this.creation(node);
      case "assignment_expression":
      case "reference_assignment_expression":
        return this.assign(node.field("left"), this.read(node.field("right")));
      case "augmented_assignment_expression": {
        const value = union([this.read(node.field("left")), this.read(node.field("right"))]);
        return node.field("operator")?.type === "??=" ? this.assign(node.field("left"), value) : UNKNOWN;
      }
      case "binary_expression":
        return readBinary(this, node);
      case "conditional_expression": {
        const condition = builder.branch(() => {
          const tested = readCondition(this, node.field("condition"));
          return node.field("body") ? this.read(node.field("body")) : tested;
        });
        return union([condition, builder.branch(() => this.read(node.field("alternative")))]);
      }
      case "parenthesized_expression":
      case "clone_expression":
        return this.read(node.parts[0]);
      case "subscript_expression":
        return index(node.parts.map((part) => this.read(part))[0] ?? UNKNOWN);
      case "array_creation_expression":
        return this.array(node);
      case "anonymous_function":
      case "arrow_function":
        return this.closure(node);
      case "return_statement":
        this.returned.push(this.read(node.parts[0]));
        return UNKNOWN;
      case "expression_statement":
        this.annotate(node);
        this.read(node.parts[0]);
        this.annotate(node);
        return UNKNOWN;
      case "if_statement":
      case "else_if_clause":
      case "while_statement":
        readConditional(this, node);
        return UNKNOWN;
      case "foreach_statement":
        builder.branch(() => this.foreach(node));
        return UNKNOWN;
      case "catch_clause":
        builder.branch(() => {
          this.bind(node.field("name")?.text ?? "", declaredType(node.field("type"), undefined, names));
          this.read(node.field("body"));
        });
        return UNKNOWN;
      case "else_clause":
      case "case_statement":
      case "default_statement":
      case "for_statement":
      case "match_conditional_expression":
        return builder.branch(() => this.readChildren(node));
      case "require_expression":
      case "require_once_expression":
      case "include_expression":
      case "include_once_expression": {
        const path = includedPath(node.parts[0]);
        if (path) builder.imports(imported(path), node);
        return this.readChildren(node);
      }
      case "class_declaration":
      case "interface_declaration":
      case "trait_declaration":
      case "enum_declaration":
        declarations.readClass(node);
        return UNKNOWN;
      case "function_definition":
        declarations.readFunction(node);
        return UNKNOWN;
      case "const_declaration":
        declarations.readConstants(node);
        return UNKNOWN;
      case "namespace_use_declaration":
        names.readUse(node);
        return UNKNOWN;
      case "named_label_statement":
      case "goto_statement":
        return UNKNOWN;
      default:
        return this.readChildren(node);
    }
  }

  private readChildren(node: SyntaxNode): Expr {
    for (const child of node.children) if (child.isNamed) this.read(child);
    return UNKNOWN;
  }

  private variable(name: string): Expr {
    if (name === "$this") return this.names.owner ? self(this.names.owner.draft.value) : UNKNOWN;
    return this.builder.isLocal(this.prefix + name) ? this.builder.name(this.prefix + name) : UNKNOWN;
  }

  /** The class before `::` or after `instanceof`. */
  classIn(node: SyntaxNode | undefined): Expr {
    if (!node || !isName(node)) return this.read(node);
    const type = this.names.className(node.text);
    return node.type === "relative_scope" ? type : this.builder.use(type, node);
  }

  private receiverIn(scope: SyntaxNode | undefined): Expr {
    return scope?.text === "static" || scope?.text === "self" ? this.variable("$this") : this.classIn(scope);
  }

  private property(node: SyntaxNode): Expr {
    const value = this.access(this.read(node.field("object")), node.field("name"), "$");
    return this.builder.isLocal(this.prefix + node.text) ? this.builder.name(this.prefix + node.text) : value;
  }

  private access(object: Expr, name: SyntaxNode | undefined, sigil: string): Expr {
    if (name?.type === "name") return this.builder.use(member(object, sigil + name.text), name);
    this.read(name);
    return UNKNOWN;
  }

  private functionCall(node: SyntaxNode): Expr {
    const callee = node.field("function");
    if (!callee) return UNKNOWN;
    const [name, value] = callee.text === "define" ? (node.field("arguments")?.parts ?? []) : [];
    const constant = stringValue(name?.parts[0]);
    if (!name || !constant || this.builder.current) {
      return this.invoke(isName(callee) ? this.names.valueName(callee.text) : this.read(callee), node, callee);
    }
    const draft = this.declarations.defineVariable(node, constant, name, value?.parts[0]);
    this.builder.publish(constant.replaceAll("\\", "."), draft.value);
    return UNKNOWN;
  }

  private methodCall(receiver: Expr, node: SyntaxNode): Expr {
    const name = node.field("name");
    if (name?.type === "name") return this.invoke(member(receiver, name.text), node, name);
    this.read(name);
    return this.invoke(UNKNOWN, node, node);
  }

  private creation(node: SyntaxNode): Expr {
    const [type] = node.parts;
    if (!type) return UNKNOWN;
    if (type.type === "anonymous_class") return this.invoke(this.declarations.readClass(type), type, type);
    if (type.text === "static") return this.invoke(classOf(this.variable("$this")), node, type);
    return this.invoke(isName(type) ? this.names.className(type.text) : this.read(type), node, type);
  }

  private invoke(callee: Expr, node: SyntaxNode, site: SyntaxNode): Expr {
    const written = node.child("arguments")?.parts ?? [];
    if (written[0]?.type === "variadic_placeholder") return this.builder.use(callee, site);
    const args: Expr[] = [];
    const keywords: string[] = [];
    for (const each of written) {
      const value = each.parts.at(-1);
      const isClosure = value?.type === "anonymous_function" || value?.type === "arrow_function";
      args.push(isClosure ? this.closure(value, call(callee, [...args], keywords)) : this.read(value));
      keywords.push(value?.type === "variadic_unpacking" ? "*" : (each.field("name")?.text ?? ""));
    }
    return this.builder.invoke(call(callee, args, keywords), site);
  }

  private closure(node: SyntaxNode, receiver?: Expr): Expr {
    return this.builder.block("function", () => {
      this.declarations.readParameters(node, [], receiver && ((position): Expr => argument(receiver, position)));
      const declared = declaredType(node.field("return_type"), undefined, this.names);
      const returned = this.readBody(node.field("body"));
      return lambda(declared === UNKNOWN ? returned : declared);
    });
  }

  private array(node: SyntaxNode): Expr {
    const items = node.parts.map((item) => item.parts);
    const values = items.map((parts) => parts.map((part) => this.read(part)).at(-1) ?? UNKNOWN);
    // `[$object, "method"]` is a callback.
    const method = items.length === 2 && items.every((parts) => parts.length === 1) && stringValue(items[1]?.[0]);
    if (method && values[0]) this.builder.use(member(values[0], method), node);
    return library("array", [union(values)]);
  }

  private assign(target: SyntaxNode | undefined, value: Expr): Expr {
    const { owner } = this.names;
    if (target?.type === "variable_name") this.bind(target.text, value);
    else if (target?.type === "by_ref") this.assign(target.parts[0], value);
    else if (target?.type === "list_literal") for (const part of target.parts) this.assign(part, UNKNOWN);
    else if (target?.type === "member_access_expression" && target.field("object")?.text === "$this") {
      const property = `$${target.field("name")?.text}`;
      if (owner?.untyped.has(property)) this.builder.addMember(owner.draft, property, value);
    } else {
      this.read(target);
      // An array holds what is put into it.
      const holder = target?.type === "subscript_expression" && value !== UNKNOWN ? target.parts[0] : undefined;
      if (holder?.type === "variable_name" || holder?.field("object")?.text === "$this") {
        this.builder.branch(() => this.assign(holder, library("array", [value])));
      }
    }
    return value;
  }

  private foreach(node: SyntaxNode): void {
    const [collection, target, ...body] = node.parts;
    const [key, value] = target?.type === "pair" ? target.parts : [undefined, target];
    this.assign(value, element(this.read(collection)));
    this.assign(key, UNKNOWN);
    this.annotate(node);
    for (const statement of body) this.read(statement);
  }

  /** Applies the `@var Type $name` tags above a statement. */
  private annotate(statement: SyntaxNode): void {
    for (const { name, words } of tagsAbove(statement)) {
      const [type, variable] = words[0]?.startsWith("$") ? [words[1], words[0]] : words;
      if (name === "var" && type && variable?.startsWith("$")) this.bind(variable, typeFrom(type, this.names));
    }
  }
}
