import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("queueing a task leads to it", async () => {
  const edges = await edgesOf(`
-- shop/tasks.py --
from celery import shared_task
@shared_task(bind=True)
def send(self): pass
def plain(): pass
-- shop/views.py --
from multiprocessing import Pool
from shop import tasks
from shop.tasks import send
pool = Pool()
def soon(): send.delay(1)
def later(): tasks.send.apply_async(countdown=5)
def by_name(app): app.send_task("shop.tasks.send")
def other(): pool.apply_async(tasks.plain)
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "by_name ⇒ send",
      "later ⇒ send",
      "soon ⇒ send",
    ]
  `);
});
