import { headed, named, oneOf } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules } from "../../syntax/hints/writer.ts";

const isCalledByCompiler = named(
  /^(toString|equals|hashCode|compare(To)?|apply|unapply(Seq)?|update|map|flatMap|withFilter|foreach|unary_\W|\w+_=)$/,
);
/** The compiler chooses an implicit by its type, so no code names it. */
const isImplicit = headed(/^(\w+(\[\w+\])? )*(implicit|given)\b/);

export const hints: HintRules = {
  nodes: { string: readString },
  tags: {
    special: (entry) => isCalledByCompiler(entry) || isImplicit(entry) || entry.name.endsWith("$"),
    visible: (entry) => !entry.public && !/^(\w+ )*private\b/.test(entry.signature),
  },
  inertDecorators: oneOf(`tailrec inline noinline deprecated\\w* transient volatile throws nowarn unused unchecked\\w*
    specialized targetName implicitNotFound SerialVersionUID SuppressWarnings threadUnsafe experimental`),
};
