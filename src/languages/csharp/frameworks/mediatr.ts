// A handler is published under the name of the message that it handles, and a call that sends one looks it up there.
import { member, namespace } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";

const HANDLER = /\bI(?:Request|StreamRequest|Notification)Handler<\s*([\w.]+)/g;

/** Features often each nest a `Command` of their own, so a nested message goes by its outer class too. */
function keyOf({ builder }: FileView, written: string): string {
  const own = builder.drafts.find(({ entry }) => entry.kind === "class" && entry.name === written);
  return `<handler of>${(own?.entry.localId ?? written).split(".").slice(-2).join("+")}`;
}

/** The type of a message as it is written: after `new`, or as that of a parameter. */
function typeOf(message: Expression): string | undefined {
  const { held, file } = message;
  const bound = file.variables.parameterOf(held);
  const type = bound ? bound.function.function?.parameters[bound.position]?.type : held.node.field("type");
  return type?.text;
}

export const mediatr: Framework = {
  name: "MediatR",
  // The container finds handlers by scanning the assembly.
  conventions: [{ signatures: /:.*\bI((Request|StreamRequest|Notification)Handler|PipelineBehavior)</, open: true }],
  read(file, wire) {
    const { builder } = file;
    for (const { entry, parent, value } of builder.drafts) {
      if (entry.name !== "Handle" || !parent) continue;
      const messages = [...parent.entry.signature.matchAll(HANDLER)].map(([, name = ""]) => name);
      const handled = messages.filter((name) => messages.length === 1 || entry.signature.includes(`(${name} `));
      for (const name of handled) builder.publish(keyOf(file, name), value);
    }
    for (const call of file.calls("Send", "Publish", "CreateStream")) {
      const type = call.receiver && call.args[0] && typeOf(call.args[0]);
      if (type) wire.edge(call, "invokes", member(namespace(""), keyOf(file, type)));
    }
  },
};
