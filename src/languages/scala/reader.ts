// Names and types. A path such as `model.Request` may begin at a value in scope, or at any enclosing package.
import { type Expr, instance, lambda, library, memberPath, namespace, UNKNOWN, union } from "../../syntax/expr.ts";
import { NominalReader, type Passed, qualified, type TypeParameter } from "../../syntax/nominal.ts";
import { symbol } from "../../syntax/templates/views.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

export const nameOf = (node: SyntaxNode | undefined): string => node?.text.replaceAll("`", "") ?? "";

export const packageObjectKey = (name: string): string => `<package object>${name}`;

/** What the object of a package extends, if it has one. */
export const inheritedBy = (name: string): Expr => symbol(packageObjectKey(name));

/** The names of `a.b.c`, or undefined for any other expression. */
export function pathOf(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "identifier" || node?.type === "type_identifier") return [nameOf(node)];
  if (!node || !/^(field_expression|stable_(type_)?identifier)$/.test(node.type)) return undefined;
  const [object, name] = node.parts;
  const path = pathOf(object);
  return path && [...path, nameOf(name)];
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const parameters: TypeParameter[] = [];
  for (const each of node.child("type_parameters")?.parts ?? []) {
    const last = parameters.at(-1);
    if (each.type === "upper_bound" && last) last.bound = each.field("type");
    const name = each.role === "name" ? each : each.type.endsWith("_type_parameter") ? each.field("name") : undefined;
    if (name) parameters.push({ name: nameOf(name), bound: each.child("upper_bound")?.field("type") });
  }
  return parameters;
}

/** A placeholder belongs to the nearest argument or statement around it, unless it is that argument. */
function holdsPlaceholder(node: SyntaxNode): boolean {
  if (!/^(field|call|infix|prefix|postfix)_expression$|^generic_function$/.test(node.type)) return false;
  const isOne = ({ type }: SyntaxNode): boolean => type === "wildcard";
  return node.children.some(
    (each) => isOne(each) || holdsPlaceholder(each) || (each.type === "arguments" && each.children.some(isOne)),
  );
}

export abstract class Reader extends NominalReader {
  /** The packages whose members are in scope, innermost first. */
  packages: string[] = [""];
  /** The paths of imported names that may be packages. */
  readonly aliases = new Map<string, string[]>();
  /** The value of each `_` of the expression that is being read as a function. */
  placeholders: { passed: Passed; count: number } | undefined;

  /** Reads statements in turn, and gives the value of the last. */
  abstract readStatements(nodes: SyntaxNode[], passed?: Passed): Expr;

  /** Reads an expression that is a function if it holds a placeholder, as `_.name` is. */
  readFunctional(node: SyntaxNode | undefined, passed: Passed): Expr {
    if (!node || !holdsPlaceholder(node)) return this.read(node, passed);
    const outer = this.placeholders;
    this.placeholders = { passed, count: 0 };
    const value = this.lambda(() => this.read(node));
    this.placeholders = outer;
    return value;
  }

  /** All that a path may stand for, likeliest first. */
  containers(path: string[]): Expr[] {
    const [first = "", ...rest] = path;
    if (first === "_root_") return [memberPath(namespace(""), rest)];
    if (first === "this" || this.builder.isLocal(first)) return [memberPath(this.head(first), rest)];
    const whole = [...(this.aliases.get(first) ?? [first]), ...rest];
    const relative = this.packages.map((each) => memberPath(namespace(each), whole));
    const inherited = this.packages.map((each) => inheritedBy(qualified(each, whole.join("."))));
    return [memberPath(this.head(first), rest), ...relative, ...inherited];
  }

  /** The member of the first of some values that has one of this name. */
  firstIn(containers: Expr[], name: string): Expr {
    const scope = this.builder.newScope();
    scope.opens.push(...containers);
    return this.stored(name, scope);
  }

  head(name: string): Expr {
    return name === "this" ? this.container.receiver : this.declared(name);
  }

  /** By custom, the names of packages are in lower case and those of classes and objects are not. */
  mayBeInPackage(path: string[]): boolean {
    const inner = path.slice(0, -1);
    const [first = "this"] = inner;
    const isOwn = first === "this" || first === "super" || this.builder.isLocal(first);
    return !isOwn && /^[A-Z]/.test(path.at(-1) ?? "") && inner.every((name) => /^[a-z_]/.test(name));
  }

  pathValue(path: string[]): Expr {
    const name = path.at(-1) ?? "";
    if (this.mayBeInPackage(path)) return this.firstIn(this.containers(path.slice(0, -1)), name);
    if (path.length === 1) return this.head(name);
    return memberPath(this.pathValue(path.slice(0, -1)), [name]);
  }

  /** The class that a type names, and its type arguments. */
  typeName(node: SyntaxNode): [Expr, Expr[]] {
    const named = node.type === "generic_type" ? node.field("type") : node;
    const path = pathOf(named);
    const args = node.field("type_arguments")?.parts.map((each) => this.type(each)) ?? [];
    return [path ? this.pathValue(path) : UNKNOWN, args];
  }

  type(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN;
    const inner = (nodes: SyntaxNode[] = node.parts): Expr[] => nodes.map((each) => this.type(each));
    switch (node.type) {
      case "type_identifier":
      case "stable_type_identifier":
      case "generic_type": {
        const known = this.generics.get(node.text);
        if (known) return known;
        const [name, args] = this.typeName(node);
        return instance(this.builder.use(name, node), args);
      }
      case "function_type":
        return lambda(this.type(node.field("return_type")), inner(node.field("parameter_types")?.parts ?? []));
      case "tuple_type":
        return node.parts.length === 1 ? this.type(node.parts[0]) : library("tuple", inner());
      case "singleton_type":
        return this.pathValue(pathOf(node.parts[0]) ?? [""]);
      case "lazy_parameter_type":
      case "repeated_parameter_type":
      case "annotated_type":
        return this.type(node.parts[0]);
      case "compound_type":
        return union(inner());
      default:
        inner();
        return UNKNOWN;
    }
  }
}
