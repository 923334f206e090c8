import { test } from "vitest";
import { check } from "../reach/check.ts";

test("a Celery worker runs tasks", () =>
  check(
    {
      "worker.py": 'from celery import Celery\napp = Celery("shop")\n@app.task\ndef tidy(): pass\n',
      "tasks.py": `from celery import shared_task
@shared_task(bind=True)\ndef send(self): render()\ndef render(): pass\ndef spare(): pass\n`,
    },
    ["tasks.py:spare"],
  ));
