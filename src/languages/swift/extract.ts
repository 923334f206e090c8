import { type Expr, element, imported, library, namespace, UNKNOWN, union } from "../../syntax/expr.ts";
import { type Passed, passedBy } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { argumentsOf, isImplicitMember, namedBy, readCall, readClosure, readConstruction } from "./calls.ts";
import { readAlias, readCases, readExtension, readFunction, readProperty, readType } from "./declarations.ts";
import { mask, rewrite } from "./mask.ts";
import { bindPattern, readConditional } from "./patterns.ts";
import { Reader } from "./reader.ts";
import { isType, nameOf, typeIn } from "./types.ts";

/** `passed(-1)` is the type that an expression is expected to have, which is what `.name` is a member of. */
class SwiftReader extends Reader {
  protected visit(node: SyntaxNode, passed: Passed): Expr {
    const { builder } = this;
    switch (node.type) {
      case "simple_identifier":
        return builder.isLocal(nameOf(node)) ? this.local(nameOf(node), node) : this.named(node, passed);
      case "navigation_expression":
        return this.named(node, passed);
      case "prefix_expression":
        if (isImplicitMember(node)) return this.named(node, passed);
        return node.child("bang") ? this.truth(node) : this.read(node.parts.at(-1));
      case "self_expression":
        return this.container.receiver;
      case "super_expression":
        return this.inherited();
      case "call_expression":
        return readCall(this, node, passed);
      case "constructor_expression":
        return readConstruction(this, node);
      case "macro_invocation":
        for (const each of argumentsOf(node.child("call_suffix"))) this.read(each.node);
        return UNKNOWN;
      case "selector_expression": {
        const inner = node.parts.at(-1);
        this.read(inner?.type === "call_expression" ? inner.parts[0] : inner);
        return UNKNOWN;
      }
      case "key_path_expression":
        return node.parts[0] ? builder.use(builder.name(nameOf(node.parts[0])), node) : passed(0);
      case "lambda_literal":
        return readClosure(this, node, passed);
      case "try_expression":
      case "await_expression":
      case "directly_assignable_expression":
        return this.read(node.parts.at(-1), passed);
      case "postfix_expression":
        return this.read(node.parts[0], passed);
      case "tuple_expression": {
        const values = node.fields("value");
        const items = values.map((each) => this.read(each, values.length === 1 ? passed : undefined));
        return items.length === 1 ? (items[0] ?? UNKNOWN) : library("tuple", items);
      }
      case "array_literal":
        return library("Array", [union(node.parts.map((each) => this.read(each, passedBy(element(passed(-1))))))]);
      case "as_expression":
        this.read(node.parts[0]);
        return this.type(typeIn(node));
      case "ternary_expression":
        this.read(node.field("condition"));
        return union([this.read(node.field("if_true"), passed), this.read(node.field("if_false"), passed)]);
      case "nil_coalescing_expression":
      case "assignment":
      case "equality_expression": {
        const left = this.read(node.parts[0], passed);
        const right = this.read(node.parts.at(-1), passedBy(left));
        return node.type === "nil_coalescing_expression" ? union([left, right]) : library("Bool");
      }
      case "comparison_expression":
      case "conjunction_expression":
      case "disjunction_expression":
      case "check_expression":
        return this.truth(node);
      case "line_string_literal":
      case "multi_line_string_literal":
      case "raw_string_literal":
        this.readAll(node);
        return library("String");
      case "interpolated_expression":
        return this.read(node.field("value"));
      case "boolean_literal":
        return library("Bool");
      case "statements":
        return builder.block("block", () => {
          const { parts } = node;
          const values = parts.map((each) => this.read(each, parts.length === 1 ? passed : undefined));
          return (values.length === 1 && values[0]) || UNKNOWN;
        });
      case "if_statement":
        return builder.block("block", () => readConditional(this, node, (each) => this.read(each, passed)));
      case "switch_statement":
        return this.switchOn(node, passed);
      default:
        if (isType(node)) return this.type(node);
        this.statement(node);
        return UNKNOWN;
    }
  }

  private statement(node: SyntaxNode): unknown {
    const { builder } = this;
    switch (node.type) {
      case "class_declaration":
      case "protocol_declaration":
        return node.child("extension") ? readExtension(this, node) : readType(this, node);
      case "function_declaration":
      case "protocol_function_declaration":
      case "init_declaration":
      case "deinit_declaration":
      case "subscript_declaration":
        return readFunction(this, node);
      case "property_declaration":
      case "protocol_property_declaration":
        return readProperty(this, node);
      case "typealias_declaration":
      case "associatedtype_declaration":
        return readAlias(this, node);
      case "enum_entry":
        return readCases(this, node);
      case "guard_statement":
        return readConditional(this, node, (each) => this.read(each));
      case "while_statement":
        return builder.block("block", () => readConditional(this, node, (each) => this.read(each)));
      case "for_statement":
      case "catch_block":
        return builder.block("block", () => {
          const [pattern, collection] = [node.child("pattern"), node.field("collection")];
          const subject = collection ? element(this.read(collection)) : UNKNOWN;
          if (pattern) bindPattern(this, pattern.children, subject, collection !== undefined && !pattern.child("case"));
          else builder.declare("error", UNKNOWN);
          for (const each of node.parts) if (each !== pattern && each !== collection) this.read(each);
        });
      case "control_transfer_statement": {
        const returns = node.child("return") !== undefined;
        const value = this.read(node.field("result") ?? node.parts[1], returns ? passedBy(this.result) : undefined);
        return returns && this.returned?.push(value);
      }
      case "import_declaration":
      case "operator_declaration":
      case "precedence_group_declaration":
      case "availability_condition":
      case "value_argument_label":
        return;
      default:
        return this.readAll(node);
    }
  }

  private named(node: SyntaxNode, passed: Passed): Expr {
    return this.builder.use(...namedBy(this, node, passed));
  }

  private truth(node: SyntaxNode): Expr {
    this.readAll(node);
    return library("Bool");
  }

  private switchOn(node: SyntaxNode, passed: Passed): Expr {
    const subject = this.read(node.field("expr"));
    const readEntry = (entry: SyntaxNode): Expr => {
      let value = UNKNOWN;
      for (const each of entry.parts) {
        if (each.type === "switch_pattern") bindPattern(this, each.children, subject, false);
        else value = this.read(each, passed);
      }
      return value;
    };
    return union(node.childrenOf("switch_entry").map((entry) => this.builder.block("block", () => readEntry(entry))));
  }
}

export const swift: Extractor = {
  mask,
  rewrite,
  recovery: { lineEnds: true },
  extract(root, builder): void {
    // A type may have the name of its module, and then hides it.
    const [modules, reader] = [builder.newScope(), new SwiftReader(builder)];
    builder.file.opens.push(namespace(""), modules.value);
    for (const node of root.childrenOf("import_declaration")) {
      const name = nameOf(node.child("identifier")?.parts[0]);
      modules.bind(name, builder.imports(imported(name), node));
      reader.modules.add(name);
    }
    reader.readAll(root);
  },
};
