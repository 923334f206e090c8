import type { Builder } from "../../syntax/builder.ts";
import { type Expr, imported, member, memberPath } from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { OWN_PACKAGE } from "./names.ts";

/** Each package publishes itself here under its declared name, for importers who cannot guess that from the path. */
const DECLARED_NAME = "(name)";

interface Import {
  module: Expr;
  node: SyntaxNode;
  /** The members that the file uses. */
  used: Set<string>;
}

/** A file's package and the packages that it imports. */
export class Imports {
  private readonly builder: Builder;
  private readonly byName = new Map<string, Import>();
  /** Each `a.b` whose `a` is neither a local variable nor a known import. */
  private readonly unplaced = new Set<string>();
  private readonly prefix: string;

  constructor(builder: Builder, packageName: string) {
    this.builder = builder;
    // Programs and external tests can share a folder with a package that they are no part of.
    const apart = packageName === "main" || packageName.endsWith("_test");
    this.prefix = apart ? `(${packageName}).` : "";
    const own = imported(apart ? `${OWN_PACKAGE}.(${packageName})` : OWN_PACKAGE);
    builder.file.opens.push(own);
    if (!apart) builder.publish(`${DECLARED_NAME}.${packageName}`, own);
  }

  /** Adds a name to the package. Among files with different build constraints, each sees its own definition first. */
  publish(name: string, value: Expr): void {
    this.builder.file.bind(name, value);
    this.builder.publish(this.prefix + name, value);
  }

  read(declaration: SyntaxNode): void {
    for (const node of (declaration.child("import_spec_list") ?? declaration).childrenOf("import_spec")) {
      const path = node.field("path")?.text.slice(1, -1) ?? "";
      const module = imported(path);
      const name = node.field("name")?.text ?? usualName(path);
      if (name === "_") this.builder.imports(member(module, "init"), node);
      else if (name === ".") this.builder.file.opens.push(module);
      else this.byName.set(name, { module, node, used: new Set() });
      this.builder.imports(module, node);
    }
  }

  /** `from.name`, if `from` is not a variable. A package has many files: the ones imported are those that are used. */
  qualified(from: SyntaxNode, name: SyntaxNode): Expr | undefined {
    if (from.children.length > 0 || this.builder.isLocal(from.text)) return undefined;
    const known = this.byName.get(from.text);
    if (!known) this.unplaced.add(`${from.text}.${name.text}`);
    if (!known)
      return from.type === "package_identifier" ? member(nameSoFar(this.builder, from.text), name.text) : undefined;
    known.used.add(name.text);
    return member(known.module, name.text);
  }

  finish(): void {
    for (const { module, node, used } of this.byName.values()) {
      for (const name of used) this.builder.imports(member(module, name), node);
      if (used.size > 0) continue;
      // Go allows no unused import, so this package's name is not the usual one.
      const declared = member(module, DECLARED_NAME);
      this.builder.file.opens.push(declared);
      for (const path of this.unplaced) this.builder.imports(memberPath(declared, path.split(".")), node);
    }
  }
}

/** `yaml` for `gopkg.in/yaml.v3`, `redis` for `host/go-redis/v9`. */
function usualName(path: string): string {
  const last =
    path
      .replace(/\/v([2-9]|[1-9]\d+)$/, "")
      .split("/")
      .at(-1) ?? "";
  return last.replace(/^go-/, "").replace(/[.-].*/, "");
}
