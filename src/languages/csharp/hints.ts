import { named, namedAfterClass, oneOf } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** A type that is only compared, or asked for its name or assembly, gives no member away. */
function readTypeof(hints: HintWriter, node: SyntaxNode): void {
  const { parent } = node;
  if (parent?.child("==") || parent?.child("!=")) return;
  const asked = parent?.type === "member_access_expression" ? (parent.field("name")?.text ?? "") : "";
  const name = /^(?:\w+\.)*(\w+)/.exec(node.field("type")?.text ?? "")?.[1];
  if (name && !/^(Assembly|(Full)?Name|Is[A-Z])/.test(asked)) hints.mention("reflected", name, node.start);
}

function readNamespace(hints: HintWriter, node: SyntaxNode): void {
  if (/^System\.(Runtime|Diagnostics)\b/.test(node.field("name")?.text ?? "")) hints.mark("compiler support");
}

export const hints: HintRules = {
  nodes: {
    string_literal: readString,
    verbatim_string_literal: readString,
    raw_string_literal: readString,
    interpolated_string_expression: readString,
    typeof_expression: readTypeof,
    namespace_declaration: readNamespace,
    file_scoped_namespace_declaration: readNamespace,
    global_attribute: (hints) => hints.mark("assembly settings"),
    using_directive(hints, node) {
      if (node.child("global")) hints.mark("assembly settings");
    },
  },
  tags: {
    special: named(
      /^(ToString|Equals|GetHashCode|Dispose(Async)?|Get(Async)?Enumerator|GetAwaiter|MoveNext|Current|Deconstruct|Invoke(Async)?|this|~.*|operator.*)$/,
    ),
    visible: (entry) => !entry.public && /\b(public|protected|override)\b/.test(entry.signature),
  },
  // A static constructor is called by nothing.
  isConstructor: namedAfterClass,
  inertDecorators: oneOf(
    "Obsolete MethodImpl Conditional Flags Serializable SuppressMessage Debugger\\w+ Pure AttributeUsage",
  ),
};
