import { imported, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

/** The member under which a task is itself, so that `pool.apply_async(...)` is not taken for queueing one. */
const TASK = "<task>";

export const celery: Framework = {
  name: "Celery",
  conventions: [{ signatures: /=\s*(\w+\.)?Celery\(/ }, { decorators: oneOf(String.raw`shared_task \w+\.task`) }],
  read(file, wire) {
    for (const { definition } of file.annotations("task", "shared_task")) {
      if (definition) file.builder.addMember(definition, TASK, definition.value);
    }
    for (const call of file.calls("delay", "delay_on_commit", "apply_async", "apply", "s", "si", "signature")) {
      if (call.receiver) wire.edge(call, "invokes", member(call.receiver.value, TASK));
    }
    for (const call of file.calls("send_task")) {
      const [, module, name] = /^([\w.]+)\.(\w+)$/.exec(call.arg(0, "name")?.string ?? "") ?? [];
      if (module && name) wire.edge(call, "invokes", member(member(imported(module), name), TASK));
    }
  },
};
