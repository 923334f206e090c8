import { imported, lambda, member, UNKNOWN } from "../../syntax/expr.ts";
import { classSide, EXTENDED_BY } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { BodyReader } from "./code.ts";
import { addMethod, docOf } from "./definitions.ts";
import { constantPath, literalText, memberKey, openModule, selfAt } from "./place.ts";

/** The methods of Rails whose symbols name methods of the class. */
const CALLBACK = /^((before|after|around)_\w+|validate|helper_method)$/;

/** The path that a `require` names, beginning with a dot if it is relative to the file. */
function requiredPath(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "string") {
    const [first, rest, more] = node.parts;
    return first?.text === "#{__dir__}" && rest?.type === "string_content" && !more
      ? `.${rest.text}`
      : literalText(node);
  }
  if (node?.field("method")?.text !== "expand_path") return undefined;
  const [path, base] = node.field("arguments")?.parts ?? [];
  const start = base?.text === "__dir__" ? "./" : base?.text === "__FILE__" ? "./file/" : undefined;
  return start && literalText(path) && start + literalText(path);
}

/** Reads a call without a receiver that loads a file or shapes a class. False if it is an ordinary call. */
export function readDirective(code: BodyReader, node: SyntaxNode, name: string, args: SyntaxNode[]): boolean {
  const { builder, place } = code;
  if (/^(require|require_relative|load|autoload)$/.test(name)) {
    const path = requiredPath(args.at(-1));
    if (path) builder.imports(imported(name === "require_relative" ? `./${path}` : path), node);
    return path !== undefined;
  }
  const { owner, singleton } = place;
  for (const each of name === "include" && !code.method && !singleton ? args : []) {
    const path = constantPath(each);
    if (path) openModule(place, path);
  }
  if (!owner || code.method) return false;
  switch (name) {
    case "include":
    case "prepend":
    case "extend":
      for (const each of args.toReversed()) {
        const module = each.type === "self" ? owner.value : constantPath(each) ? code.constant(each) : UNKNOWN;
        if (each.text === "Singleton") builder.addMember(owner, classSide("instance"), lambda(selfAt(place, false)));
        if (name === "extend" || singleton) builder.addMember(owner, EXTENDED_BY, builder.use(module, each));
        else owner.traits.bases?.unshift(module);
      }
      return true;
    case "attr_reader":
    case "attr_writer":
    case "attr_accessor":
      for (const each of args) defineAttribute(code, node, each, name);
      return true;
    case "private":
    case "protected":
    case "public":
    case "module_function":
    case "private_class_method":
      if (args.length === 0) place.mode = name;
      for (const each of args) changeVisibility(code, each, name);
      return true;
    case "alias_method":
      addAlias(code, node, literalText(args[0]), literalText(args[1]));
      return true;
    default:
      for (const each of CALLBACK.test(name) ? args : []) {
        if (each.type === "simple_symbol") builder.use(member(selfAt(place, false), each.text.slice(1)), each);
      }
      return false;
  }
}

export function addAlias(
  { builder, place }: BodyReader,
  node: SyntaxNode,
  alias: string | undefined,
  original: string | undefined,
): void {
  if (!place.owner || !alias || !original) return;
  // The original may be defined anew after this line.
  const known = place.methods.get(original)?.value;
  const value = builder.use(known ?? member(selfAt(place, place.singleton), original), node);
  builder.addMember(place.owner, memberKey(alias, place.singleton), value);
}

function defineAttribute(code: BodyReader, statement: SyntaxNode, node: SyntaxNode, directive: string): void {
  const name = literalText(node);
  if (!name) return;
  const { builder, place } = code;
  const draft = builder.define({
    name: directive === "attr_writer" ? `${name}=` : name,
    kind: "method",
    node,
    nameNode: node,
    signature: `${directive} ${node.text}`,
    doc: docOf(statement),
    traits: { value: member(selfAt(place, place.singleton), `@${name}`) },
  });
  addMethod(code, draft, place.singleton);
  if (place.owner && directive === "attr_accessor") {
    builder.addMember(place.owner, memberKey(`${name}=`, place.singleton), draft.value);
  }
}

function changeVisibility(code: BodyReader, target: SyntaxNode, directive: string): void {
  const { builder, place } = code;
  code.read(target);
  const draft = place.methods.get(literalText(target) ?? target.field("name")?.text ?? "");
  if (!draft || !place.owner) return;
  draft.entry.public = !directive.startsWith("private");
  if (directive === "module_function") builder.addMember(place.owner, classSide(draft.entry.name), draft.value);
}
