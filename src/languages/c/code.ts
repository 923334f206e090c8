import type { Builder } from "../../syntax/builder.ts";
import {
  call,
  classOf,
  deferred,
  type Expr,
  element,
  index,
  instance,
  lambda,
  library,
  member,
  memberOrExtension,
  namespace,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { CONSTANT, type Parameter } from "../../syntax/facts.ts";
import { either } from "../../syntax/templates/views.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Context } from "./context.ts";
import type { Declarations } from "./declarations.ts";
import { hasStorage } from "./functions.ts";
import { ITSELF, OPERATORS } from "./symbols.ts";
import {
  type Declarator,
  declaredType,
  nameValue,
  parameterNodes,
  plainName,
  segmentsOf,
  TEXT,
  templateArguments,
  typeValue,
  unwrap,
} from "./types.ts";
import type { Holding } from "./variables.ts";

const NAME = /^(identifier|type_identifier|qualified_identifier|template_function|template_type)$/;
const CAST = /^(static|dynamic|reinterpret|const|down|static_pointer|dynamic_pointer)_cast$/;

const receiverMark = (args: Expr[], { isConst }: Holding): string[] =>
  isConst ? [...args.map(() => ""), CONSTANT] : [];

/** Reads statements and expressions. */
export class BodyReader {
  private readonly declarations: Declarations;
  private readonly context: Context;
  private readonly builder: Builder;
  private returned: Expr[] = [];

  constructor(declarations: Declarations) {
    this.declarations = declarations;
    this.context = declarations.context;
    this.builder = this.context.builder;
  }

  inFunction<T>(read: () => T): T {
    const state = { owner: undefined, fields: undefined, inFunction: true };
    return this.context.with(state, () =>
      this.context.variables.inFunction(() => this.builder.block("function", read)),
    );
  }

  /** Gives what the body returns. */
  readBody(body: SyntaxNode | undefined): Expr {
    const outer = this.returned;
    const returned: Expr[] = [];
    this.returned = returned;
    this.read(body);
    this.returned = outer;
    return union(returned);
  }

  readParameters(declarator: SyntaxNode | undefined): Parameter<Expr>[] {
    return parameterNodes(declarator).map((node) => {
      const written = unwrap(node.field("declarator"));
      const type = declaredType(typeValue(node.field("type"), this.builder), written, this.context.cpp);
      const name = written.name?.text ?? "";
      this.read(node.field("default_value"));
      this.builder.declare(name, type);
      this.context.noteVariable(node, written);
      const rest = /variadic|\.\.\./.test(node.type);
      return { name: name || "_", type, optional: node.field("default_value") !== undefined, rest };
    });
  }

  /** `field(arguments)` or `Base(arguments)` before a constructor's body. */
  readInitializer(node: SyntaxNode): void {
    const [target, list] = [node.parts[0], node.parts.at(-1)];
    const args = this.readArguments(list);
    const last = target && segmentsOf(target).at(-1);
    if (last && /^[A-Z]/.test(last.text)) this.builder.invoke(call(nameValue(target, this.builder), args), target);
  }

  /** Reads how a variable starts its life, and gives its type. */
  initialize(node: SyntaxNode, declarator: Declarator, base: Expr): Expr {
    const { initial, indirect, dimensions } = declarator;
    this.context.noteVariable(node, declarator);
    this.readDimensions(declarator);
    const type = node.field("type");
    const inPlace = !initial || initial.type === "argument_list" || initial.type === "initializer_list";
    const isObject = this.context.cpp && type && NAME.test(type.type) && !indirect && dimensions === 0;
    const onlyDeclared = !initial && (hasStorage(node, "extern") || node.type === "field_declaration");
    if (isObject && inPlace && !onlyDeclared) {
      // Only a class is constructed, and the name may be that of an enum or a number.
      const made = initial ? nameValue(type, this.builder) : classOf(instance(member(classOf(base), ITSELF)));
      this.builder.invoke(call(made, this.readArguments(initial)), type);
      return base;
    }
    const value = this.read(initial);
    return type?.type === "placeholder_type_specifier" ? value : declaredType(base, declarator, this.context.cpp);
  }

  readDimensions({ name }: Declarator): void {
    for (let node = name?.parent; node?.type.endsWith("_declarator"); node = node.parent) this.read(node.field("size"));
  }

  read(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const { builder, context } = this;
    switch (node.type) {
      case "identifier":
      case "qualified_identifier":
      case "template_function":
        return builder.use(nameValue(node, builder), node);
      case "this":
        return context.receiver ?? UNKNOWN;
      case "number_literal":
        return library(node.text.includes(".") ? "double" : "int");
      case "string_literal":
        return context.cpp ? TEXT : UNKNOWN;
      case "char_literal":
        return context.cpp ? library("char") : UNKNOWN;
      case "true":
      case "false":
        return library("bool");
      case "field_expression": {
        const value = this.field(node);
        return context.cpp ? builder.use(value, node) : value;
      }
      case "call_expression":
        return this.call(node);
      case "new_expression":
        this.read(node.field("placement"));
        return this.construct(node.field("type"), node.field("arguments"));
      case "compound_literal_expression":
        return this.construct(node.field("type"), node.field("value"));
      case "cast_expression":
        this.read(node.field("value"));
        return typeValue(node.field("type"), builder);
      case "type_descriptor":
        typeValue(node, builder);
        return UNKNOWN;
      case "pointer_expression": {
        const value = this.read(node.parts[0]);
        this.operate(node, node.child("*"), value, []);
        return node.child("*") && context.variables.holding(node.parts[0]).isText ? library("char") : value;
      }
      case "parenthesized_expression":
        return this.read(node.parts[0]);
      case "binary_expression":
      case "assignment_expression": {
        const [left = UNKNOWN, right = UNKNOWN] = node.parts.map((part) => this.read(part));
        return this.operate(node, node.field("operator"), left, [right]);
      }
      case "unary_expression":
      case "update_expression": {
        // The operator that follows its operand takes a number.
        const args = node.children[0]?.isNamed ? [library("int")] : [];
        this.operate(node, node.field("operator"), this.read(node.parts[0]), args);
        return UNKNOWN;
      }
      case "subscript_expression": {
        const array = this.read(node.parts[0]);
        const keys = node.field("indices")
          ? this.readArguments(node.field("indices"))
          : [this.read(node.field("index"))];
        if (context.variables.holding(node.parts[0]).isText) return library("char");
        this.operate(node, node.field("indices")?.children[0], array, keys);
        const name = (node.parts[0]?.field("field") ?? node.parts[0])?.text ?? "";
        return context.cpp ? deferred(() => (context.pointers.has(name) ? array : index(array))) : array;
      }
      case "conditional_expression":
        this.read(node.field("condition"));
        return union([this.read(node.field("consequence")), this.read(node.field("alternative"))]);
      case "lambda_expression":
        return this.lambda(node);
      case "return_statement":
        this.returned.push(this.read(node.parts[0]));
        return UNKNOWN;
      case "declaration":
        this.readLocals(node);
        return UNKNOWN;
      case "for_range_loop":
        builder.block("block", () => {
          const item = element(this.read(node.field("right")));
          const type = typeValue(node.field("type"), builder);
          context.noteVariable(node, unwrap(node.field("declarator")));
          this.declare(unwrap(node.field("declarator")).name, type === UNKNOWN ? item : type);
          this.read(node.field("body"));
        });
        return UNKNOWN;
      case "catch_clause":
        return builder.block("block", () => {
          this.readParameters(node);
          return this.read(node.field("body"));
        });
      case "compound_statement":
      case "for_statement":
      case "if_statement":
      case "while_statement":
        return builder.block("block", () => this.readChildren(node));
      case "function_definition":
        // A macro that acts as a loop: `for_each(item, list) { ... }`.
        return this.read(node.field("body"));
      case "preproc_include":
      case "preproc_call":
      case "preproc_def":
      case "preproc_function_def":
      case "type_definition":
      case "alias_declaration":
      case "using_declaration":
      case "struct_specifier":
      case "class_specifier":
      case "enum_specifier":
        this.declarations.read(node);
        return UNKNOWN;
      default:
        return this.readChildren(node);
    }
  }

  private readChildren(node: SyntaxNode): Expr {
    for (const child of node.children) if (child.isNamed) this.read(child);
    return UNKNOWN;
  }

  private readArguments(list: SyntaxNode | undefined): Expr[] {
    const values: Expr[] = [];
    let before: Expr | undefined;
    for (const each of list?.parts ?? []) {
      const named = this.namedMember(each, before);
      values.push(named ?? this.read(each));
      before = named ? this.context.receiver : values.at(-1);
    }
    return values;
  }

  /** Qt's `SIGNAL(moved())` and `SLOT(redraw())` name a member of the argument before, or else of `this`. */
  private namedMember(node: SyntaxNode, before: Expr | undefined): Expr | undefined {
    const isMacro = this.context.cpp && /^(SIGNAL|SLOT)$/.test(node.field("function")?.text ?? "");
    const name = isMacro ? node.field("arguments")?.parts[0]?.field("function") : undefined;
    return name && this.builder.use(member(before ?? UNKNOWN, name.text), name);
  }

  private declare(name: SyntaxNode | undefined, type: Expr): void {
    if (name?.type !== "structured_binding_declarator") this.builder.declare(name?.text ?? "", type);
    else for (const part of name.parts) this.builder.declare(part.text, UNKNOWN);
  }

  private readLocals(node: SyntaxNode): void {
    const { builder, context } = this;
    const base = this.declarations.baseType(node);
    const type = node.field("type");
    for (const each of node.fields("declarator")) {
      const declarator = unwrap(each);
      if (hasStorage(node, "extern") || (declarator.function && !context.cpp)) continue;
      if (!declarator.function) {
        const initial = declarator.initial ?? node.field("value");
        this.declare(declarator.name, this.initialize(node, { ...declarator, initial }, base));
        continue;
      }
      // The grammar reads `Lock lock(mutex)` as a prototype, with the arguments as types.
      const args = parameterNodes(declarator.function).map((argument) => {
        const name = argument.field("type");
        const value = name && NAME.test(name.type) ? builder.use(nameValue(name, builder), name) : UNKNOWN;
        const inner = argument.field("declarator");
        if (inner?.type !== "abstract_function_declarator") return inner ? UNKNOWN : value;
        return builder.invoke(
          call(
            value,
            parameterNodes(inner).map(() => UNKNOWN),
          ),
          argument,
        );
      });
      if (type && NAME.test(type.type)) builder.invoke(call(nameValue(type, builder), args), type);
      context.noteVariable(node, declarator);
      this.declare(declarator.name, base);
    }
  }

  /** An operator calls a function only where the first operand is an object of one of the repository's classes.
   * A plain assignment is left out: whether it copies or moves cannot be seen. */
  private operate(node: SyntaxNode, mark: SyntaxNode | undefined, operand: Expr, args: Expr[]): Expr {
    const holding = this.context.cpp ? this.context.variables.holding(node.parts[0]) : undefined;
    if (!mark || !holding?.isObject || /^(&&|\|\||=)$/.test(mark.type)) return UNKNOWN;
    const name = `operator${mark.type === "[" ? "[]" : mark.type}`;
    // As one of alternatives the callee has no name, so an operator that is built in is no unresolved call.
    const callee = either(memberOrExtension(classOf(operand), name, member(namespace(OPERATORS), name)));
    return this.builder.invoke(call(callee, args, receiverMark(args, holding)), mark);
  }

  private field(node: SyntaxNode): Expr {
    const object = this.read(node.field("argument"));
    const name = node.field("field");
    this.operate(node, node.child("->"), object, []);
    if (!name) return UNKNOWN;
    return name.type === "qualified_identifier" ? nameValue(name, this.builder) : member(object, plainName(name));
  }

  private call(node: SyntaxNode): Expr {
    const { builder } = this;
    const target = this.withoutLaunch(node.field("function"));
    if (!target) return UNKNOWN;
    const isField = target.type === "field_expression";
    const isName = NAME.test(target.type);
    const site = (isField && target.field("field")) || target;
    const callee = isField ? this.field(target) : isName ? this.calledName(target) : this.read(target);
    const args = this.readArguments(node.field("arguments"));
    const types = isField || isName ? templateArguments(site, builder) : [];
    // The grammar cannot tell the cast `(T)(x)` from a call.
    if (target.type === "parenthesized_expression" && target.parts[0]?.type === "identifier") return UNKNOWN;
    const keywords = receiverMark(args, this.context.variables.receiver(target));
    if (!types[0]) return builder.invoke(call(callee, args, keywords), site);
    const last = segmentsOf(site).at(-1) ?? site;
    if (CAST.test(plainName(last))) return types[0];
    const made = /^make_(unique|shared)$/.test(plainName(last)) && last.field("arguments")?.parts[0]?.field("type");
    if (made && NAME.test(made.type)) {
      builder.invoke(call(nameValue(made, builder), args), site);
      return library("unique_ptr", types);
    }
    builder.invoke(call(callee, args, keywords), site);
    return call(instance(callee, types), args, keywords);
  }

  /** A file can undefine a macro and define it again, so only the definitions at this point count. */
  private calledName(node: SyntaxNode): Expr {
    const current = this.context.macros.get(node.text);
    return current ? union(current) : nameValue(node, this.builder);
  }

  /** The kernel of CUDA's `kernel<<<blocks, threads>>>`. */
  private withoutLaunch(target: SyntaxNode | undefined): SyntaxNode | undefined {
    const settings = target?.field("indices");
    if (!settings?.text.startsWith("<<<")) return target;
    this.readChildren(settings);
    return target?.field("argument");
  }

  private construct(type: SyntaxNode | undefined, list: SyntaxNode | undefined): Expr {
    const args = this.readArguments(list);
    if (type && NAME.test(type.type)) this.builder.invoke(call(nameValue(type, this.builder), args), type);
    return typeValue(type, this.builder);
  }

  private lambda(node: SyntaxNode): Expr {
    return this.inFunction(() => {
      for (const capture of node.field("captures")?.parts ?? []) {
        const name = capture.field("left");
        if (name) this.builder.declare(name.text, this.read(capture.field("right")));
      }
      const declarator = node.field("declarator");
      this.readParameters(declarator);
      const declared = typeValue(declarator?.child("trailing_return_type")?.parts[0], this.builder);
      const returned = this.readBody(node.field("body"));
      return lambda(declared === UNKNOWN ? returned : declared);
    });
  }
}
