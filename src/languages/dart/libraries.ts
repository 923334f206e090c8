// Imports, exports and parts. A file exports all that it defines: no other library can write a private name.
import type { Builder } from "../../syntax/builder.ts";
import { type Expr, imported, member, namespace, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** What a library's own code sees, which its parts see too. */
const INSIDE = "<library>";

const libraryKey = (name: SyntaxNode | undefined): string => `${INSIDE}${name?.text.replaceAll(".", "/")}`;

function moduleOf(builder: Builder, directive: SyntaxNode): Expr {
  const holder = directive.child("configurable_uri") ?? directive;
  const load = (node: SyntaxNode): Expr =>
    builder.imports(imported(node.child("uri")?.text.replace(/^r?["']|["']$/g, "") ?? ""), node);
  // Each platform takes one of the libraries, which all offer the same names.
  for (const each of holder.childrenOf("configuration_uri")) load(each);
  return load(holder);
}

/** A library as `show` and `hide` leave it. */
function filtered(builder: Builder, directive: SyntaxNode): Expr {
  return directive.childrenOf("combinator").reduce(
    (module, combinator) => {
      const scope = builder.newScope();
      const shows = combinator.child("show") !== undefined;
      if (!shows) scope.opens.push(module);
      for (const { text } of combinator.parts) scope.bind(text, shows ? member(module, text) : UNKNOWN);
      return scope.value;
    },
    moduleOf(builder, directive),
  );
}

export function readDirectives(builder: Builder, root: SyntaxNode): void {
  const { file } = builder;
  const exports = builder.newScope();
  builder.exports = exports;
  exports.bind(INSIDE, file.value);
  const name = root.child("library_name")?.child("dotted_identifier_list");
  if (name) builder.publish(libraryKey(name), file.value);
  for (const part of root.childrenOf("part_directive")) {
    const module = moduleOf(builder, part);
    file.opens.push(module);
    exports.opens.push(module);
  }
  for (const owner of root.childrenOf("part_of_directive")) {
    const byName = member(namespace(""), libraryKey(owner.child("dotted_identifier_list")));
    file.opens.push(owner.child("uri") ? member(moduleOf(builder, owner), INSIDE) : byName);
  }
  const directives = root.childrenOf("import_or_export").flatMap(({ parts: [each] }) => {
    return each?.child("import_specification") ?? each ?? [];
  });
  // A hidden name ends the search, so the libraries that may offer it in its place come first.
  const hides = (node: SyntaxNode): number => Number(node.childrenOf("combinator").some((each) => each.child("hide")));
  for (const directive of directives.sort((a, b) => hides(a) - hides(b))) {
    const [module, prefix] = [filtered(builder, directive), directive.child("identifier")];
    if (prefix) file.bind(prefix.text, module);
    else (directive.type === "library_export" ? exports : file).opens.push(module);
  }
}
