import type { SyntaxNode } from "../../syntax/tree.ts";

/** The text of a string literal that has no variables or escapes in it. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  const [only, more] = node.parts;
  return only?.type === "string_content" && !more ? only.text : undefined;
}

/** The path after `require` or `include`, where it is plain to see. The file's own folder is written `.`. */
export function includedPath(node: SyntaxNode | undefined): string | undefined {
  switch (node?.type) {
    case "parenthesized_expression":
      return includedPath(node.parts[0]);
    case "name":
      return node.text === "__DIR__" ? "." : undefined;
    case "binary_expression": {
      const [left, right] = [includedPath(node.field("left")), includedPath(node.field("right"))];
      return left && right && node.field("operator")?.type === "." ? left + right : undefined;
    }
    case "function_call_expression": {
      if (node.field("function")?.text !== "dirname") return undefined;
      const [inner, levels] = node.field("arguments")?.parts ?? [];
      const start = inner?.text === "__FILE__" ? "./file" : includedPath(inner?.parts[0]);
      const count = levels?.text ?? "1";
      return start && /^\d$/.test(count) ? start + "/..".repeat(Number(count)) : undefined;
    }
    default:
      return stringValue(node);
  }
}
