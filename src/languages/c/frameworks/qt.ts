// Qt: `connect` makes a signal call a slot, and a slot named `on_button_clicked` is connected by its name.
import type { Framework } from "../../../syntax/framework.ts";
import type { SyntaxNode } from "../../../syntax/tree.ts";

const NAMES_MEMBER = /^(&\s*\w+.*::|SIGNAL\b|SLOT\b|[qQ](Const|NonConst)?Overload\b|static_cast<)/s;

export const qt: Framework = {
  name: "Qt",
  conventions: [{ names: /^on_[A-Za-z]\w*_[a-z]\w*$/, signatures: /^void \w+::on_/ }],
  read(file, wire) {
    const named = (argument: SyntaxNode | undefined) =>
      argument && NAMES_MEMBER.test(argument.text)
        ? file.referencesIn(argument).findLast(({ kind, value }) => kind === "use" && value.op === "member")
        : undefined;
    for (const { kind, node, from, line } of file.builder.references) {
      if (kind !== "call" || !node || !/^(\w+::)?connect$/.test(node.text)) continue;
      const call = node.parent?.type === "field_expression" ? node.parent.parent : node.parent;
      const [, signal, third, fourth] = call?.field("arguments")?.parts ?? [];
      const [source, slot] = [named(signal), named(third) ?? named(fourth)];
      if (source && slot) {
        const [on, to] = [wire.terms.add(source.value), wire.terms.add(slot.value)];
        wire.wiring.edges.push({ from, line, kind: "invokes", source: on, to });
      }
    }
  },
};
