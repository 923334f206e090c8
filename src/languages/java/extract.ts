import {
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
import { NominalReader, type Passed } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readConstant, readField, readImport, readMethod, readType } from "./definitions.ts";
import {
  readAs,
  readCall,
  readConstructorCall,
  readLambda,
  readNew,
  readReceiver,
  readRecordPattern,
  readVariable,
} from "./expressions.ts";
import { rewriteJava } from "./rewrite.ts";
import { typeValue } from "./types.ts";

const LITERALS = new Map([
  ["string_literal", "String"],
  ["character_literal", "char"],
  ["true", "boolean"],
  ["false", "boolean"],
  ["null_literal", "null"],
]);

class JavaReader extends NominalReader {
  /** What the next pattern is matched against. */
  private subject: Expr = UNKNOWN;

  type(node: SyntaxNode | undefined): Expr {
    return node ? typeValue(this, node) : UNKNOWN;
  }

  protected visit(node: SyntaxNode, passed: Passed): Expr {
    switch (node.type) {
      case "identifier":
        return this.builder.use(this.builder.name(node.text), node);
      case "this":
        return this.container.receiver;
      case "method_invocation":
        return readCall(this, node);
      case "object_creation_expression":
        return readNew(this, node);
      case "explicit_constructor_invocation":
        return readConstructorCall(this, node);
      case "field_access":
        return this.field(node);
      case "lambda_expression":
        return readLambda(this, node, passed);
      case "method_reference":
        return this.methodReference(node);
      case "binary_expression":
      case "unary_expression":
      case "update_expression":
      case "assignment_expression":
        return this.operation(node, "boolean");
      case "parenthesized_expression":
        return this.readAll(node);
      case "ternary_expression":
        this.read(node.field("condition"));
        return union([this.read(node.field("consequence")), this.read(node.field("alternative"))]);
      case "cast_expression":
        return readAs(this, node.field("value"), union(node.fields("type").map((each) => this.type(each))));
      case "instanceof_expression":
        this.subject = this.read(node.field("left"));
        this.read(node.field("pattern"));
        this.declare(node.field("name"), this.type(node.field("right")));
        return library("boolean");
      case "switch_expression":
        return this.choice(node);
      case "array_access":
        this.read(node.field("index"));
        return index(this.read(node.field("array")));
      case "array_creation_expression":
        for (const part of node.parts.slice(1)) this.read(part);
        return library("Array", [this.type(node.field("type"))]);
      case "class_literal":
        return library("Class", [this.type(node.parts[0])]);
      case "decimal_integer_literal":
      case "hex_integer_literal":
        return library(/l$/i.test(node.text) ? "long" : "int");
      case "decimal_floating_point_literal":
        return library(/f$/i.test(node.text) ? "float" : "double");
      case "type_identifier":
      case "scoped_type_identifier":
      case "generic_type":
      case "array_type":
        return this.type(node);
      default: {
        const literal = LITERALS.get(node.type);
        if (literal) return library(literal);
        this.statement(node);
        return UNKNOWN;
      }
    }
  }

  private statement(node: SyntaxNode): unknown {
    const { builder } = this;
    switch (node.type) {
      case "block":
      case "for_statement":
      case "catch_clause":
      case "try_with_resources_statement":
        return this.container.type || this.container.scope
          ? this.inCode(() => this.readAll(node))
          : builder.block("block", () => this.readAll(node));
      case "enhanced_for_statement":
        return builder.block("block", () => {
          const [declared, each] = [this.type(node.field("type")), element(this.read(node.field("value")))];
          this.declare(node.field("name"), declared === UNKNOWN ? each : declared);
          this.read(node.field("body"));
        });
      case "local_variable_declaration":
        for (const each of node.fields("declarator")) readVariable(this, each, node.field("type"));
        return;
      case "resource":
        return node.field("name") ? readVariable(this, node, node.field("type")) : this.readAll(node);
      case "catch_formal_parameter":
        return this.declare(node.field("name"), union(node.child("catch_type")?.parts.map((t) => this.type(t)) ?? []));
      case "record_pattern":
        return readRecordPattern(this, node, this.subject);
      case "type_pattern":
        return this.declare(node.child("identifier"), this.type(node.parts[0]));
      case "return_statement": {
        const value = this.readAll(node);
        return this.returned?.push(value);
      }
      case "class_declaration":
      case "interface_declaration":
      case "enum_declaration":
      case "record_declaration":
      case "annotation_type_declaration":
        return readType(this, node);
      case "method_declaration":
      case "constructor_declaration":
      case "compact_constructor_declaration":
      case "annotation_type_element_declaration":
        return readMethod(this, node);
      case "field_declaration":
      case "constant_declaration":
        return readField(this, node);
      case "enum_constant":
        return readConstant(this, node);
      case "element_value_pair":
        return this.read(node.field("value"));
      case "labeled_statement":
        return this.read(node.parts[1]);
      case "switch_label":
        // A bare name here is a constant of the subject's enum, which no scope holds.
        return node.child("identifier") ?? this.readAll(node);
      case "import_declaration":
      case "package_declaration":
      case "module_declaration":
      case "scoped_identifier":
      case "break_statement":
      case "continue_statement":
        return;
      default:
        return this.readAll(node);
    }
  }

  /** The value of a `switch`, as far as its rules are expressions. */
  private choice(node: SyntaxNode): Expr {
    const subject = this.read(node.field("condition"));
    const values = (node.field("body")?.parts ?? []).map((rule) => {
      this.subject = subject;
      if (rule.type !== "switch_rule") return this.read(rule);
      return this.builder.block("block", () => {
        const each = rule.parts.map((part) =>
          part.type === "expression_statement" ? this.readAll(part) : this.read(part),
        );
        return each.at(-1) ?? UNKNOWN;
      });
    });
    return union(values);
  }

  private declare(name: SyntaxNode | undefined, type: Expr): void {
    if (name) this.builder.declare(name.text, type);
  }

  private field(node: SyntaxNode): Expr {
    const [object, name] = [node.field("object"), node.field("field")];
    if (!object || !name) return UNKNOWN;
    if (name.type === "this") return instance(this.builder.name(object.text));
    return this.builder.use(member(readReceiver(this, object), name.text), name);
  }

  private methodReference(node: SyntaxNode): Expr {
    const [object, name] = [node.children[0], node.children.at(-1)];
    const target = object ? readReceiver(this, object) : UNKNOWN;
    return name?.type === "identifier" ? this.builder.use(member(target, name.text), name) : lambda(instance(target));
  }
}

export const java: Extractor = {
  recovery: {},
  rewrite: rewriteJava,
  extract(root, builder): void {
    const reader = new JavaReader(builder);
    const name = root.child("package_declaration")?.parts.at(-1)?.text ?? "";
    builder.file.opens.push(namespace(name));
    for (const node of root.childrenOf("import_declaration")) readImport(builder, node);
    if (name) builder.file.opens.push(namespace(""));
    reader.contain({ name, receiver: UNKNOWN, public: true }, () => reader.readAll(root));
  },
};
