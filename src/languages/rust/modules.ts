import type { Builder, DraftScope } from "../../syntax/builder.ts";
import { deferred, type Expr, expr, imported, member, memberPath, UNKNOWN, union } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { CRATE, CRATES, MODULE, PATH, SUPER } from "./specifiers.ts";

/** A file's bindings for the macros that `#[macro_use]` and `#[macro_export]` carry out of it. */
const TEXTUAL = "<macros>";
const EXPORTED = "<exported>";

/** The member of an enum that holds its variants, without its methods. */
export const VARIANTS = "<variants>";

/** A module, or a block with items of its own. */
interface Level {
  outer: Level | undefined;
  scope: DraftScope;
  /** What `self` and `super` mean here. */
  self: Expr;
  parent: Expr;
  /** The names of the inline modules around it. */
  path: string[];
  modules: Map<string, Expr>;
  /** Functions, which hide no crate or module of the same name. */
  values: Set<string>;
  /** For each name that a `use` brings in, where it comes from and its name there. */
  sources: Map<string, [Expr, string]>;
  /** Where a `use` seeks its first name: among the globs before it, so that no glob depends on itself. */
  earlier?: DraftScope;
}

/** A file's modules, `use` trees and macro names. */
export class Modules {
  private readonly builder: Builder;
  private readonly textual: DraftScope;
  private readonly exported: DraftScope;
  private readonly inherited: DraftScope;
  private level: Level;

  constructor(builder: Builder, scope: DraftScope) {
    this.builder = builder;
    this.level = newLevel(undefined, scope, scope.value, imported(SUPER), []);
    this.textual = builder.newScope();
    this.exported = builder.newScope();
    this.inherited = builder.newScope();
    this.inherited.opens.push(this.textual.value, member(imported(SUPER), TEXTUAL), member(imported(CRATE), TEXTUAL));
    scope.bind(TEXTUAL, this.textual.value);
    scope.bind(EXPORTED, this.exported.value);
  }

  /** Reads a block that has items. They are seen from the whole block, before them too. */
  block<T>(read: () => T): T {
    const { self, parent, path } = this.level;
    return this.builder.within([], (scope) => this.enter(newLevel(this.level, scope, self, parent, path), read));
  }

  inline(name: string, read: () => void): void {
    const outer = this.level;
    this.builder.within([], (scope) => {
      this.bindModule(name, scope.value);
      // A module of tests is often named after the function under test, which it does not hide.
      if (outer.path.length > 0 && outer.scope.opens.includes(outer.parent)) {
        outer.scope.bind(name, member(outer.parent, name));
      }
      this.enter(newLevel(outer, scope, scope.value, outer.self, [...outer.path, name]), read);
    });
  }

  /** `mod name;` */
  external(name: string, node: SyntaxNode, path: string | undefined, withMacros: boolean): void {
    const specifier = (path ? PATH : MODULE) + [...this.level.path, path ?? name].join("/");
    const module = this.builder.imports(imported(specifier), node);
    this.bindModule(name, module);
    this.exported.opens.push(member(module, EXPORTED));
    if (withMacros) this.textual.opens.push(member(module, TEXTUAL));
  }

  externCrate(node: SyntaxNode, withMacros: boolean): void {
    const name = node.field("name")?.text ?? "";
    const module = this.builder.imports(imported(name === "self" ? CRATE : CRATES + name), node);
    this.bindModule(node.field("alias")?.text ?? name, module);
    if (withMacros) this.textual.opens.push(member(module, EXPORTED));
  }

  bind(name: string, value: Expr): void {
    this.level.scope.bind(name, value);
    this.level.values.add(name);
  }

  bindMacro(name: string, value: Expr, isExported: boolean): void {
    this.level.scope.bind(`${name}!`, value);
    if (!this.builder.current) this.textual.bind(`${name}!`, value);
    if (isExported) this.exported.bind(`${name}!`, value);
  }

  /** The first name of a path. Local variables do not hide it. */
  head(name: string, globs: DraftScope = this.level.scope): Expr {
    const start = this.level;
    if (name === "self") return start.self;
    if (name === "super") return start.parent;
    if (name === "crate" || name === "$crate") return imported(CRATE);
    const lexical = deferred(() => expr("name", name, [(start.scope.bindings.has(name) ? start.scope : globs).value]));
    if (!/^[a-z_]/.test(name)) return lexical;
    const crate = imported(CRATES + name);
    if (name === "std" || name === "core") return deferred(() => start.modules.get(name) ?? crate);
    // The file's outermost scope holds crates, so that anything nearer wins, glob imports too.
    if (!this.builder.file.bindings.has(name)) this.builder.file.bind(name, crate);
    return deferred(() => {
      const holder = find(start, (level) => level.scope.bindings.has(name));
      return holder?.modules.get(name) ?? (holder?.values.has(name) ? crate : lexical);
    });
  }

  /** `from::name` */
  step(from: Expr, name: string): Expr {
    if (name !== "super") return name === "self" ? from : member(from, name);
    const level = find(this.level, (each) => each.self === from);
    if (level) return level.parent;
    return from.op === "import" ? imported(`${SUPER}/${from.data}`) : UNKNOWN;
  }

  macro(name: string, from?: Expr): Expr {
    const within = (module: Expr, key: string): Expr =>
      union([member(module, `${key}!`), member(member(module, EXPORTED), `${key}!`)]);
    if (from) return within(from, name);
    const start = this.level;
    return deferred(() => {
      const own = find(start, (level) => level.scope.bindings.has(`${name}!`));
      const source = own ? undefined : find(start, (level) => level.sources.has(name))?.sources.get(name);
      return source ? within(...source) : expr("name", `${name}!`, [(own?.scope ?? this.inherited).value]);
    });
  }

  use(node: SyntaxNode | undefined, prefix: string[] = []): void {
    if (!node) return;
    switch (node.type) {
      case "use_list":
        for (const part of node.parts) this.use(part, prefix);
        break;
      case "scoped_use_list":
        this.use(node.field("list"), [...prefix, ...segments(node.field("path"))]);
        break;
      case "use_wildcard":
        this.useAll([...prefix, ...segments(node.parts[0])], node);
        break;
      default: {
        const alias = node.type === "use_as_clause" ? node.field("alias") : undefined;
        const names = [...prefix, ...segments(alias ? node.field("path") : node)];
        if (names.length > 1 && names.at(-1) === "self") names.pop();
        this.useName(names, alias?.text ?? names.at(-1) ?? "", node);
      }
    }
  }

  private useAll(names: string[], node: SyntaxNode): void {
    const source = this.builder.imports(this.path(names), node);
    const { scope, modules } = this.level;
    // In `mod a; use a::*`, the module does not hide its function of the same name.
    const own = names.filter((name) => name !== "self" && name !== "crate").join("::");
    const module = modules.get(own);
    if (module) scope.bind(own, member(module, own));
    scope.opens.push(/^[A-Z]/.test(names.at(-1) ?? "") ? member(source, VARIANTS) : source);
    this.level.earlier = undefined;
  }

  private useName(names: string[], alias: string, node: SyntaxNode): void {
    const { modules } = this.level;
    const path = this.path(names);
    // In `mod a; use crate::a::a`, the path goes through the module and not through the name that it binds.
    const throughModule = (): Expr => {
      const module = names[1] === alias && /^(crate|self)$/.test(names[0] ?? "") && modules.get(alias);
      return module ? memberPath(module, names.slice(2)) : path;
    };
    const value = this.builder.imports(deferred(throughModule), node);
    // In `use log::log`, the path cannot begin with the name that it binds.
    if (names[0] === alias) this.level.values.add(alias);
    if (names.length > 1) this.level.sources.set(alias, [this.path(names.slice(0, -1)), names.at(-1) ?? ""]);
    if (names.length > 1 || names[0] !== alias) this.level.scope.bind(alias, value);
  }

  private path([first = "", ...rest]: string[]): Expr {
    const { level } = this;
    if (!level.earlier) {
      level.earlier = this.builder.newScope(level.scope.parent);
      level.earlier.opens.push(...level.scope.opens);
    }
    return rest.reduce((from, name) => this.step(from, name), this.head(first, level.earlier));
  }

  private bindModule(name: string, value: Expr): void {
    const { scope, modules } = this.level;
    scope.bind(name, value);
    modules.set(name, union([modules.get(name) ?? UNKNOWN, value]));
  }

  private enter<T>(level: Level, read: () => T): T {
    const outer = this.level;
    this.level = level;
    const result = read();
    this.level = outer;
    return result;
  }
}

function newLevel(outer: Level | undefined, scope: DraftScope, self: Expr, parent: Expr, path: string[]): Level {
  return { outer, scope, self, parent, path, modules: new Map(), values: new Set(), sources: new Map() };
}

function find(start: Level, test: (level: Level) => boolean): Level | undefined {
  for (let level: Level | undefined = start; level; level = level.outer) if (test(level)) return level;
  return undefined;
}

function segments(path: SyntaxNode | undefined): string[] {
  if (path?.type === "scoped_identifier") return [...segments(path.field("path")), ...segments(path.field("name"))];
  return path ? [path.text] : [];
}
