// A dialect says how one grammar writes calls, strings, lists and functions, so that frameworks need not know grammars.
import type { SyntaxNode } from "../tree.ts";

export interface Argument {
  keyword?: string;
  node: SyntaxNode;
}

/** A call, a construction or an annotation. It has either a `callee`, or a `name` and perhaps a `receiver`. */
export interface CallForm {
  kind: "call";
  callee?: SyntaxNode;
  receiver?: SyntaxNode;
  name?: SyntaxNode;
  args: Argument[];
  /** The string that it stands for, where it only builds or converts a URL. */
  gives?: (string | SyntaxNode)[];
}

export interface ParameterForm {
  name: SyntaxNode;
  type?: SyntaxNode;
}

export interface FunctionForm {
  parameters: ParameterForm[];
  /** What it gives without a return statement. */
  result?: SyntaxNode;
}

export interface AssignmentForm {
  /** Absent where the statement itself names the variable, as a default export does. */
  target?: SyntaxNode;
  value: SyntaxNode;
}

export type Form =
  | CallForm
  | { kind: "name" }
  | { kind: "member"; object: SyntaxNode; name: SyntaxNode }
  /** A literal, a template or a concatenation. A node stands for the string that it gives. */
  | { kind: "string"; parts: (string | SyntaxNode)[] }
  /** A template whose `placeholder`s take the arguments in turn. */
  | { kind: "format"; template: SyntaxNode; placeholder: RegExp; args: SyntaxNode[] }
  | { kind: "list"; items: SyntaxNode[] }
  | { kind: "map"; entries: Argument[] }
  /** Parentheses, a cast, `await` or the like: it has the value of what is inside. */
  | { kind: "wrapper"; inner: SyntaxNode };

type ByType<T> = Record<string, (node: SyntaxNode) => T>;

/** Each table is by the type of a syntax node. */
export interface Dialect {
  calls: ByType<Form | undefined>;
  /** A call's last name where that is plain to see. It spares making a form of every call, to find the few that matter. */
  calledName?(call: SyntaxNode): SyntaxNode | undefined;
  /** Decorators, annotations and attributes. */
  annotations: ByType<Form | undefined>;
  values: ByType<Form | undefined>;
  functions: ByType<FunctionForm>;
  assignments: ByType<AssignmentForm[]>;
  returns: ByType<SyntaxNode | undefined>;
  loops?: ByType<[variable: SyntaxNode | undefined, list: SyntaxNode | undefined]>;
}

export const NO_DIALECT: Dialect = {
  calls: {},
  annotations: {},
  values: {},
  functions: {},
  assignments: {},
  returns: {},
};

/** The same entry for each of several space-separated node types. */
export function forTypes<T>(types: string, entry: (node: SyntaxNode) => T): ByType<T> {
  return Object.fromEntries(types.split(" ").map((type) => [type, entry]));
}

export const asName = (): Form => ({ kind: "name" });

export const asList = (node: SyntaxNode): Form => ({ kind: "list", items: node.parts });

export const wrapper = (inner: SyntaxNode | undefined): Form | undefined => inner && { kind: "wrapper", inner };

export function memberForm(object: SyntaxNode | undefined, name: SyntaxNode | undefined): Form | undefined {
  return object && name && { kind: "member", object, name };
}

export function assignment(target: SyntaxNode | undefined, value: SyntaxNode | undefined): AssignmentForm[] {
  return target && value ? [{ target, value }] : [];
}

/** `left + right` or `left += right`, for a language that joins strings with `operator`. */
export function joinedBy(operator: string): (node: SyntaxNode) => Form | undefined {
  return (node) => {
    const [left, right] = [node.field("left"), node.field("right")];
    const joins = node.child(operator) ?? node.child(`${operator}=`);
    return left && right && joins ? { kind: "string", parts: [left, right] } : undefined;
  };
}

/** A string whose children are pieces of text, escapes and embedded expressions. */
export function asString(node: SyntaxNode): Form {
  const parts = node.parts.flatMap((part): (string | SyntaxNode)[] => {
    if (/(content|fragment)$/.test(part.type)) return [part.text];
    if (part.type === "escape_sequence") return [/^\\\W$/.test(part.text) ? part.text.slice(1) : part.text];
    if (/_(start|end)$/.test(part.type)) return [];
    const isEmbedded = /interpolation$|substitution$/.test(part.type);
    return [(isEmbedded && part.parts.find((each) => !each.type.endsWith("_brace"))) || part];
  });
  return { kind: "string", parts };
}

/** The text of a key in a map or of a keyword, without quotes or a symbol's colon. */
export function keyText(node: SyntaxNode | undefined): string | undefined {
  return node?.text.replace(/^:?["'`]?|["'`]?:?$/g, "");
}

export function entry(key: SyntaxNode | undefined, node: SyntaxNode | undefined): Argument[] {
  return node ? [{ keyword: keyText(key), node }] : [];
}
