import { type Expr, instance, library, namespace, UNKNOWN, union } from "../../syntax/expr.ts";
import { NOTHING_PASSED, type Passed, qualified } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import {
  inPackage,
  readAlias,
  readCase,
  readExtension,
  readFunction,
  readNew,
  readPackageObject,
  readType,
  readValue,
} from "./definitions.ts";
import { namedBy, readCall, readCases, readFor, readInfix, readLambda } from "./expressions.ts";
import { readImport } from "./imports.ts";
import { nameOf, Reader } from "./reader.ts";
import { indented } from "./recovery.ts";
import { rewrite } from "./rewrite.ts";
import { blankXml } from "./xml.ts";

const LITERALS = new Map([
  ["string", "String"],
  ["integer_literal", "Int"],
  ["boolean_literal", "Boolean"],
]);

class ScalaReader extends Reader {
  override readAll(node: SyntaxNode | undefined): Expr {
    return this.readStatements(node?.parts ?? []);
  }

  protected override readArgument(node: SyntaxNode, passed: Passed): Expr {
    return this.readFunctional(node, passed);
  }

  /** An import, or a package clause without a body, holds for the statements after it. */
  readStatements(nodes: SyntaxNode[], passed: Passed = NOTHING_PASSED): Expr {
    const { builder } = this;
    let value = UNKNOWN;
    for (const [position, node] of nodes.entries()) {
      const readRest = (): Expr => this.readStatements(nodes.slice(position + 1), passed);
      if (node.type === "import_declaration") {
        const fill = readImport(this, node);
        const { type, scope: members, name } = this.container;
        const inCode = !type && !members && name === undefined;
        return builder.within([], (scope) => {
          fill(scope);
          return inCode ? builder.block("block", readRest) : readRest();
        });
      }
      if (node.type === "package_clause") {
        const name = qualified(this.container.name ?? "", nameOf(node.field("name")));
        if (!node.field("body")) return inPackage(this, name, readRest);
        inPackage(this, name, () => this.readAll(node.field("body")));
      } else value = this.readFunctional(node, position === nodes.length - 1 ? passed : NOTHING_PASSED);
    }
    return value;
  }

  protected visit(node: SyntaxNode, passed: Passed): Expr {
    const { builder, placeholders } = this;
    switch (node.type) {
      case "identifier":
        if (builder.isLocal(nameOf(node))) return this.local(nameOf(node), node);
        return builder.use(...namedBy(this, node));
      case "field_expression":
        return builder.use(...namedBy(this, node));
      case "wildcard":
        return placeholders?.passed(placeholders.count++) ?? UNKNOWN;
      case "call_expression":
        return readCall(this, node);
      case "generic_function": {
        const target = node.field("function");
        const value = this.read(target);
        const types = node.field("type_arguments")?.parts.map((each) => this.type(each)) ?? [];
        if (target?.field("field")?.text === "asInstanceOf") return types[0] ?? UNKNOWN;
        return target?.text === "implicitly" || target?.text === "summon" ? union(types) : instance(value, types);
      }
      case "infix_expression":
        return readInfix(this, node);
      case "instance_expression":
        return readNew(this, node);
      case "lambda_expression":
      case "colon_argument":
        return readLambda(this, node, passed);
      case "case_block":
      case "indented_cases":
        return this.lambda(() => readCases(this, node, passed(0)));
      case "match_expression":
        return readCases(this, node.field("body"), this.read(node.field("value")));
      case "block":
      case "indented_block":
        return builder.block("block", () => this.readStatements(node.parts, passed));
      case "parenthesized_expression":
        return this.readFunctional(node.parts[0], passed);
      case "ascription_expression":
        this.read(node.parts[0]);
        return this.type(node.parts[1]);
      case "if_expression":
        this.read(node.field("condition"));
        return union([this.read(node.field("consequence")), this.read(node.field("alternative"))]);
      case "tuple_expression":
        return library(
          "tuple",
          node.parts.map((each) => this.read(each)),
        );
      case "interpolated_string_expression":
        this.read(node.parts.at(-1));
        return node.field("interpolator")?.text === "s" ? library("String") : UNKNOWN;
      default: {
        const literal = LITERALS.get(node.type);
        if (!literal) this.statement(node);
        return literal ? library(literal) : UNKNOWN;
      }
    }
  }

  private statement(node: SyntaxNode): unknown {
    switch (node.type) {
      case "class_definition":
      case "trait_definition":
      case "object_definition":
      case "enum_definition":
      case "full_enum_case":
        return readType(this, node);
      case "simple_enum_case":
        return readCase(this, node);
      case "package_object":
        return readPackageObject(this, node);
      case "function_definition":
      case "function_declaration":
        return readFunction(this, node);
      case "extension_definition":
        return readExtension(this, node);
      case "val_definition":
      case "var_definition":
      case "val_declaration":
      case "var_declaration":
      case "given_definition":
        return readValue(this, node);
      case "type_definition":
        return readAlias(this, node);
      case "for_expression":
        return this.builder.block("block", () => readFor(this, node));
      case "self_type":
      case "export_declaration":
        return;
      default:
        return /type(_identifier)?$/.test(node.type) ? this.type(node) : this.readAll(node);
    }
  }
}

export const scala: Extractor = {
  rewrite,
  repair: blankXml,
  indented,
  extract(root, builder): void {
    // Only the files that have no package see the definitions that have none.
    if (!root.child("package_clause")) builder.file.opens.push(namespace(""));
    new ScalaReader(builder).readAll(root);
  },
};
