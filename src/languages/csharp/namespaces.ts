import type { DraftScope } from "../../syntax/builder.ts";
import { imported, member, namespace, UNKNOWN } from "../../syntax/expr.ts";
import { qualified } from "../../syntax/nominal.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { TypeReader } from "./reader.ts";
import { GLOBAL_USINGS, PROJECT, PROJECT_USINGS } from "./rules.ts";

/** The declarations of a node, with those of every branch of an `#if`. */
function declarationsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return (node?.parts ?? []).flatMap((each) => {
    if (each.role === "condition") return [];
    return /^preproc_(if|elif|else)$/.test(each.type) ? declarationsIn(each) : [each];
  });
}

/** Reads a file or a namespace's body. A file-scoped namespace takes in the rest of the file. */
function readDeclarations(reader: TypeReader, nodes: SyntaxNode[]): void {
  for (const [position, node] of nodes.entries()) {
    if (node.type === "file_scoped_namespace_declaration") {
      readNamespace(reader, node, nodes.slice(position + 1));
      return;
    }
    if (node.type === "namespace_declaration") readNamespace(reader, node, declarationsIn(node.field("body")));
    else if (node.type === "using_directive") readUsing(reader, node);
    else reader.read(node);
  }
}

export function readFile(reader: TypeReader, root: SyntaxNode): void {
  const { builder } = reader;
  builder.file.opens.push(namespace(""));
  inUsings(reader, () => {
    builder.scope.opens.push(
      member(imported(PROJECT), GLOBAL_USINGS),
      member(namespace(""), GLOBAL_USINGS),
      imported(PROJECT_USINGS),
    );
    // Top-level statements have local variables.
    builder.block("function", () => readDeclarations(reader, declarationsIn(root)));
  });
}

function inUsings(reader: TypeReader, read: () => void): void {
  const outer: DraftScope = reader.types;
  reader.builder.within([], (scope) => {
    reader.types = scope;
    read();
  });
  reader.types = outer;
}

function readNamespace(reader: TypeReader, node: SyntaxNode, nodes: SyntaxNode[]): void {
  const outer = reader.space;
  inUsings(reader, () => {
    for (const part of node.field("name")?.text.split(".") ?? []) {
      reader.space = qualified(reader.space, part);
      reader.types.opens.unshift(namespace(reader.space));
    }
    reader.contain({ name: reader.space, receiver: UNKNOWN, public: true }, () => readDeclarations(reader, nodes));
  });
  reader.space = outer;
}

function readUsing(reader: TypeReader, node: SyntaxNode): void {
  const { builder, types } = reader;
  const [alias, target] = [node.field("name"), node.parts.at(-1)];
  if (!target) return;
  const plain = !alias && !node.child("static");
  // A directive does not see the other directives beside it.
  reader.types = builder.file;
  const value = plain
    ? namespace(target.text.replace(/^global::/, ""))
    : builder.imports(reader.typeName(target), node);
  reader.types = types;
  if (node.child("global")) {
    builder.publish(alias?.text ?? GLOBAL_USINGS, value);
    if (!alias) builder.publish(`${PROJECT}.${GLOBAL_USINGS}`, value);
  } else if (alias) types.bind(alias.text, value);
  else types.opens.push(value);
  if (plain && reader.space) types.opens.push(namespace(qualified(reader.space, target.text)));
}
