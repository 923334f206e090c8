import { type Expr, element, index, instance, library, member, namespace, UNKNOWN, union } from "../../syntax/expr.ts";
import { NominalReader, type Passed, propertyKey } from "../../syntax/nominal.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { accessorNames } from "../java/accessors.ts";
import { declare, readCall, readLambda, readMisparsedCall } from "./calls.ts";
import { isContext } from "./context.ts";
import {
  readAlias,
  readBody,
  readClass,
  readEntry,
  readFunction,
  readImport,
  readInitial,
  readInitializer,
  readObject,
  readParameters,
  readProperty,
} from "./definitions.ts";
import { publishFileClass } from "./jvm-names.ts";
import { maskForGrammar } from "./mask.ts";
import { rewriteKotlin } from "./rewrite.ts";
import { isType, typeIn, typeValue } from "./types.ts";

const CONSTANTS = new Map([
  ["true", "Boolean"],
  ["false", "Boolean"],
  ["null", "null"],
]);

class KotlinReader extends NominalReader {
  type(node: SyntaxNode | undefined): Expr {
    return node ? typeValue(this, node) : UNKNOWN;
  }

  protected visit(node: SyntaxNode, passed: Passed): Expr {
    const { builder } = this;
    switch (node.type) {
      case "identifier": {
        const constant = CONSTANTS.get(node.text);
        return constant ? library(constant) : builder.use(builder.name(node.text), node);
      }
      case "this_expression":
        return this.labelled(node.child("identifier")?.text);
      case "super_expression":
        return typeIn(node) ? this.type(typeIn(node)) : this.inherited();
      case "call_expression":
        return readCall(this, node);
      case "navigation_expression":
        return this.navigation(node);
      case "callable_reference": {
        const [name, owner] = [node.children.at(-1) ?? node, typeIn(node)];
        builder.use(owner ? this.select(this.type(owner), name.text) : this.stored(name.text), name);
        return UNKNOWN;
      }
      case "infix_expression": {
        const [left, name, right] = node.parts;
        if (!name || !right) return UNKNOWN;
        return this.invoke(this.select(this.read(left), name.text), [{ node: right, keyword: "" }], name);
      }
      case "lambda_literal":
        return readLambda(this, node, passed);
      case "anonymous_function":
        return this.lambda(() => {
          this.declareParameters(readParameters(this, node.child("function_value_parameters")));
          return readBody(this, node.child("function_body"));
        });
      case "object_literal":
        return readObject(this, node);
      case "binary_expression":
        if (node.child("?:")) return union(node.parts.map((each) => this.read(each)));
        return readMisparsedCall(this, node) ?? this.operation(node, "Boolean");
      case "unary_expression":
        // The grammar reads `!a.b` as `(!a).b`.
        return node.parent?.type === "navigation_expression" ? this.readAll(node) : this.operation(node, "Boolean");
      case "as_expression":
        this.read(node.field("left"));
        return this.type(node.field("right"));
      case "is_expression":
      case "in_expression":
        this.readAll(node);
        return library("Boolean");
      case "index_expression":
        return index(node.parts.map((each) => this.read(each))[0] ?? UNKNOWN);
      case "parenthesized_expression":
      case "annotated_expression":
      case "spread_expression":
        return this.readAll(node);
      case "block":
        return builder.block("block", () => this.readAll(node));
      case "if_expression":
        return this.condition(node);
      case "when_expression":
        return builder.block("block", () => this.when(node));
      case "string_literal":
      case "multiline_string_literal":
        this.template(node);
        return library("String");
      case "number_literal":
        return library(node.text.endsWith("L") ? "Long" : "Int");
      case "character_literal":
        return library("Char");
      default:
        if (isType(node)) return this.type(node);
        this.statement(node);
        return UNKNOWN;
    }
  }

  private statement(node: SyntaxNode): unknown {
    const { builder, container } = this;
    switch (node.type) {
      case "class_declaration":
      case "object_declaration":
      case "companion_object":
        return readClass(this, node);
      case "function_declaration":
      case "secondary_constructor":
        return readFunction(this, node);
      case "type_alias":
        return readAlias(this, node);
      case "enum_entry":
        return readEntry(this, node);
      case "anonymous_initializer":
        return readInitializer(this, () => this.readAll(node));
      case "property_declaration":
        if (container.type || container.scope || container.name !== undefined) return readProperty(this, node);
        return declare(this, variableIn(node), readInitial(this, node));
      case "for_statement":
        return builder.block("block", () => {
          const variable = variableIn(node);
          const [collection, body] = node.parts.filter((each) => each.start >= (variable?.end ?? 0));
          declare(this, variable, element(this.read(collection)));
          this.read(body);
        });
      case "catch_block":
        return builder.block("block", () => {
          declare(this, node, UNKNOWN);
          this.read(node.child("block"));
        });
      case "value_argument":
        return this.read(node.parts.at(-1));
      case "return_expression":
        return this.read(node.parts.filter((each) => each.role !== "label").at(-1));
      case "annotation":
        return isContext(node) || this.readAll(node);
      case "assignment":
        return this.assignment(node);
      case "import":
      case "package_header":
        return;
      default:
        return this.readAll(node);
    }
  }

  /** To assign to a property of a Java class is to call its setter. */
  private assignment(node: SyntaxNode): void {
    const [left, ...rest] = node.parts;
    const { op, data, operands } = this.read(left);
    if (left && op === "member" && operands[0]) {
      this.builder.use(member(operands[0], accessorNames(String(data), true).setter), left.children.at(-1) ?? left);
    }
    for (const each of rest) this.read(each);
  }

  /** `this`, or `this@label` of an enclosing class or extension. */
  private labelled(label: string | undefined): Expr {
    if (!label) return this.container.receiver;
    let draft = this.builder.current;
    while (draft && draft.entry.name !== label) draft = draft.parent;
    return draft?.entry.kind === "class" ? instance(draft.value) : (draft?.traits.owner ?? UNKNOWN);
  }

  private navigation(node: SyntaxNode): Expr {
    const object = this.read(node.children[0]);
    const name = node.children.at(-1) ?? node;
    if (name.text === "class") return library("KClass", [object]);
    const key = node.child("::") ? undefined : propertyKey(name.text);
    const value = this.builder.use(this.select(object, name.text, key), name);
    return node.child("::") ? UNKNOWN : value;
  }

  /** The grammar leaves `$name` as two pieces of text. */
  private template(node: SyntaxNode): void {
    node.children.forEach((each, position) => {
      if (each.type === "interpolation") this.readAll(each);
      const name = node.children[position - 1]?.text === "$" ? /^[a-z_]\w*/i.exec(each.text)?.[0] : undefined;
      if (name) this.builder.use(this.builder.name(name), each);
    });
  }

  private condition(node: SyntaxNode): Expr {
    const [test, then, otherwise] = node.parts;
    this.read(test);
    const value = this.builder.branch(() => {
      this.assume(test, true);
      return this.read(then);
    });
    const other = this.builder.branch(() => {
      this.assume(test, false);
      return this.read(otherwise);
    });
    const last = then?.type === "block" ? then.parts.at(-1) : then;
    if (last && /^(return|throw|continue|break)\b/.test(last.text)) this.assume(test, false);
    return union([value, other]);
  }

  /** Applies the smart casts that follow from a condition's outcome. */
  private assume(test: SyntaxNode | undefined, outcome: boolean): void {
    if (test?.child(outcome ? "&&" : "||")) for (const each of test.parts) this.assume(each, outcome);
    else if (test?.type === "is_expression" && test.child(outcome ? "is" : "!is")) {
      this.builder.narrow(test.field("left")?.text ?? "", this.type(test.field("right")));
    }
  }

  private when(node: SyntaxNode): Expr {
    const subject = node.child("when_subject");
    const variable = subject?.child("variable_declaration");
    declare(this, variable, this.read(subject?.parts.at(-1)));
    const name = (variable ?? subject)?.child("identifier")?.text ?? "";
    const values = node.childrenOf("when_entry").map((entry) =>
      this.builder.branch(() => {
        const [test, ...rest] = entry.fields("condition");
        // `rewrite.ts` shows a guard as one more condition, after a comma that stands where its `if` begins.
        const guard = entry.child(",")?.text === "i" ? rest.at(-1) : undefined;
        const others = guard ? [] : rest;
        if (others.length === 0 && test?.child("is") && subject) this.builder.narrow(name, this.type(typeIn(test)));
        else if (others.length === 0 && !subject) this.assume(test, true);
        this.assume(guard, true);
        return this.readAll(entry);
      }),
    );
    return union(values);
  }
}

const variableIn = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child("variable_declaration") ?? node.child("multi_variable_declaration");

export const kotlin: Extractor = {
  recovery: {
    lineEnds: true,
    // Without a member, `class A { b }` passes for an infix call.
    firstIn: (head) => (/(?<!enum |::)\b(class|interface|object)\b[^{]*\{$/.test(head) ? "fun a() {}\n" : ""),
  },
  rewrite: rewriteKotlin,
  mask: maskForGrammar,
  extract(root, builder): void {
    const reader = new KotlinReader(builder);
    const name = root.child("package_header")?.parts[0]?.text.replaceAll("`", "") ?? "";
    builder.file.opens.push(namespace(name));
    for (const node of root.childrenOf("import")) readImport(builder, node);
    if (name) builder.file.opens.push(namespace(""));
    reader.contain({ name, receiver: UNKNOWN, public: true }, () => reader.readAll(root));
    publishFileClass(builder, root, name);
  },
};
