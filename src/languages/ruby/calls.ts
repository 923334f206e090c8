import {
  argument,
  call,
  classOf,
  deferred,
  type Expr,
  element,
  expr,
  lambda,
  library,
  member,
  parameter,
  superOf,
  UNKNOWN,
  union,
} from "../../syntax/expr.ts";
import { TRAILING } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { BodyReader } from "./code.ts";
import { readDirective } from "./directives.ts";
import { blockMethod, constantPath, literalText } from "./place.ts";

/** Every object has these, so a call to one that the class does not define needs no record. */
const KERNEL =
  /^(raise|fail|puts|print|p|pp|warn|format|sprintf|loop|lambda|proc|catch|throw|sleep|exit|abort|block_given\?|require|require_relative|Array|String|Integer|Float|__dir__|__method__|__FILE__)$/;
const RETURNS_RECEIVER = /^(freeze|dup|clone|tap|itself)$/;
const SENDS = /^(send|public_send|__send__|try)$/;

/** A method that is called without a receiver. */
function implicit(code: BodyReader, name: string): Expr {
  const { builder, place, self } = code;
  if (builder.isLocal(blockMethod(name))) return builder.name(blockMethod(name));
  if (!place.owner && !code.inBlock && !place.singleton) return builder.name(name);
  if (name === "new" && code.onClass) return self;
  // A method at the top of the file is every object's. What else a block's `self` answers to is not known.
  const isTopLevel = (): boolean => builder.file.bindings.has(name) && !place.owner?.members?.bindings.has(name);
  return deferred(() => (isTopLevel() ? expr("name", name, [builder.file.value]) : member(self, name)));
}

function superMethod({ place, method, onClass }: BodyReader): Expr {
  if (!place.owner || !method) return UNKNOWN;
  return member(onClass ? (place.superclass ?? UNKNOWN) : superOf(place.owner.value), method.entry.name);
}

function forwarded({ method }: BodyReader): Expr[] {
  return method?.traits.parameters?.flatMap(({ rest }, i) => (rest ? [] : parameter(method.value, i))) ?? [];
}

/** A call, a bare name that is no variable, or `super`. */
export function readCall(code: BodyReader, node: SyntaxNode): Expr {
  const { builder } = code;
  const site = node.field("method") ?? node;
  const receiverNode = node.field("receiver");
  const written = node.field("arguments")?.parts ?? [];
  let name = site === node && receiverNode ? "call" : site.text;
  if (!receiverNode && readDirective(code, node, name, written)) return UNKNOWN;
  const constructs = name === "new" && receiverNode !== undefined;
  const receiver =
    constructs && constantPath(receiverNode)
      ? code.constant(receiverNode)
      : receiverNode
        ? code.read(receiverNode)
        : code.self;
  if (name === "class" && receiverNode) return classOf(receiver);
  const named = literalText(written[0]);
  if (named && name === "method") return builder.use(member(receiver, named), site);
  if (named && SENDS.test(name)) {
    name = named;
    written.shift();
  }
  const callee =
    site.type === "super"
      ? superMethod(code)
      : constructs
        ? receiver
        : receiverNode
          ? member(receiver, name)
          : implicit(code, name);
  const { args, keywords } = readArguments(code, written, receiver);
  // A bare `super` passes on the method's own arguments.
  if (site.type === "super" && !node.field("arguments")) args.push(...forwarded(code));
  if (receiverNode && /^(push|append|unshift|add)$/.test(name))
    code.fill(receiverNode, library("Array", [union(args)]));
  const block = node.field("block");
  if (block) {
    const before = call(callee, [...args], [...args.map((_, i) => keywords[i] ?? ""), TRAILING]);
    const passed = (index: number): Expr => (name === "tap" || name === "then" ? receiver : argument(before, index));
    // These run their block with another `self`.
    const rebinds =
      /^(instance|class|module)_(eval|exec)$/.test(name) ||
      (constructs && /^(Class|Module|Struct)$/.test(receiverNode.text));
    args.push(code.readBlock(block, passed, rebinds));
    keywords[args.length - 1] = "&";
  }
  if (!receiverNode && KERNEL.test(name) && !code.place.methods.has(name)) return UNKNOWN;
  const result = builder.invoke(call(callee, args, keywords), site);
  return receiverNode && RETURNS_RECEIVER.test(name) ? receiver : result;
}

function readArguments(code: BodyReader, written: SyntaxNode[], receiver: Expr): { args: Expr[]; keywords: string[] } {
  const args: Expr[] = [];
  const keywords: string[] = [];
  for (const each of written) {
    const symbol = each.type === "block_argument" ? literalText(each.parts[0]) : undefined;
    // `items.each(&:name)` calls `name` on each item.
    if (symbol) args.push(lambda(code.builder.invoke(call(member(element(receiver), symbol)), each)));
    else args.push(code.read(each));
    const keyword = each.type === "pair" ? literalText(each.field("key"))?.replaceAll(",", "") || "?" : "";
    keywords.push(/splat|forward/.test(each.type) ? "*" : each.type === "block_argument" ? "&" : keyword);
  }
  return { args, keywords };
}
