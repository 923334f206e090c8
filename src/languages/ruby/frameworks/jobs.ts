import { instance, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";

const QUEUES = "perform_later perform_now perform_async perform_in perform_at perform_inline perform_bulk".split(" ");

/** The class that a chain such as `Job.set(wait: 1)` starts from. */
function classBefore(receiver: Expression | undefined): Expression | undefined {
  if (receiver?.isCall && /^(set|with)$/.test(receiver.name)) return classBefore(receiver.receiver);
  return /^[A-Z]/.test(receiver?.name ?? "") && !receiver?.isCall ? receiver : undefined;
}

/** Active Job, Sidekiq and Action Mailer: a call on the class runs a method of an instance, now or later. */
export const jobs: Framework = {
  name: "Active Job or Sidekiq",
  read(file, wire) {
    for (const call of file.calls(...QUEUES)) {
      const job = classBefore(call.receiver);
      if (job) wire.edge(call, "invokes", member(instance(job.value), "perform"));
    }
    for (const call of file.calls()) {
      const mailer = classBefore(call.receiver);
      if (mailer?.name.endsWith("Mailer")) wire.edge(call, "invokes", member(instance(mailer.value), call.name));
    }
  },
};
