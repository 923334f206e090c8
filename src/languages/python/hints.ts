import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { lastName, stringValue } from "./context.ts";

const MAIN_GUARD = /^\(?(__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)/;
const FIXTURE = oneOf("fixture");

function readLiteral(hints: HintWriter, node: SyntaxNode): void {
  // One that stands alone is a docstring.
  if (node.parent?.type === "expression_statement") return;
  const written = readString(hints, node);
  if (written && /^\.\w+(\.\w+)*$/.test(written)) hints.mention("module", written, node.start);
  const [opening] = node.children;
  if (opening && opening.end - opening.start >= 3 && /"""|'''/.test(opening.text)) readLongString(hints, node);
}

/** A class whose code passes `self` on lets other code call its methods. */
function readArguments(hints: HintWriter, list: SyntaxNode): void {
  for (const each of list.children) {
    const value = each.type === "keyword_argument" ? each.field("value") : each;
    if (value?.type !== "identifier" || value.end - value.start !== 4 || value.text !== "self") continue;
    for (let index = hints.definitionAt(list.start); index >= 0; index = hints.entries[index]?.parent ?? -1) {
      if (hints.entries[index]?.kind === "class") hints.tag("escapes", index);
    }
  }
  const callee = list.parent?.field("function");
  if (callee && hints.source.text.endsWith("setup", callee.end) && lastName(callee) === "setup") readSetup(hints, list);
}

/** A setup.py is a manifest that is written as code. Its values may stand in variables anywhere in the file. */
function readSetup(hints: HintWriter, list: SyntaxNode): void {
  if (list.parts.length > 0 && !list.parts.some(({ type }) => /^(keyword_argument|dictionary_splat)$/.test(type)))
    return;
  const name = list.parts.find((each) => each.field("name")?.text === "name");
  hints.mark("distribution", stringValue(name?.field("value")));
}

function readSetupStrings(hints: HintWriter, node: SyntaxNode): void {
  if (node.type !== "string") {
    for (const child of node.children) readSetupStrings(hints, child);
    return;
  }
  if (node.text.includes("Private :: Do Not Upload")) hints.mark("private");
  for (const [, target] of node.text.matchAll(/=\s*([A-Za-z_][\w.]*:[A-Za-z_][\w.]*)/g))
    hints.mark("entry point", target);
}

export const hints: HintRules = {
  nodes: { string: readLiteral, argument_list: readArguments },
  tags: {
    special: named(/^(__\w+__|_[a-z]\w*[a-z]_|_)$/),
    options: ({ kind, name }) => kind === "class" && /^(Meta|Config|Media)$/.test(name),
    structural: ({ kind, signature }) => kind === "class" && /\bProtocol\b/.test(signature),
    "tracks subclasses": ({ kind, signature }) =>
      kind === "class" && /metaclass\s*=\s*(?!(abc\.)?ABCMeta)/.test(signature),
    provider: ({ decorators }) => decorators.some((each) => FIXTURE.test(each)),
  },
  isConstructor: named(/^__(new|post_init)__$/),
  inertDecorators: oneOf(`staticmethod classmethod property cached_property setter getter deleter abstract\\w+ overload
    override final wraps cache lru_cache dataclass total_ordering (async)?contextmanager runtime_checkable unique
    deprecated login_required permission_required csrf_exempt atomic singledispatch`),
  file(hints, root) {
    if (root.childrenOf("if_statement").some((each) => MAIN_GUARD.test(each.field("condition")?.text ?? ""))) {
      hints.mark("script");
    }
    if (hints.isMarked("distribution")) readSetupStrings(hints, root);
    for (const { name, parent } of hints.entries)
      if (name === "__init_subclass__") hints.tag("tracks subclasses", parent);
  },
};
