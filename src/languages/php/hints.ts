import { named, oneOf } from "../../syntax/hints/patterns.ts";
import { readLongString, readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";

export const hints: HintRules = {
  nodes: { string: readString, encapsed_string: readString, heredoc: readLongString, nowdoc: readLongString },
  tags: { special: named(/^__/) },
  inertDecorators: oneOf("Override Deprecated ReturnTypeWillChange AllowDynamicProperties Pure"),
};
