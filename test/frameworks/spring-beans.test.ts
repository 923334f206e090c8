import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("a bean that is looked up by its class", async () => {
  const edges = await edgesOf(`
-- Audit.java --
class Audit { void flush() {} }
-- Job.java --
import org.springframework.context.ApplicationContext;
class Job { void run(ApplicationContext context) { context.getBean("audit", Audit.class).flush(); } }
-- Task.kt --
import org.springframework.context.ApplicationContext
fun byClass(context: ApplicationContext) {
  context.getBean(Audit::class.java).flush()
}
fun byType(context: ApplicationContext) {
  context.getBean<Audit>().flush()
}
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Job.run → Audit.flush",
      "Job.run ⇒ Audit",
      "byClass → Audit.flush",
      "byClass ⇒ Audit",
      "byType → Audit.flush",
      "byType ⇒ Audit",
    ]
  `);
});
