import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("queueing a job or a mail leads to its method", async () => {
  const edges = await edgesOf(`
-- app/jobs.rb --
class PurgeJob
  def perform(id); end
end
class NoteMailer
  def welcome; end
end
-- app/leave.rb --
class Leave
  def sidekiq = PurgeJob.perform_async(1)
  def active_job = PurgeJob.set(wait: 5).perform_later(1)
  def mail = NoteMailer.with(a: 1).welcome.deliver_later
end
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Leave.active_job ⇒ PurgeJob.perform",
      "Leave.mail ⇒ NoteMailer.welcome",
      "Leave.sidekiq ⇒ PurgeJob.perform",
    ]
  `);
});
