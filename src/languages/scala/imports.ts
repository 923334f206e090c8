import type { DraftScope } from "../../syntax/builder.ts";
import { extensionKey } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { nameOf, type Reader } from "./reader.ts";

/** The clauses of `import a.b, c.d.*`, each as its nodes. */
function clausesOf(node: SyntaxNode): SyntaxNode[][] {
  const clauses: SyntaxNode[][] = [[]];
  for (const each of node.children) {
    if (each.type === ",") clauses.push([]);
    else if (each.isNamed && !each.isComment) clauses.at(-1)?.push(each);
  }
  return clauses;
}

/** Reads an import, and gives what it adds to the scope that follows it. Its own names are sought outside that scope. */
export function readImport(reader: Reader, node: SyntaxNode): (scope: DraftScope) => void {
  const steps = clausesOf(node).flatMap((clause) => {
    const last = clause.at(-1);
    const path = clause.slice(0, -1).map(nameOf);
    if (!last || path.length === 0) return [];
    const containers = reader.containers(path);
    return (last.type === "namespace_selectors" ? last.parts : [last]).map((selector) => {
      if (selector.type === "namespace_wildcard") {
        reader.builder.imports(reader.pathValue(path), node);
        return (scope: DraftScope) => scope.opens.push(...containers);
      }
      const name = nameOf(selector.field("name") ?? selector);
      const alias = nameOf(selector.field("alias")) || name;
      const value = reader.builder.imports(reader.firstIn(containers, name), node);
      // `import a.b` may name a package, whose members are then sought as those of `b`.
      const isPackage = /^[a-z]/.test(name);
      const extension = isPackage ? reader.firstIn(containers, extensionKey(name)) : undefined;
      return (scope: DraftScope): void => {
        scope.bind(alias, value);
        if (extension) scope.bind(extensionKey(alias), extension);
        if (isPackage) reader.aliases.set(alias, [...path, name]);
      };
    });
  });
  return (scope) => {
    for (const step of steps) step(scope);
  };
}
