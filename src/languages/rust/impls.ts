import { groupBy } from "../../graph/collections.ts";
import type { Builder, DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { call, deferred, type Expr, generic, instance, member, UNKNOWN } from "../../syntax/expr.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { DEREFERENCED } from "./code.ts";
import { lastName, type Types, typeArguments, typeParameters } from "./types.ts";

/** Reads one part of an `impl` block, and returns its definition if it has one. */
type ReadMember = (node: SyntaxNode, spec: Partial<DefinitionSpec>) => Draft | undefined;

/** A member of an `impl` block, waiting to be attached. */
interface Associated {
  draft: Draft;
  owner: Expr;
  typeName: string;
  /** The type's arguments as written, with `_` for type parameters, and then the trait's. */
  variant: string;
  /** Empty for an inherent member. */
  traitName: string;
  parameters: string;
}

/** A file's `impl` blocks. */
export class Impls {
  private readonly builder: Builder;
  private readonly types: Types;
  private readonly readMember: ReadMember;
  private readonly associated: Associated[] = [];
  /** The names of the types that the file's aliases stand for. */
  readonly aliases = new Map<string, string>();

  constructor(builder: Builder, types: Types, readMember: ReadMember) {
    this.builder = builder;
    this.types = types;
    this.readMember = readMember;
  }

  read(node: SyntaxNode): void {
    const { types } = this;
    const written = node.field("type");
    const type = referent(written);
    if (!type) return;
    const typeName = lastName(type);
    const parameters = typeParameters(node).map(lastName);
    const isBlanket = parameters.includes(typeName);
    const isNamed = !isBlanket && /identifier$|^generic_type$/.test(type.type);
    const named = isNamed ? types.path(type) : UNKNOWN;
    const given = typeArguments(type).map((each) => each.text);
    const variant = given.map((each) => (parameters.includes(each) ? "_" : each)).join();
    // A parameter that is an argument of the type is filled in by the receiver. Of any other, only the bounds are known.
    const make = (name: string, _: number, bound: Expr): Expr =>
      given.includes(name) ? generic(named, String(given.indexOf(name)), bound) : bound;
    types.withGenerics(node, make, () => {
      const value = isNamed ? instance(named, types.arguments(type)) : types.value(type);
      types.set("Self", value);
      types.set(DEREFERENCED, type === written ? call(member(value, "deref")) : value);
      this.members(node, { owner: isBlanket ? UNKNOWN : value, typeName, variant });
    });
  }

  /** Every trait method can be reached as `Trait::name`, but by its name alone only where that leaves no doubt. */
  finish(): void {
    for (const group of groupBy(this.associated, (each) => `${each.typeName}.${each.draft.entry.name}`).values()) {
      for (const each of group) {
        const { draft, owner, typeName, traitName } = each;
        draft.traits.owner = owner;
        // A type's members are sought under its own name, and not under an alias.
        const key = this.aliases.get(typeName) ?? typeName;
        if (traitName) this.builder.attach(draft, owner, key, `${traitName}::${draft.entry.name}`);
        if (!group.some((other) => hides(other, each))) this.builder.attach(draft, owner, key);
      }
    }
  }

  private members(node: SyntaxNode, of: Pick<Associated, "owner" | "typeName" | "variant">): void {
    const { types } = this;
    const trait = node.field("trait");
    const parts = node.field("body")?.parts ?? [];
    this.associatedTypes(parts.filter((part) => part.type === "type_item"));
    // The standard library's iterators are described with their item as a type argument.
    const item = types.get("Self::Item") ?? UNKNOWN;
    const base = trait && instance(types.path(trait), [...types.arguments(trait), item]);
    if (base && !node.child("!")) this.builder.attachBase(of.owner, of.typeName, base, node);
    for (const part of parts) {
      const traits = { implements: base, neverOverrides: !base };
      const draft = this.readMember(part, { qualifier: of.typeName, public: base !== undefined, traits });
      const taken = part.field("parameters")?.parts.map((each) => lastName(each.field("type"))) ?? [];
      const variant = `${of.variant} ${trait?.field("type_arguments")?.text ?? ""}`;
      if (draft) this.associated.push({ ...of, variant, draft, traitName: lastName(trait), parameters: taken.join() });
    }
  }

  /** They may refer to each other in any order. */
  private associatedTypes(items: SyntaxNode[]): void {
    const values: Expr[] = [];
    for (const [i, item] of items.entries()) {
      const value = deferred(() => values[i] ?? UNKNOWN);
      this.types.set(`Self::${lastName(item)}`, value);
    }
    for (const item of items) values.push(this.types.value(item.field("type")));
  }
}

function referent(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return type?.type === "reference_type" ? referent(type.field("type")) : type;
}

/** An inherent method hides a trait's. Two that take the same, for other traits or type arguments, hide each other. */
function hides(one: Associated, other: Associated): boolean {
  if (!one.traitName !== !other.traitName) return !one.traitName;
  return one.parameters === other.parameters && (one.traitName !== other.traitName || one.variant !== other.variant);
}
