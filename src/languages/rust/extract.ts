import type { Builder, DefinitionSpec, Draft, DraftScope } from "../../syntax/builder.ts";
import { type Expr, generic, instance, lambda, library, self, UNKNOWN } from "../../syntax/expr.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { BodyReader } from "./code.ts";
import { headerOf, innerDoc } from "./header.ts";
import { Impls } from "./impls.ts";
import { Macros } from "./macros.ts";
import { Modules, VARIANTS } from "./modules.ts";
import { fieldKey } from "./patterns.ts";
import { recovery } from "./recovery.ts";
import { lastName, Types, typeParameters } from "./types.ts";

/** Reads a file's items. */
class Items {
  private readonly builder: Builder;
  private readonly modules: Modules;
  private readonly types: Types;
  private readonly macros: Macros;
  private readonly code: BodyReader;
  readonly impls: Impls;

  constructor(builder: Builder, scope: DraftScope) {
    this.builder = builder;
    this.modules = new Modules(builder, scope);
    this.types = new Types(builder, this.modules);
    this.macros = new Macros(builder, this.modules, this.types);
    this.impls = new Impls(builder, this.types, (node, spec) => {
      if (node.type === "macro_invocation") this.read(node);
      return this.value(node, spec);
    });
    this.code = new BodyReader({ builder, modules: this.modules, types: this.types, macros: this.macros }, (node) =>
      this.read(node),
    );
  }

  read(node: SyntaxNode): void {
    const { modules } = this;
    switch (node.type) {
      case "use_declaration":
        modules.use(node.field("argument"));
        break;
      case "extern_crate_declaration":
        modules.externCrate(node, headerOf(node).attributes.has("macro_use"));
        break;
      case "mod_item":
        this.module(node);
        break;
      case "function_item":
      case "function_signature_item":
      case "const_item":
      case "static_item": {
        const draft = this.value(node);
        if (draft) modules.bind(draft.entry.name, draft.value);
        break;
      }
      case "struct_item":
      case "union_item":
      case "enum_item":
      case "trait_item":
      case "type_item":
        this.type(node);
        break;
      case "impl_item":
        this.impls.read(node);
        break;
      case "macro_definition":
        this.macro(node);
        break;
      case "macro_invocation":
      case "expression_statement":
        this.builder.block("block", () => this.code.read(node));
        break;
      case "source_file":
      case "foreign_mod_item":
      case "declaration_list":
      case "ERROR":
        for (const part of node.parts) this.read(part);
    }
  }

  private define(node: SyntaxNode, spec: Pick<DefinitionSpec, "kind"> & Partial<DefinitionSpec>): Draft | undefined {
    const nameNode = node.field("name");
    if (!nameNode) return undefined;
    const { first, doc, attributes } = headerOf(node);
    const isPublic = node.child("visibility_modifier")?.text === "pub" || attributes.has("macro_export");
    const body = node.field("body")?.child("{") ? node.field("body") : undefined;
    const decorators = [...attributes.keys()];
    return this.builder.define({
      name: nameNode.text,
      nameNode,
      node,
      first,
      doc,
      decorators,
      body,
      ...spec,
      public: isPublic || spec.public === true,
    });
  }

  private module(node: SyntaxNode): void {
    const [name, body] = [lastName(node).replace(/^r#/, ""), node.field("body")];
    const { attributes } = headerOf(node);
    const path = attributes.get("path")?.field("value")?.child("string_content")?.text;
    if (body) this.modules.inline(name, () => this.read(body));
    else this.modules.external(name, node, path, attributes.has("macro_use"));
  }

  private macro(node: SyntaxNode): void {
    const draft = this.define(node, { kind: "function", signature: `macro_rules! ${lastName(node)}` });
    if (!draft) return;
    this.modules.bindMacro(draft.entry.name, draft.value, draft.entry.public);
    const bodies = node.childrenOf("macro_rule").flatMap((rule) => rule.fields("right"));
    this.builder.inside(draft, () => bodies.map((body) => this.macros.list(body)));
  }

  /** Reads inside a definition, with its type parameters known by position. */
  private inside(draft: Draft, node: SyntaxNode, read: () => void): void {
    const positions = typeParameters(node).map((_, i) => String(i));
    if (positions.length > 0) draft.traits.generics = positions;
    this.builder.inside(draft, () =>
      this.types.withGenerics(node, (_, i, bound) => generic(draft.value, String(i), bound), read),
    );
  }

  /** A function or a constant. `asMember` is given for those of a trait or an `impl` block. */
  private value(node: SyntaxNode, asMember?: Partial<DefinitionSpec>): Draft | undefined {
    const isConstant = node.type === "const_item" || node.type === "static_item";
    if (!isConstant && !node.type.startsWith("function_")) return undefined;
    if (isConstant && ((this.builder.current && !asMember) || lastName(node) === "_")) {
      this.code.read(node.field("value"));
      this.modules.bind(lastName(node), this.types.value(node.field("type")));
      return undefined;
    }
    const signature = isConstant ? node.text.split("\n", 1)[0] : undefined;
    const draft = this.define(node, {
      kind: isConstant ? "variable" : asMember ? "method" : "function",
      signature,
      ...asMember,
    });
    if (!draft) return undefined;
    this.inside(draft, node, () => this.builder.block("block", () => this.body(draft, node)));
    return draft;
  }

  private body({ traits }: Draft, node: SyntaxNode): void {
    const result = this.types.value(node.field("return_type") ?? node.field("type"));
    traits.value = node.child("function_modifiers")?.child("async") ? library("Future", [result]) : result;
    traits.declaration = node.type === "function_signature_item";
    if (node.field("parameters")) traits.parameters = [];
    for (const each of node.field("parameters")?.parts ?? []) {
      const [pattern, written] = [each.field("pattern"), each.field("type")];
      if (each.type === "self_parameter" || pattern?.type === "self") {
        traits.explicitSelf = true;
        this.builder.bind("self", this.types.get("Self") ?? UNKNOWN);
      } else if (pattern) {
        const type = this.types.value(written);
        this.code.bind(pattern, type);
        // `Self` means another type in each implementation, so it must not keep them from matching.
        traits.parameters?.push({
          name: pattern.text,
          type: lastName(written) === "Self" || /^\W*(mut )?Self::/.test(written?.text ?? "") ? undefined : type,
        });
      }
    }
    this.code.read(node.field("body") ?? node.field("value"));
  }

  private type(node: SyntaxNode): void {
    const draft = this.define(node, { kind: "class" });
    if (!draft) return;
    this.builder.scope.bind(draft.entry.name, draft.value);
    this.inside(draft, node, () => {
      this.types.set("Self", self(draft.value));
      if (node.type === "trait_item") this.trait(draft, node);
      else if (node.type === "type_item") {
        Object.assign(draft.traits, { alias: true, value: this.types.value(node.field("type")) });
        this.impls.aliases.set(draft.entry.name, lastName(node.field("type")));
      } else this.data(draft, node);
    });
  }

  private data(draft: Draft, node: SyntaxNode): void {
    const add = (name: string, value: Expr): void => this.builder.addMember(draft, name, value);
    const fields = (body: SyntaxNode | undefined, variants: string[]): void => {
      const named = body?.childrenOf("field_declaration") ?? [];
      for (const [i, field] of (named.length > 0 ? named : (body?.fields("type") ?? [])).entries()) {
        const value = this.types.value(named.length > 0 ? field.field("type") : field);
        for (const variant of variants) add(fieldKey(named.length > 0 ? lastName(field) : i, variant), value);
      }
    };
    fields(node.field("body"), ["", draft.entry.name]);
    const variants = node.type === "enum_item" ? this.builder.newScope() : undefined;
    if (variants) add(VARIANTS, variants.value);
    for (const variant of node.field("body")?.childrenOf("enum_variant") ?? []) {
      // A variant is no node: making one that has fields invokes its enum.
      const value = variant.field("body") ? draft.value : instance(draft.value);
      add(lastName(variant), value);
      variants?.bind(lastName(variant), value);
      fields(variant.field("body"), [lastName(variant)]);
      this.code.read(variant.field("value"));
    }
    const derived = headerOf(node).attributes.get("derive")?.text ?? "";
    if (/\bClone\b/.test(derived)) add("clone", lambda(self(draft.value)));
    if (/\bDefault\b/.test(derived)) add("default", lambda(self(draft.value)));
  }

  private trait(draft: Draft, node: SyntaxNode): void {
    draft.traits.bases = node.field("bounds")?.parts.map((bound) => this.types.value(bound));
    for (const part of node.field("body")?.parts ?? []) {
      const item = this.value(part, { public: draft.entry.public });
      if (item) this.builder.addMember(draft, item.entry.name, item.value);
      else if (part.type === "associated_type") {
        this.builder.addMember(draft, lastName(part), this.types.value(part.field("bounds")));
      }
    }
  }
}

export const rust: Extractor = {
  recovery,
  extract(root, builder) {
    builder.doc = innerDoc(root) || undefined;
    builder.within([], (scope) => {
      builder.exports = scope;
      const items = new Items(builder, scope);
      items.read(root);
      items.impls.finish();
    });
  },
};
