import { named } from "../../syntax/hints/patterns.ts";
import { readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";

export const hints: HintRules = {
  nodes: {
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
