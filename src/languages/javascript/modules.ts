import { type Expr, imported, member, namespace } from "../../syntax/expr.ts";
import { WHOLE } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { readExpression } from "./expressions.ts";
import { dottedName, firstPart, keyName, stringValue, unwrap } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { readDeclaration } from "./statements.ts";
import { defineCallable, defineVariable } from "./variables.ts";

export function importModule(reader: Reader, specifier: string, node: SyntaxNode): Expr {
  return reader.builder.imports(imported(specifier), node);
}

export function readImport(reader: Reader, node: SyntaxNode): void {
  const { builder } = reader;
  const clause = node.child("import_clause") ?? node.child("import_require_clause");
  const specifier = stringValue(node.field("source") ?? clause?.field("source"));
  if (specifier === undefined) return;
  const module = importModule(reader, specifier, node);
  for (const part of clause?.parts ?? []) {
    if (part.type === "namespace_import") builder.bind(firstPart(part)?.text ?? "", module);
    else if (part.type === "identifier") {
      builder.bind(part.text, clause?.type === "import_clause" ? member(module, "default") : module);
    }
    for (const [name, alias] of specifiers(part)) builder.bind(alias, member(module, name));
  }
}

/** The pairs in `{ name as alias }`. */
function specifiers(list: SyntaxNode | undefined): [name: string, alias: string][] {
  return (list?.parts ?? []).flatMap((each) => {
    const name = keyName(each.field("name"));
    return name === undefined ? [] : [[name, keyName(each.field("alias")) ?? name]];
  });
}

export function readExport(reader: Reader, node: SyntaxNode): void {
  const { builder } = reader;
  const inNamespace = builder.scope !== builder.file;
  const exportName = (name: string, alias: string): void => {
    reader.exportedNames.add(name);
    if (!inNamespace) builder.exports.bind(alias, builder.name(name));
    else if (name !== alias) builder.scope.bind(alias, builder.name(name));
  };
  const specifier = stringValue(node.field("source"));
  const declaration = node.field("declaration");
  const clause = node.child("export_clause");
  if (specifier !== undefined) {
    const module = importModule(reader, specifier, node);
    const target = inNamespace ? builder.scope : builder.exports;
    const whole = keyName(node.child("namespace_export")?.children.at(-1));
    if (whole !== undefined) target.bind(whole, module);
    else if (!clause) target.opens.push(module);
    for (const [name, alias] of specifiers(clause)) target.bind(alias, member(module, name));
  } else if (declaration) {
    const isDefault = node.child("default") !== undefined;
    for (const name of readDeclaration(reader, declaration, node) ?? []) exportName(name, isDefault ? "default" : name);
  } else if (clause) {
    for (const [name, alias] of specifiers(clause)) exportName(name, alias);
  } else if (node.child("=")) exportWhole(reader, firstPart(node), node);
  else if (node.child("default")) {
    const value = readDefault(reader, node.field("value"), node);
    (inNamespace ? builder.scope : builder.exports).bind("default", value);
  }
}

function readDefault(reader: Reader, value: SyntaxNode | undefined, node: SyntaxNode): Expr {
  if (value && dottedName(unwrap(value))) return readExported(reader, value);
  const spec = { name: "default", node };
  return (defineCallable(reader, value, spec) ?? defineVariable(reader, value, spec)).value;
}

/** Reads a value that the module hands out, and marks the definitions that it names as public. */
export function readExported(reader: Reader, value: SyntaxNode): Expr {
  const node = unwrap(value);
  const named = node.type === "object" ? node.parts.map((part) => part.field("value") ?? part) : [node];
  for (const each of named) if (each.type.endsWith("identifier")) reader.exportedNames.add(each.text);
  // Exporting a name is not a use of it.
  return node.type === "identifier" ? reader.builder.name(node.text) : readExpression(reader, value);
}

/** `module.exports = value` or `export = value`. */
export function exportWhole(reader: Reader, value: SyntaxNode | undefined, node: SyntaxNode): Expr {
  const { exports, current } = reader.builder;
  const nameNode = value && unwrap(value).field("name");
  const draft = defineCallable(reader, value, { name: nameNode?.text ?? "default", nameNode, node });
  const whole = draft?.value ?? (value ? readExported(reader, value) : exports.value);
  // In `var app = module.exports = {}`, what is later added to the variable is exported too.
  const exported = current?.entry.kind === "variable" && !draft ? current.value : whole;
  if (exported !== whole) reader.exportedNames.add(current?.entry.name ?? "");
  exports.bind(WHOLE, exported);
  exports.opens.push(exported);
  reader.isCommonJs = true;
  return whole;
}

/** Scripts that are not modules share one scope, as they do in a page. */
export function shareGlobals(reader: Reader, root: SyntaxNode): void {
  const { builder } = reader;
  const isModule = root.child("import_statement") ?? root.child("export_statement");
  if (isModule || reader.isCommonJs || builder.references.some(({ kind }) => kind === "import")) return;
  builder.file.opens.push(namespace(""));
  for (const { entry, value } of builder.drafts) {
    const isGlobal = builder.file.bindings.get(entry.name)?.includes(value) || entry.localId === `window.${entry.name}`;
    if (!isGlobal || entry.kind === "variable") continue;
    builder.publish(entry.name, value);
    entry.public = true;
  }
}

/** Marks what is exported as public, and lets a CommonJS module be imported as a default. */
export function finishExports(reader: Reader): void {
  const { exports, drafts } = reader.builder;
  for (const { entry, parent } of drafts) if (!parent && reader.exportedNames.has(entry.name)) entry.public = true;
  // A package's typings may wrap all that they export in one `declare module`.
  const isWrapped = reader.declaredModules.length === 1 && exports.bindings.size + exports.opens.length === 0;
  if (isWrapped) exports.opens.push(...reader.declaredModules);
  if (reader.isCommonJs && !exports.bindings.has("default")) exports.bind("default", exports.value);
}
