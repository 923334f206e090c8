import {
  awaited,
  classOf,
  type Expr,
  element,
  expr,
  index,
  instance,
  library,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { type Passed, propertyKey } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readEnumMember, readField, readMember, readType } from "./definitions.ts";
import { declare, readAs, readCall, readLambda, readNew, readPattern, readVariables, sides } from "./expressions.ts";
import { maskForGrammar } from "./mask.ts";
import { readFile } from "./namespaces.ts";
import { keyOf, simpleName, TypeReader } from "./reader.ts";
import { rewriteCSharp } from "./rewrite.ts";

const LITERALS = new Map([
  ["string_literal", "string"],
  ["verbatim_string_literal", "string"],
  ["raw_string_literal", "string"],
  ["interpolated_string_expression", "string"],
  ["character_literal", "char"],
  ["boolean_literal", "bool"],
  ["integer_literal", "int"],
  ["real_literal", "double"],
  ["null_literal", "null"],
]);

class CSharpReader extends TypeReader {
  protected visit(node: SyntaxNode, passed: Passed): Expr {
    const { builder } = this;
    switch (node.type) {
      case "identifier":
        if (node.text === "[]") return UNKNOWN;
        return node.role === "type" ? this.type(node) : builder.use(builder.name(node.text), node);
      case "generic_name":
        // As an argument it is a method group: `ContinueWith(OnDone<T>)`.
        if (node.parent?.type === "argument") builder.use(builder.name(simpleName(node)), node);
        return instance(builder.use(this.typeName(node), node), this.typeArguments(node));
      case "qualified_name":
      case "alias_qualified_name":
        return instance(builder.use(this.typeName(node), node), this.typeArguments(node));
      case "predefined_type":
        return this.type(node);
      case "this":
        return this.container.receiver;
      case "base":
        return this.inherited();
      case "invocation_expression":
        return readCall(this, node);
      case "object_creation_expression":
      case "implicit_object_creation_expression":
        return readNew(this, node);
      case "member_access_expression":
      case "conditional_access_expression": {
        const [object, name] = sides(node);
        if (name) return builder.use(this.select(this.read(object), keyOf(name), propertyKey(name.text)), name);
        return this.subscript(object, node.parts.at(-1));
      }
      case "element_access_expression":
        return this.subscript(node.field("expression"), node.field("subscript"));
      case "lambda_expression":
      case "anonymous_method_expression":
        return readLambda(this, node, passed);
      case "await_expression":
        return awaited(this.readAll(node));
      case "parenthesized_expression":
        return this.readAll(node);
      case "postfix_unary_expression":
        return this.read(node.children[0]);
      case "binary_expression":
      case "prefix_unary_expression":
        return node.child("??") ? union(node.parts.map((each) => this.read(each))) : this.operation(node, "bool");
      case "assignment_expression":
        return this.assignment(node);
      case "conditional_expression":
        this.read(node.field("condition"));
        return union([this.read(node.field("consequence")), this.read(node.field("alternative"))]);
      case "cast_expression":
        this.read(node.field("value"));
        return this.type(node.field("type"));
      case "as_expression":
        this.read(node.field("left"));
        return this.type(node.field("right"));
      case "typeof_expression":
        this.type(node.field("type"));
        return library("Type");
      case "array_creation_expression":
        this.read(node.child("initializer_expression"));
        return this.type(node.field("type"));
      case "implicit_array_creation_expression":
        return library("Array", [this.readAll(node.child("initializer_expression"))]);
      case "is_pattern_expression":
        readPattern(this, node.field("pattern"), this.read(node.field("expression")));
        return library("bool");
      case "switch_expression": {
        const subject = this.read(node.parts[0]);
        return union(node.childrenOf("switch_expression_arm").map((arm) => this.arm(arm, subject)));
      }
      case "switch_statement": {
        const subject = this.read(node.field("value"));
        for (const section of node.field("body")?.parts ?? []) this.arm(section, subject);
        return UNKNOWN;
      }
      case "with_expression":
        return node.parts.map((each) => this.read(each))[0] ?? UNKNOWN;
      case "tuple_expression":
        return library(
          "tuple",
          node.parts.map((each) => this.read(each.parts.at(-1))),
        );
      case "declaration_expression":
      case "catch_declaration": {
        const type = this.type(node.field("type"));
        declare(this, node.field("name"), type);
        for (const each of node.parts) if (!each.role) this.read(each);
        return type;
      }
      default: {
        const literal = LITERALS.get(node.type);
        this.statement(node);
        return literal ? library(literal) : UNKNOWN;
      }
    }
  }

  /** `out var x` and `new()` have the type of their parameter. */
  protected override readArgument(node: SyntaxNode, passed: Passed): Expr {
    if (node.type === "implicit_object_creation_expression") {
      readNew(this, node, instance(classOf(expr("agreed", "", [passed(-1)]))));
    } else if (node.type === "declaration_expression" && node.field("type")?.type === "implicit_type") {
      // Of a library's `TryGet<T>(out var x)`, only the type argument is known.
      const target = node.parent?.parent?.parent?.field("function");
      const types =
        target && /\bTry\w*<[^<>,]*>$/.test(target.text) ? this.typeArguments(sides(target)[1] ?? target) : [];
      this.builder.declare(node.field("name")?.text ?? "", expr("either", "", [passed(-1), passed(0), ...types]));
    } else return this.read(node, passed);
    return UNKNOWN;
  }

  private statement(node: SyntaxNode): unknown {
    const { builder } = this;
    switch (node.type) {
      case "class_declaration":
      case "struct_declaration":
      case "interface_declaration":
      case "record_declaration":
      case "enum_declaration":
      case "delegate_declaration":
        return readType(this, node);
      case "method_declaration":
      case "constructor_declaration":
      case "destructor_declaration":
      case "operator_declaration":
      case "conversion_operator_declaration":
      case "indexer_declaration":
      case "property_declaration":
      case "event_declaration":
      case "local_function_statement":
        return readMember(this, node);
      case "field_declaration":
      case "event_field_declaration":
        return readField(this, node);
      case "enum_member_declaration":
        return readEnumMember(this, node);
      case "variable_declaration":
        return readVariables(this, node);
      case "block":
      case "for_statement":
      case "using_statement":
      case "catch_clause":
        return builder.block("block", () => this.readAll(node));
      case "foreach_statement":
        return builder.block("block", () => {
          const [declared, each] = [this.type(node.field("type")), element(this.read(node.field("right")))];
          declare(this, node.field("left"), declared === UNKNOWN ? each : declared);
          this.read(node.field("body"));
        });
      case "from_clause":
        return declare(this, node.field("name"), element(this.read(node.parts.at(-1))));
      case "let_clause":
        return declare(this, node.parts[0], this.read(node.parts.at(-1)));
      case "return_statement":
      case "arrow_expression_clause": {
        const value = readAs(this, node.children[1], this.result);
        return this.returned?.push(value);
      }
      case "attribute": {
        const name = node.field("name") ?? node;
        this.type(name);
        builder.use(this.stored(`${simpleName(name)}Attribute`, this.types), name);
        return this.read(node.child("attribute_argument_list"));
      }
      case "argument":
      case "attribute_argument":
      case "subpattern":
      case "with_initializer":
      case "labeled_statement":
        return this.read(node.parts.at(-1));
      case "anonymous_object_creation_expression":
        for (const each of node.parts) if (node.children[each.position + 1]?.type !== "=") this.read(each);
        return;
      case "preproc_if":
      case "preproc_elif":
        for (const each of node.parts) if (each.role !== "condition") this.read(each);
        return;
      case "goto_statement":
      case "preproc_pragma":
        return;
      default:
        return this.readAll(node);
    }
  }

  /** A section or an arm of a `switch`. Gives the value of its last part. */
  private arm(node: SyntaxNode, subject: Expr): Expr {
    return this.builder.block("block", () => {
      let value = UNKNOWN;
      for (const each of node.parts) {
        if (each.type.endsWith("_pattern")) readPattern(this, each, subject);
        else value = this.read(each);
      }
      return value;
    });
  }

  private subscript(object: SyntaxNode | undefined, subscript: SyntaxNode | undefined): Expr {
    const value = index(this.read(object));
    this.read(subscript);
    return value;
  }

  private assignment(node: SyntaxNode): Expr {
    const target = this.read(node.field("left"));
    const right = node.field("right");
    return readAs(
      this,
      right,
      right?.type === "implicit_object_creation_expression" ? instance(classOf(target)) : target,
    );
  }
}

export const csharp: Extractor = {
  recovery: { directives: true },
  rewrite: rewriteCSharp,
  mask: maskForGrammar,
  extract: (root, builder): void => readFile(new CSharpReader(builder), root),
};
