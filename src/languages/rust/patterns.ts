import type { Builder } from "../../syntax/builder.ts";
import { call, type Expr, element, index, instance, member, UNKNOWN, union } from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { lastName, type Types } from "./types.ts";

/** A struct, and no variant of an enum. One from a library that has one field, as `Json<T>` does, holds its type argument. */
const WRAPPER = /^([a-z_]\w*::)*(?!(Right|Occupied|Vacant|Break|Continue)$)\w+$/;

/** A field's member name. Fields and methods may share names, and each variant of an enum has its own fields. */
export const fieldKey = (name: string | number, variant = ""): string => `${variant}.${name}`;

/** A field by name or position, of a struct or a tuple. */
export function fieldOf(value: Expr, name: string): Expr {
  const field = member(value, fieldKey(name));
  return /^\d+$/.test(name) ? union([field, member(value, `<${name}>`)]) : field;
}

/** A type's name where a value is expected is a unit struct, or makes one. Constants are written in capitals. */
export function valueNamed(value: Expr, name: string): Expr {
  return /^[A-Z].*[a-z]/.test(name) ? instance(value) : value;
}

/** Declares the variables of a pattern that is matched against `value`. */
export function bindPattern(builder: Builder, types: Types, pattern: SyntaxNode | undefined, subject: Expr): void {
  const bind = (node: SyntaxNode | undefined, value: Expr): void => {
    if (!node) return;
    switch (node.type) {
      case "identifier":
        // Only convention tells a new variable from a constant or a variant.
        if (/^[A-Z]/.test(node.text)) builder.use(nameSoFar(builder, node.text), node);
        else builder.bind(node.text, value);
        break;
      case "scoped_identifier":
        builder.use(types.path(node), node);
        break;
      case "tuple_pattern":
        for (const [i, item] of positions(node)) bind(item, i < 0 ? UNKNOWN : index(value, i));
        break;
      case "slice_pattern":
        for (const item of node.parts) bind(item, item.text.endsWith("..") ? value : element(value));
        break;
      case "tuple_struct_pattern":
      case "struct_pattern":
        destructure(node, value);
        break;
      default:
        for (const part of node.parts) if (part.role !== "condition") bind(part, value);
    }
  };

  const destructure = (node: SyntaxNode, value: Expr): void => {
    const path = node.field("type");
    const name = lastName(path);
    const type = builder.use(types.path(path), node);
    const field = (key: string | number): Expr => {
      if (path?.text === "Some" || path?.text === "Ok") return element(value);
      if (path?.text === "Err") return call(member(value, "unwrap_err"));
      const keyed = name === "Self" ? fieldKey(key) : fieldKey(key, name);
      const declared = union([member(value, keyed), member(instance(type), keyed)]);
      const isOnly = key === 0 && positions(node).length === 1;
      return isOnly && WRAPPER.test(path?.text ?? "") ? union([declared, element(value)]) : declared;
    };
    for (const [i, item] of positions(node)) {
      const key = item.type === "field_pattern" ? item.field("name")?.text : undefined;
      if (key === undefined) bind(item, i < 0 ? UNKNOWN : field(i));
      else if (item.field("pattern")) bind(item.field("pattern"), field(key));
      else builder.bind(key, field(key));
    }
  };

  bind(pattern, subject);
}

/** The items between a pattern's brackets. After `..` their positions are unknown, and given as -1. */
function positions(node: SyntaxNode): [number, SyntaxNode][] {
  const items = node.children.filter(
    (each) => (each.isNamed || each.type === "_") && !each.isComment && each.role !== "type",
  );
  const rest = items.findIndex((item) => item.type === "remaining_field_pattern");
  return items.map((item, i) => [rest >= 0 && i >= rest ? -1 : i, item]);
}
