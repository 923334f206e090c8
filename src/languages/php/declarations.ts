import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { type Expr, instance, library, member, UNKNOWN } from "../../syntax/expr.ts";
import type { Parameter } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { BodyReader } from "./code.ts";
import type { ClassContext, Names } from "./names.ts";
import { declaredType, type Tag, taggedType, tagsAbove, typeFrom, withTemplates } from "./types.ts";

const attributesOf = (node: SyntaxNode): SyntaxNode[] =>
  node.field("attributes")?.parts.flatMap((group) => group.childrenOf("attribute")) ?? [];

const isPrivate = (node: SyntaxNode): boolean => node.child("visibility_modifier")?.text === "private";

/** What every kind of declaration has in common. */
function header(node: SyntaxNode): Omit<DefinitionSpec, "kind"> {
  const nameNode = node.field("name");
  const body = node.field("body");
  const start = node.field("attributes")?.end ?? node.start;
  return {
    name: nameNode?.text ?? "anonymous",
    node,
    nameNode,
    body,
    signature: node.source.text.slice(start, body?.start ?? node.end).replace(/;$/, ""),
    decorators: attributesOf(node).map((each) => (each.parts[0]?.text ?? "").replace(/^\\/, "").replaceAll("\\", ".")),
    public: !isPrivate(node),
  };
}

/** Reads classes, functions and constants. */
export class Declarations {
  readonly code: BodyReader;
  private readonly names: Names;
  private readonly builder: Builder;

  constructor(names: Names) {
    this.names = names;
    this.builder = names.builder;
    this.code = new BodyReader(names, this);
  }

  readClass(node: SyntaxNode): Expr {
    const { names, builder } = this;
    const draft = builder.define({ ...header(node), kind: "class" });
    if (node.field("name")) names.publish(draft);
    const outer = names.owner;
    const tags = tagsAbove(node);
    const context: ClassContext = { draft, parent: undefined, untyped: new Set() };
    names.owner = context;
    draft.traits.generics = withTemplates(tags, draft.value, names, () =>
      builder.inside(draft, () => {
        this.readAttributes(node);
        this.readBases(node, context, tags);
        for (const { name, words } of tags) {
          if (name.startsWith("property") && words[1])
            builder.addMember(draft, words[1], typeFrom(words[0] ?? "", names));
        }
        for (const each of node.field("body")?.parts ?? []) this.readMember(each, context);
      }),
    );
    names.owner = outer;
    return draft.value;
  }

  readFunction(node: SyntaxNode, owner?: Draft): void {
    const { names, builder } = this;
    const draft = builder.define({ ...header(node), kind: owner ? "method" : "function" });
    const { name } = draft.entry;
    if (owner) builder.addMember(owner, name, draft.value);
    else names.publish(draft);
    if (owner && name === "__construct") builder.addConstructor(owner, draft);
    if (isPrivate(node)) draft.traits.neverOverrides = true;
    const tags = tagsAbove(node);
    const read = (): void => {
      this.readAttributes(node);
      draft.traits.parameters = this.readParameters(node, tags);
      const declared = declaredType(node.field("return_type"), taggedType(tags, "return"), names);
      const returned = this.code.readBody(node.field("body"));
      draft.traits.value = declared === UNKNOWN ? returned : declared;
    };
    draft.traits.generics = withTemplates(tags, draft.value, names, () =>
      builder.inside(draft, () => this.code.withOwnVariables(read)),
    );
  }

  /** Binds the parameters of a function or closure. `passed` gives what an untyped one receives. */
  readParameters(node: SyntaxNode, tags: Tag[], passed?: (index: number) => Expr): Parameter<Expr>[] {
    return (node.field("parameters")?.parts ?? []).map((each, index) => {
      const name = each.field("name")?.text.replace(/^&\s*/, "") ?? "";
      const documented = taggedType(tags, "param", name) ?? taggedType(tagsAbove(each), "var");
      const type = declaredType(each.field("type"), documented, this.names);
      const rest = each.type === "variadic_parameter";
      const initial = each.field("default_value");
      this.readAttributes(each);
      this.code.read(initial);
      this.code.bind(name, rest ? library("array", [type]) : type === UNKNOWN && passed ? passed(index) : type);
      const owner = this.names.owner?.draft;
      if (owner && each.type === "property_promotion_parameter") this.builder.addMember(owner, name, type);
      return { name: name.slice(1), type, optional: initial !== undefined, rest };
    });
  }

  readConstants(node: SyntaxNode, owner?: Draft): void {
    for (const each of node.childrenOf("const_element")) {
      const [nameNode, value] = each.parts;
      if (!nameNode) continue;
      const whole = node.childrenOf("const_element").length === 1 ? node : each;
      const draft = this.defineVariable(whole, nameNode.text, nameNode, value);
      if (owner) this.builder.addMember(owner, nameNode.text, draft.value);
      else this.names.publish(draft);
    }
  }

  defineVariable(node: SyntaxNode, name: string, nameNode: SyntaxNode, value: SyntaxNode | undefined): Draft {
    const draft = this.builder.define({ name, kind: "variable", node, nameNode, public: !isPrivate(node) });
    draft.traits.value = this.builder.inside(draft, () => this.code.read(value));
    return draft;
  }

  /** A class's own traits come before its parent, and its parent before its interfaces. */
  private readBases(node: SyntaxNode, context: ClassContext, tags: Tag[]): void {
    const generics = tags.filter((tag) => /^(template-)?(extends|implements)$/.test(tag.name));
    const base = (name: SyntaxNode): Expr => {
      const written = generics.find((tag) => tag.words[0]?.startsWith(`${name.text}<`))?.words[0];
      return written ? typeFrom(written, this.names) : this.names.className(name.text);
    };
    const parents = node.child("base_clause")?.parts ?? [];
    const uses = node.field("body")?.childrenOf("use_declaration") ?? [];
    const traits = uses.flatMap((use) => use.parts.filter((part) => part.type !== "use_list"));
    context.parent = parents[0] && this.names.className(parents[0].text);
    context.draft.traits.bases = [...traits, ...parents, ...(node.child("class_interface_clause")?.parts ?? [])].map(
      base,
    );
  }

  private readMember(node: SyntaxNode, context: ClassContext): void {
    const owner = context.draft;
    if (node.type === "method_declaration") this.readFunction(node, owner);
    else if (node.type === "const_declaration") this.readConstants(node, owner);
    else if (node.type === "property_declaration") this.readProperties(node, context);
    else if (node.type === "use_declaration") this.readTraitRules(node, owner);
    else if (node.type === "enum_case") {
      const draft = this.builder.define({
        ...header(node),
        kind: "variable",
        traits: { value: instance(owner.value) },
      });
      this.builder.addMember(owner, draft.entry.name, draft.value);
      this.builder.inside(draft, () => this.code.read(node.field("value")));
    }
  }

  private readProperties(node: SyntaxNode, context: ClassContext): void {
    const type = declaredType(node.field("type"), taggedType(tagsAbove(node), "var"), this.names);
    const elements = node.childrenOf("property_element");
    this.readAttributes(node);
    this.code.withOwnVariables(() => this.code.read(node.child("property_hook_list")));
    for (const each of elements) {
      const nameNode = each.field("name");
      if (!nameNode) continue;
      const initial = each.field("default_value");
      let value = type;
      if (node.child("static_modifier")) {
        const draft = this.defineVariable(
          elements.length === 1 ? node : each,
          nameNode.text.slice(1),
          nameNode,
          initial,
        );
        draft.traits.value = type;
        value = draft.value;
      } else {
        this.code.read(initial);
        if (type === UNKNOWN || (type.data === "array" && type.operands.length === 0))
          context.untyped.add(nameNode.text);
      }
      this.builder.addMember(context.draft, nameNode.text, value);
    }
  }

  /** `A::f insteadof B` and `A::f as g`. */
  private readTraitRules(use: SyntaxNode, owner: Draft): void {
    for (const rule of use.child("use_list")?.parts ?? []) {
      const [source, ...rest] = rule.parts;
      const [trait, method] = source?.type === "name" ? [use.parts[0], source] : (source?.parts ?? []);
      const name = rule.type === "use_as_clause" ? rest.find((part) => part.type === "name") : method;
      if (!trait || !method || !name) continue;
      this.builder.addMember(owner, name.text, member(this.names.className(trait.text), method.text));
    }
  }

  private readAttributes(node: SyntaxNode): void {
    for (const attribute of attributesOf(node)) {
      this.builder.use(this.names.className(attribute.parts[0]?.text ?? ""), attribute);
      for (const each of attribute.field("parameters")?.parts ?? []) this.code.read(each.parts.at(-1));
    }
  }
}
