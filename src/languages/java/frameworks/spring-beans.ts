import { classOf, type Expr, instance } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import { giveResult, typeArgument } from "../../../syntax/wiring/types.ts";

/** The bean of `getBean(Audit.class)`, and in Kotlin of `getBean(Audit::class.java)` or `getBean<Audit>()`. */
function beanOf(call: Expression): Expr | undefined {
  const literal = call.value.operands.slice(1).find(({ op, data }) => op === "library" && data === "Class");
  const reference = call.args.find(({ node }) => /::class(\.java)?$/.test(node.text));
  let type = reference;
  while (type && /^(java|class)$/.test(type.name)) type = type.receiver;
  return literal?.operands[0] ?? (type && instance(type.value)) ?? typeArgument(call);
}

export const springBeans: Framework = {
  name: "Spring beans",
  types(file) {
    for (const call of file.calls("getBean")) {
      const bean = beanOf(call);
      if (bean) giveResult(call, bean);
    }
  },
  read(file, wire) {
    for (const call of file.calls("getBean")) {
      const bean = beanOf(call);
      if (bean) wire.edge(call, "invokes", classOf(bean));
    }
  },
};
