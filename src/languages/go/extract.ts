import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { commentsAbove } from "../../syntax/docs.ts";
import { call, type Expr, element, index, instance, lambda, library, UNKNOWN } from "../../syntax/expr.ts";
import { nameSoFar } from "../../syntax/name-so-far.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { BodyReader } from "./code.ts";
import { Imports } from "./imports.ts";
import { OPERATORS } from "./names.ts";
import { recovery } from "./recovery.ts";
import { simpleName, Types } from "./types.ts";

/** The comments above a node, without directives such as `//go:generate`. */
function docOf(node: SyntaxNode): string {
  return commentsAbove(node)
    .replace(/^(go:|nolint\b|lint:|\+build ).*\n?/gm, "")
    .trim();
}

const typeParameters = (node: SyntaxNode): SyntaxNode[] =>
  node.field("type_parameters")?.parts.flatMap((each) => each.childrenOf("identifier")) ?? [];

/** Reads a file's declarations. */
class Declarations {
  private readonly builder: Builder;
  private readonly imports: Imports;
  private readonly types: Types;
  private readonly code: BodyReader;
  private readonly needsTag: boolean;

  constructor(builder: Builder, imports: Imports, needsTag: boolean) {
    this.needsTag = needsTag;
    this.builder = builder;
    this.imports = imports;
    this.types = new Types(builder, imports);
    this.code = new BodyReader(builder, this.types, imports, (node) => this.read(node));
  }

  read(node: SyntaxNode): void {
    switch (node.type) {
      case "import_declaration":
        this.imports.read(node);
        break;
      case "function_declaration":
        this.function(node);
        break;
      case "method_declaration":
        this.method(node);
        break;
      case "type_spec":
      case "type_alias":
        this.type(node);
        break;
      case "const_declaration":
      case "var_declaration":
        this.variables((node.child("var_spec_list") ?? node).parts);
        break;
      case "type_declaration":
      case "ERROR":
        for (const part of node.parts) this.read(part);
    }
  }

  private define(nameNode: SyntaxNode, spec: Omit<DefinitionSpec, "name">): Draft {
    const name = nameNode.text;
    const isPublic = /^\p{Lu}/u.test(name) && (spec.kind === "method" || !this.builder.current);
    return this.builder.define({ name, nameNode, public: isPublic, doc: docOf(spec.node), ...spec });
  }

  private function(node: SyntaxNode): void {
    const name = node.field("name");
    if (!name) return;
    const draft = this.define(name, { kind: "function", node, body: node.field("body") });
    this.imports.publish(name.text, draft.value);
    this.builder.inside(draft, () =>
      this.types.withGenerics(draft.value, typeParameters(node), (generics) => {
        if (generics.length > 0) draft.traits.generics = generics;
        this.callable(draft, node);
      }),
    );
  }

  private method(node: SyntaxNode): void {
    const { builder } = this;
    const name = node.field("name");
    const receiver = node.field("receiver")?.parts[0];
    let type = receiver?.field("type");
    while (type?.type === "pointer_type" || type?.type === "parenthesized_type") type = type.parts[0];
    if (!name || !type) return;
    const qualifier = simpleName(type);
    const traits = { explicitSelf: true };
    const draft = this.define(name, { kind: "method", node, body: node.field("body"), qualifier, traits });
    const owner = nameSoFar(builder, qualifier);
    builder.attach(draft, owner, qualifier);
    builder.inside(draft, () =>
      this.types.withGenerics(owner, type.field("type_arguments")?.parts ?? [], () =>
        builder.block("block", () => {
          // Not `self`: a promoted method's receiver is the embedded value, never the struct around it.
          builder.declare(receiver?.field("name")?.text ?? "_", instance(owner, this.types.arguments(type)));
          this.callable(draft, node);
        }),
      ),
    );
  }

  private callable(draft: Draft, node: SyntaxNode): void {
    const signature = this.types.signature(node);
    draft.traits.parameters = signature.parameters;
    draft.traits.value = signature.value;
    if (draft.entry.kind === "method") draft.traits.shape = this.types.shape(node);
    this.code.body(node.field("body"), signature);
  }

  private type(spec: SyntaxNode): void {
    const { builder } = this;
    const [name, type] = [spec.field("name"), spec.field("type")];
    if (!name || !type) return;
    const body = type.type === "interface_type" ? type : type.child("field_declaration_list");
    const signature = `type ${spec.source.text.slice(spec.start, body?.child("{")?.start ?? spec.end)}`;
    const draft = this.define(name, { kind: "class", node: whole(spec), body, signature });
    const brace = body?.child("{");
    if (brace && draft.entry.body) draft.entry.body[0] = brace.start;
    if (builder.current) builder.declare(name.text, draft.value);
    else this.imports.publish(name.text, draft.value);
    builder.inside(draft, () =>
      this.types.withGenerics(draft.value, typeParameters(spec), (generics) => {
        if (generics.length > 0) draft.traits.generics = generics;
        if (spec.type === "type_alias") Object.assign(draft.traits, { alias: true, value: this.types.value(type) });
        else if (type.type === "interface_type") this.interface(draft, type);
        else if (type.type === "struct_type") {
          draft.traits.bases = this.types.fields(type, (field, value) => builder.addMember(draft, field, value));
        } else this.madeOf(draft, this.types.value(type));
      }),
    );
  }

  /** A defined type can be called, indexed or ranged over like the type that it is made of, but has none of its methods. */
  private madeOf(draft: Draft, underlying: Expr): void {
    this.builder.addMember(draft, OPERATORS.call, lambda(call(underlying)));
    this.builder.addMember(draft, OPERATORS.index, lambda(index(underlying)));
    this.builder.addMember(draft, OPERATORS.iterate, lambda(library("chan", [element(underlying)])));
  }

  private interface(draft: Draft, type: SyntaxNode): void {
    draft.traits.structural = true;
    draft.traits.bases = [];
    for (const node of type.parts) {
      const name = node.field("name");
      if (!name) {
        draft.traits.bases.push(this.types.value(node));
        continue;
      }
      const method = this.define(name, { kind: "method", node, traits: { explicitSelf: true } });
      this.builder.addMember(draft, name.text, method.value);
      this.builder.inside(method, () => this.callable(method, node));
    }
  }

  private variables(specs: SyntaxNode[]): void {
    let previous = UNKNOWN;
    for (const spec of specs) {
      const names = spec.childrenOf("identifier");
      const [type, value] = [spec.field("type"), spec.field("value")];
      const node = whole(spec);
      const signature = `${spec.type.slice(0, -"_spec".length)} ${spec.text.split("\n", 1)[0]}`;
      const drafts = names.map((name) =>
        name.text === "_" ? undefined : this.define(name, { kind: "variable", node, signature }),
      );
      const paired = value?.parts.length === names.length ? value.parts : undefined;
      const shared = paired
        ? []
        : this.builder.inside(drafts.find(Boolean), () => this.code.values(value, names.length));
      for (const [i, draft] of drafts.entries()) {
        this.builder.inside(draft, () => {
          const initial = paired ? this.code.read(paired[i]) : shared[i];
          // A constant with neither type nor value repeats the one before it.
          if (type || value) previous = type ? this.types.value(type) : (initial ?? UNKNOWN);
        });
        if (!draft) continue;
        draft.traits.value = previous;
        // Its type may differ from that of its twin in the plain build, which other files then mean.
        draft.traits.declaration = this.needsTag;
        this.imports.publish(draft.entry.name, draft.value);
      }
    }
  }
}

/** A specification with its keyword, unless it is one of a group. */
function whole(spec: SyntaxNode): SyntaxNode {
  return spec.parent?.type.endsWith("_declaration") && !spec.parent.child("(") ? spec.parent : spec;
}

/** Whether the file's build constraint asks for a tag, and not only for the absence of some. */
function needsTag(root: SyntaxNode): boolean {
  const constraint = root.children.find((node) => node.isComment && node.text.startsWith("//go:build "));
  return /[ (]\w/.test(constraint?.text.replace(/!\([^)]*\)|\bgo1\.\d+/g, "") ?? "");
}

export const go: Extractor = {
  recovery,
  extract(root, builder) {
    const clause = root.child("package_clause");
    const doc = clause && docOf(clause);
    builder.doc = doc && !/^\W*(copyright|spdx-)/i.test(doc) ? doc : undefined;
    const imports = new Imports(builder, clause?.parts[0]?.text ?? "main");
    const declarations = new Declarations(builder, imports, needsTag(root));
    for (const node of root.parts) declarations.read(node);
    imports.finish();
  },
};
