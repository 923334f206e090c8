import { named } from "../../syntax/hints/patterns.ts";
import { readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";
import { sidesOf } from "./reader.ts";

export const hints: HintRules = {
  nodes: {
    // A function that running code stores in a table is there for whoever holds the table.
    assignment_statement(hints, node) {
      const [[target], [value]] = sidesOf(node);
      const isStored = target?.type === "dot_index_expression" && value?.type === "function_definition";
      if (isStored && node.parent?.type === "block") hints.tag("passed", hints.definitionAt(value.start));
    },
    string(hints, node) {
      readString(hints, node);
      // Editors and servers are handed code as text.
      if (/^\[|require/.test(node.text)) readLongString(hints, node);
    },
  },
  tags: { special: named(/^__/) },
  isConstructor: named(/^(_?init|initialize)$/),
  inertDecorators: /^/,
};
