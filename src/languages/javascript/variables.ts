import type { Draft } from "../../syntax/builder.ts";
import { call, deferred, type Expr, index, member, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { defineType, type TypeSpec } from "./classes.ts";
import { readCallee, readExpression } from "./expressions.ts";
import { defineFunction, type FunctionContext } from "./functions.ts";
import { withDocumentedType } from "./jsdoc.ts";
import { dottedName, firstPart, isFunction, keyName, requiredModule, unwrap, variableHeader } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { readType, readTypeArguments } from "./types.ts";

/** Functions whose result is, to its callers, the function that they are given. */
const WRAPPERS = new Set(["forwardRef", "memo", "observer", "useCallback", "debounce", "throttle"]);

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function bindPattern(
  reader: Reader,
  pattern: SyntaxNode | undefined,
  value: Expr,
  bind: (name: SyntaxNode, value: Expr) => void,
): void {
  switch (pattern?.type) {
    case undefined:
      break;
    case "identifier":
    case "shorthand_property_identifier_pattern":
      bind(pattern, value);
      break;
    case "assignment_pattern":
    case "object_assignment_pattern":
      bindPattern(reader, pattern.field("left"), union([value, readExpression(reader, pattern.field("right"))]), bind);
      break;
    case "rest_pattern":
      bindPattern(reader, firstPart(pattern), value, bind);
      break;
    case "object_pattern":
      for (const part of pattern.parts) {
        const key = part.field("key") ?? part.field("left") ?? part;
        if (key.type === "computed_property_name") readExpression(reader, key);
        const taken = part.type === "rest_pattern" ? value : member(value, keyName(key) ?? "");
        // Importing a name is not a use of it.
        if (value.op !== "import") reader.builder.use(taken, key);
        bindPattern(reader, part.field("value") ?? part, taken, bind);
      }
      break;
    case "array_pattern": {
      let position = 0;
      for (const part of pattern.children) {
        if (part.type === ",") position++;
        else if (part.isNamed)
          bindPattern(reader, part, part.type === "rest_pattern" ? value : index(value, position), bind);
      }
      break;
    }
    default:
      readExpression(reader, pattern);
  }
}

/** Reads `const`, `let` or `var`, and gives the names that it binds. `statement` includes any `export`. */
export function readVariables(reader: Reader, node: SyntaxNode, statement: SyntaxNode): string[] {
  const declarators = node.childrenOf("variable_declarator");
  const hoist = node.type === "variable_declaration";
  return declarators.flatMap((each) => readDeclarator(reader, each, declarators.length > 1 ? each : statement, hoist));
}

function readDeclarator(reader: Reader, declarator: SyntaxNode, node: SyntaxNode, hoist: boolean): string[] {
  const { builder } = reader;
  const pattern = declarator.field("name");
  const annotation = declarator.field("type");
  const initial = declarator.field("value");
  const isNode = reader.atTop && !(initial && isImport(initial));
  if (pattern?.type === "identifier") {
    const spec = { name: pattern.text, nameNode: pattern, node, public: false };
    const draft =
      defineCallable(reader, initial, spec, { annotation }) ??
      (isNode ? defineVariable(reader, initial, spec, annotation) : undefined);
    if (draft) {
      reader.bind(draft, hoist);
      return [pattern.text];
    }
  }
  const expected = annotation && readType(reader, annotation);
  const qualifier = pattern?.type === "identifier" ? pattern.text : undefined;
  const given = withDocumentedType(reader, declarator, readExpression(reader, initial, { expected, qualifier }));
  const names: string[] = [];
  bindPattern(reader, pattern, expected ?? given, (nameNode, value) => {
    const name = nameNode.text;
    names.push(name);
    if (isNode)
      reader.bind(
        builder.define({ name, nameNode, node: nameNode, kind: "variable", public: false, traits: { value } }),
      );
    else if (expected && !hoist) builder.declare(name, value);
    else builder.bind(name, value, hoist);
  });
  return names;
}

/** `require("x")` or `await import("x")`, or a member of one. */
function isImport(value: SyntaxNode): boolean {
  const node = unwrap(value);
  const inner = node.type === "await_expression" ? firstPart(node) : node.field("object");
  return inner ? isImport(inner) : requiredModule(node) !== undefined || node.field("function")?.type === "import";
}

export function defineVariable(
  reader: Reader,
  initial: SyntaxNode | undefined,
  spec: TypeSpec,
  annotation?: SyntaxNode,
): Draft {
  const { builder } = reader;
  const signature = variableHeader(spec.node, initial);
  const draft = builder.define({ signature, ...spec, kind: "variable" });
  builder.inside(draft, () => {
    const expected = annotation && readType(reader, annotation);
    const value = readExpression(reader, initial, { expected });
    builder.yields(draft, expected ?? withDocumentedType(reader, spec.node, value));
    if (annotation) reader.typed.add(draft);
  });
  return draft;
}

/** Defines a function or class that takes its name from where it is put. Undefined if `value` is neither. */
export function defineCallable(
  reader: Reader,
  value: SyntaxNode | undefined,
  spec: TypeSpec & { kind?: "method" },
  context: FunctionContext & { annotation?: SyntaxNode } = {},
): Draft | undefined {
  if (!value) return undefined;
  const { builder } = reader;
  const node = unwrap(value);
  if (node.type === "class") return defineType(reader, node, spec);
  const wrappers = wrappersOf(node);
  const inner = wrappers.length > 0 ? firstPart(wrappers.at(-1)?.field("arguments")) : node;
  if (!inner || !isFunction(inner)) return undefined;
  const types = context.annotation ? [context.annotation] : [];
  for (let each = node.parent; each && each !== value.parent; each = each.parent) types.push(...each.parts.slice(1));
  // The names in the types are used by the definition, so they are read once it exists.
  let declared = UNKNOWN;
  const expected = types.length > 0 ? deferred(() => declared) : context.expected;
  const draft = defineFunction(reader, inner, { kind: "function", ...spec }, { ...context, expected });
  builder.inside(draft, () => {
    declared = union(types.map((type) => readType(reader, type)));
    for (const wrapper of wrappers) {
      const callee = wrapper.field("function") ?? wrapper;
      readTypeArguments(reader, wrapper);
      builder.invoke(call(readCallee(reader, callee)), callee);
      for (const other of wrapper.field("arguments")?.parts.slice(1) ?? []) readExpression(reader, other);
    }
  });
  return draft;
}

/** The calls in `memo(forwardRef(...))`, outermost first. */
function wrappersOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type !== "call_expression" || !WRAPPERS.has(dottedName(node.field("function"))?.at(-1) ?? "")) return [];
  return [node, ...wrappersOf(firstPart(node.field("arguments")))];
}
