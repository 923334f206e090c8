import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";

export const hints: HintRules = {
  nodes: { string_literal: readString },
  tags: {
    special: named(/^(toString|hashCode|noSuchMethod|call|toJson|_|\W.*)$/),
    // `values` lists every constant of an enum.
    reflected: (entry, { entries }) =>
      entry.kind === "variable" && /^enum /.test(entries[entry.parent]?.signature ?? ""),
    visible: (entry) => !entry.public && !entry.name.startsWith("_"),
  },
  inertDecorators: oneOf(`override [dD]eprecated protected visibleFor\\w+ mustCallSuper immutable internal experimental
    nonVirtual sealed useResult optionalTypeArgs`),
};
