import type { Builder } from "../../syntax/builder.ts";
import { type Expr, imported, member } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { bindName } from "./assignments.ts";
import { type Context, stringValue } from "./context.ts";

/** The member of a module that holds what `import *` takes from it. */
const STAR = "<star>";

const dotted = (node: SyntaxNode | undefined): string => node?.text.replace(/[\s\\]/g, "") ?? "";

export function readImport(node: SyntaxNode, context: Context): void {
  const { builder } = context;
  const from = node.field("module_name");
  const source: Expr | undefined = from && builder.imports(imported(dotted(from)), from);
  if (source && node.child("wildcard_import")) builder.file.opens.unshift(member(source, STAR));
  for (const item of node.fields("name")) {
    const name = dotted(item.field("name") ?? item);
    const alias = item.field("alias")?.text;
    const value = builder.imports(source ? member(source, name) : imported(name), item);
    const [top = name] = name.split(".");
    bindName(alias ?? top, source || alias ? value : imported(top), context);
  }
}

/** Says what `import *` takes from this module. Where `__all__` is absent or computed, that is every name. */
export function exportNames(root: SyntaxNode, builder: Builder): void {
  const names = builder.file.bindings.has("__all__") ? listedNames(root) : undefined;
  const scope = names ? builder.newScope() : builder.file;
  for (const name of names ?? []) scope.bind(name, builder.name(name));
  builder.file.bind(STAR, scope.value);
  for (const { parent, entry } of builder.drafts) if (!parent && names?.has(entry.name)) entry.public = true;
}

function listedNames(root: SyntaxNode): Set<string> | undefined {
  const names = new Set<string>();
  for (const statement of root.children) {
    if (/^(function|class|decorated)_definition$|comment/.test(statement.type)) continue;
    if (!statement.text.includes("__all__")) continue;
    const [assignment] = statement.children;
    const list = assignment?.field("left")?.text === "__all__" ? assignment.field("right") : undefined;
    if (!list || !/^(list|tuple|expression_list)$/.test(list.type)) return undefined;
    for (const item of list.parts) {
      const name = stringValue(item);
      if (name === undefined) return undefined;
      names.add(name);
    }
  }
  return names;
}
