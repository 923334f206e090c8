import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("a service that is looked up by its type", async () => {
  const edges = await edgesOf(`
-- Job.cs --
class Audit { public void Flush() {} }
class Job {
  void One(System.IServiceProvider services) { services.GetRequiredService<Audit>().Flush(); }
  void All(System.IServiceProvider services) { foreach (var each in services.GetServices<Audit>()) each.Flush(); }
}
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Job.All → Audit.Flush",
      "Job.All ⇒ Audit",
      "Job.One → Audit.Flush",
      "Job.One ⇒ Audit",
    ]
  `);
});
