import type { Builder } from "../../syntax/builder.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { Declarations } from "./declarations.ts";
import { Names } from "./names.ts";
import { rewritePhp } from "./rewrite.ts";

function readNamespace(name: string, statements: SyntaxNode[], builder: Builder): void {
  if (statements.length === 0) return;
  const names = new Names(builder, name);
  const { code } = new Declarations(names);
  builder.within(names.opens, () =>
    builder.block("function", () => {
      for (const statement of statements) code.read(statement);
    }),
  );
}

function extract(root: SyntaxNode, builder: Builder): void {
  // A namespace without braces lasts until the next one.
  let name = "";
  let statements: SyntaxNode[] = [];
  for (const node of root.parts) {
    if (node.type === "namespace_definition") {
      readNamespace(name, statements, builder);
      name = node.field("name")?.text ?? "";
      statements = node.field("body")?.parts ?? [];
    } else if (node.type !== "php_tag") statements.push(node);
  }
  readNamespace(name, statements, builder);
}

export const php: Extractor = {
  recovery: { opening: "<?php" },
  rewrite: rewritePhp,
  extract,
};
