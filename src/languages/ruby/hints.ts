import { named } from "../../syntax/hints/patterns.ts";
import { calleeOf, readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

const MAIN_GUARD = /^(__FILE__ == \$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME) == __FILE__)/;
const SETS_VISIBILITY = /^(private|protected|public)(_class_method|_constant)?$|^module_function$/;
const EXAMPLE_GROUP = /^(describe|context|feature|shared_\w+)$/;
const BUILT_IN =
  /^(Object|Kernel|Module|Class|String|Symbol|Integer|Float|Numeric|Array|Hash|Range|Time|File|Proc|NilClass)$/;

function readLiteral(hints: HintWriter, node: SyntaxNode): void {
  readString(hints, node);
  // A string that is one bracketed pattern, as matchers of syntax trees take.
  if (/^(["'])[({[].{0,300}[)}\]]\1$/.test(node.text)) readLongString(hints, node, true);
}

/** Any symbol may be given to `send`. */
function readSymbol(hints: HintWriter, node: SyntaxNode): void {
  if (!SETS_VISIBILITY.test(calleeOf(node))) hints.mention("quoted", node.text.replace(/^:/, ""), node.start);
}

/** A `def` in a block, as of `Class.new` or `class_eval`, adds to a class that only running the code would show. */
function readMethod(hints: HintWriter, node: SyntaxNode): void {
  const around = node.parent?.parent;
  if (!around) return;
  const isAdded = /^(do_)?block$/.test(around.type)
    ? !EXAMPLE_GROUP.test(around.parent?.field("method")?.text ?? "")
    : /^(singleton_)?method$/.test(around.type) ||
      (around.type === "singleton_class" && around.field("value")?.type !== "self");
  if (isAdded) hints.tag("exposed", ...hints.definitionsIn([node.start, node.start + 1]));
}

export const hints: HintRules = {
  nodes: {
    string: readLiteral,
    heredoc_body: (hints, node) => readLongString(hints, node, true),
    simple_symbol: readSymbol,
    bare_symbol: readSymbol,
    method: readMethod,
    singleton_method: readMethod,
  },
  tags: {
    special: named(
      /^(initialize(_copy|_dup|_clone)?|to_(s|str|a|ary|h|hash|proc|json)|inspect|hash|eql\?|each|call|coerce|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited|marshal_(dump|load)|\W.*)$/,
    ),
    reopens: ({ localId }) => BUILT_IN.test(localId),
  },
  inertDecorators: /^/,
  file(hints, root) {
    if (root.children.some((each) => MAIN_GUARD.test(each.field("condition")?.text ?? ""))) hints.mark("script");
    for (const { name, parent } of hints.entries) if (name === "inherited") hints.tag("tracks subclasses", parent);
  },
};
