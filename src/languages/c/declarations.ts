import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { type Expr, generic, imported, member, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { declareNested, readClass } from "./classes.ts";
import { BodyReader } from "./code.ts";
import type { Context } from "./context.ts";
import { hasStorage, inClasses, readFunction } from "./functions.ts";
import { readMacroHead, readMacroPrototype } from "./macro-heads.ts";
import { readMacro } from "./macros.ts";
import { bodyKey, tagged } from "./symbols.ts";
import {
  type Declarator,
  declaredType,
  nameValue,
  plainName,
  segmentsOf,
  shapeOf,
  typeValue,
  unwrap,
} from "./types.ts";

/** The nodes that hold declarations of the scope around them. */
const CONTAINER =
  /^(preproc_(if|el)|ERROR$|linkage_specification|declaration_list|(template|export)_declaration|namespace_def)/;

/** Reads what stands in a file, a namespace or a class. */
export class Declarations {
  readonly context: Context;
  readonly code: BodyReader;
  private readonly builder: Builder;
  private readonly defined = new Set<string>();
  /** The name of the C++ module that the file belongs to. */
  private module = "";

  constructor(context: Context) {
    this.context = context;
    this.builder = context.builder;
    this.code = new BodyReader(this);
  }

  readFile(root: SyntaxNode): void {
    this.noteDefinitions(root);
    this.readAll(root);
  }

  /** The prototype of a function that the same file defines is no node: it would take the definition's ID. */
  isDefinedHere(name: string, declarator: Declarator): boolean {
    return this.defined.has(this.functionKey(name, declarator));
  }

  readAll(parent: SyntaxNode | undefined): void {
    for (const child of parent?.children ?? [])
      if (child.isNamed && !/^(name|condition)$/.test(child.role)) this.read(child);
  }

  read(node: SyntaxNode): void {
    const { builder, context } = this;
    switch (node.type) {
      case "preproc_include": {
        const path = node.field("path")?.text ?? "";
        if (/^["<]/.test(path)) builder.exports.opens.push(builder.imports(imported(path), node));
        break;
      }
      case "preproc_call":
        if (/^#\s*undef$/.test(node.field("directive")?.text ?? ""))
          context.macros.delete(/\w+/.exec(node.field("argument")?.text ?? "")?.[0] ?? "");
        break;
      case "module_declaration":
      case "import_declaration":
        this.readModule(node);
        break;
      case "preproc_def":
      case "preproc_function_def":
        readMacro(node, context);
        break;
      case "function_definition":
        this.readDefinition(node);
        break;
      case "declaration":
      case "field_declaration":
        this.readDeclaration(node);
        break;
      case "type_definition":
        this.readTypedef(node);
        break;
      case "alias_declaration":
        this.defineAlias(node, node.field("name"), () => typeValue(node.field("type"), builder));
        break;
      case "struct_specifier":
      case "union_specifier":
      case "enum_specifier":
      case "class_specifier":
        if (node.field("body")) readClass(this, node);
        break;
      case "namespace_definition": {
        const name = node.field("name");
        const path = name && !node.child("inline") ? segmentsOf(name).map(plainName) : [];
        context.with({ internal: context.internal || !name }, () =>
          context.inNamespace(path, () => this.readAll(node.field("body"))),
        );
        break;
      }
      case "namespace_alias_definition":
      case "using_declaration":
        this.readUsing(node);
        break;
      case "access_specifier":
        context.isPrivate = node.text === "private";
        break;
      case "friend_declaration": {
        const definition = node.child("function_definition");
        if (definition) context.with({ owner: undefined }, () => this.read(definition));
        break;
      }
      case "expression_statement":
      case "compound_statement":
        if (readMacroPrototype(this, node)) break;
        // The grammar reads `A::~A() = default;` as a call.
        if (node.parts[0]?.field("right")?.text !== "default") this.code.inFunction(() => this.code.read(node));
        break;
      default:
        if (CONTAINER.test(node.type)) this.readAll(node);
    }
  }

  /** The type before the declarators. It may define a class on the way. */
  baseType(node: SyntaxNode): Expr {
    const type = node.field("type");
    return type?.field("body") ? readClass(this, type) : typeValue(type, this.builder);
  }

  /** A definition takes in the `template<...>` before it. */
  extent(node: SyntaxNode): Pick<DefinitionSpec, "node"> {
    const { parent } = node;
    const declaresOnlyIt = parent?.type === "field_declaration" && !parent.field("declarator");
    return parent && (parent.type === "template_declaration" || declaresOnlyIt) ? this.extent(parent) : { node };
  }

  /** Reads a definition with its template parameters in scope. */
  withTemplate(draft: Draft, node: SyntaxNode, read: () => void): void {
    const names: string[] = [];
    for (let at = node.parent; at?.type === "template_declaration"; at = at.parent) {
      for (const each of at.field("parameters")?.parts ?? []) {
        const name = each.field("declarator") ? unwrap(each.field("declarator")).name : each.child("type_identifier");
        names.push(name?.text ?? "");
      }
    }
    if (names.length === 0) {
      read();
      return;
    }
    draft.traits.generics = names;
    this.builder.block("block", () => {
      for (const name of names) this.builder.bind(name, generic(draft.value, name));
      read();
    });
  }

  /** The classes or namespaces before the last `::` of a name, innermost first. */
  qualifiersOf(name: SyntaxNode): Expr[] {
    const found: Expr[] = [];
    for (const part of segmentsOf(name).slice(0, -1).map(plainName)) {
      found.unshift(found[0] ? member(found[0], part) : this.builder.name(part));
    }
    return found;
  }

  private functionKey(name: string, declarator: Declarator): string {
    return this.context.cpp && declarator.function ? name + shapeOf(declarator.function) : name;
  }

  private noteDefinitions(parent: SyntaxNode): void {
    for (const node of parent.children) {
      if (CONTAINER.test(node.type)) this.noteDefinitions(node);
      else if (node.type === "function_definition") {
        const declarator = unwrap(node.field("declarator"));
        this.defined.add(this.functionKey(declarator.name?.text ?? "", declarator));
      }
    }
  }

  private readDefinition(node: SyntaxNode): void {
    const declarator = unwrap(node.field("declarator"));
    const [type, body] = [node.field("type"), node.field("body")];
    const isKeyword = /^(if|for|while|switch)$/.test(declarator.name?.text ?? "");
    if (declarator.function && !isKeyword) readFunction(this, node, declarator);
    // In C, `NAME(argument) {` is a type and a name in brackets.
    else if (type?.type === "type_identifier" && body && node.field("declarator")?.type === "parenthesized_declarator")
      readMacroHead(this, node, type, body);
    // An unknown macro before `namespace x {` makes that look like a function.
    else if (/\bnamespace\b/.test(node.source.text.slice(node.start, node.field("body")?.start)))
      this.readAll(node.field("body"));
    else this.code.inFunction(() => this.code.read(node.field("body")));
  }

  private readDeclaration(node: SyntaxNode): void {
    const { context, builder } = this;
    const declarators = node.fields("declarator").map((each) => unwrap(each));
    const variables = declarators.filter((each) => !each.function);
    for (const each of declarators) if (each.function) readFunction(this, node, each);
    if (declarators.length === 0 && node.field("type")?.field("body")) this.baseType(node);
    else if (declarators.length === 0) declareNested(this, node.field("type")?.field("name"));
    if (variables.length === 0) return;
    const isField = node.type === "field_declaration" && !hasStorage(node, "static");
    const base = isField || node.field("type")?.field("body") ? this.baseType(node) : undefined;
    for (const each of variables) {
      if (!each.name?.text) continue;
      if (!isField) this.defineVariable(node, each, each.name, base);
      else {
        const type = declaredType(base ?? UNKNOWN, each, context.cpp);
        context.noteVariable(node, each);
        this.code.readDimensions(each);
        if (context.fields) context.fields.bind(each.name.text, type);
        else if (context.owner) builder.addMember(context.owner, each.name.text, type);
      }
    }
    if (!isField) return;
    this.useDefinedType(node);
    this.code.read(node.field("default_value"));
  }

  /** In `struct state { ... } current;` the one mention of the type both defines and uses it. */
  private useDefinedType(node: SyntaxNode): void {
    const tag = node.field("type")?.field("body") && node.field("type")?.field("name");
    if (tag) this.builder.use(this.builder.name(tagged(tag.text)), tag);
  }

  private defineVariable(node: SyntaxNode, declarator: Declarator, written: SyntaxNode, base?: Expr): void {
    const { context, builder } = this;
    const names = segmentsOf(written).map(plainName);
    const name = names.pop() ?? "";
    const isStatic = hasStorage(node, "static");
    const isExtern = hasStorage(node, "extern") && !declarator.initial;
    const alone = !base && node.fields("declarator").length === 1;
    const own = node.fields("declarator").find((each) => each.start <= written.start && written.end <= each.end);
    const draft = builder.define({
      name,
      kind: "variable",
      ...this.extent(alone || !own ? node : own),
      nameNode: written,
      qualifier: names.join("."),
      public: context.owner ? !context.isPrivate : !isStatic && !context.internal,
      traits: { declaration: isExtern },
    });
    const key = bodyKey(context.path.at(-1), name);
    if (isExtern) draft.traits.body = key;
    else if (!isStatic && !context.owner && names.length === 0) builder.publish(key, draft.value);
    if (names.length === 0) context.add(name, draft.value, isStatic);
    builder.inside(draft, () => {
      const type = base ?? this.baseType(node);
      this.useDefinedType(node);
      const initial = declarator.initial ?? node.field("default_value");
      inClasses(this, this.qualifiersOf(written), () => {
        draft.traits.value = this.code.initialize(node, { ...declarator, initial }, type);
      });
    });
  }

  private readTypedef(node: SyntaxNode): void {
    const type = node.field("type");
    const written = node.fields("declarator");
    const namesClass = type?.field("body") && written[0]?.type === "type_identifier";
    const defined = type?.field("body") && readClass(this, type, namesClass ? written[0] : undefined);
    for (const each of written.slice(namesClass ? 1 : 0)) {
      const declarator = unwrap(each);
      const whole = defined || written.length > 1 ? each : node;
      // In C++, `typedef struct x x` only repeats what the struct says.
      if (this.context.cpp && type?.field("name")?.text === each.text)
        this.context.add(each.text, this.builder.name(tagged(each.text)), true);
      else
        this.defineAlias(whole, declarator.name, () => {
          this.useDefinedType(node);
          return declaredType(defined ?? this.baseType(node), declarator, false);
        });
    }
  }

  private defineAlias(node: SyntaxNode, nameNode: SyntaxNode | undefined, type: () => Expr): void {
    if (!nameNode?.text) return;
    const { builder, context } = this;
    const draft = builder.define({
      name: nameNode.text,
      kind: "class",
      ...this.extent(node),
      nameNode,
      traits: { alias: true },
    });
    this.withTemplate(draft, node, () => {
      draft.traits.value = builder.inside(draft, type);
    });
    context.add(nameNode.text, draft.value, false);
  }

  /** An import is read as an include of the module's interface. So is the head of a file that implements a module. */
  private readModule(node: SyntaxNode): void {
    const { builder } = this;
    const written = node.text.replace(/^(export\s+)?(import|module)|[\s;]/g, "");
    if (node.type === "module_declaration") this.module = written.replace(/:.*/, "");
    if (node.type === "module_declaration" && (node.child("export") || written.includes(":"))) return;
    builder.exports.opens.push(
      builder.imports(imported(written.startsWith(":") ? this.module + written : written), node),
    );
  }

  private readUsing(node: SyntaxNode): void {
    const { builder, context } = this;
    const target = node.parts.at(-1);
    // What a class brings in from its bases is found there anyway.
    if (!target || context.owner) return;
    const value = nameValue(target, builder);
    const name = node.field("name") ?? segmentsOf(target).at(-1);
    if (node.child("namespace") && node.type === "using_declaration") builder.scope.opens.push(value);
    else if (name) context.add(plainName(name), value, true);
  }
}
