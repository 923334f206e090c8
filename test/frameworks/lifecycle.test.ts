import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("NestJS and Angular call their hooks, where they are imported", async () => {
  const edges = await edgesOf(`
-- warmup.ts --
import { Injectable } from "@nestjs/common";
@Injectable() class Warmup { onModuleInit() {} spare() {} }
-- shell.ts --
import { Component } from "@angular/core";
@Component({}) class Shell { ngOnInit() {} spare() {} }
-- plain.ts --
class Plain { onModuleInit() {} ngOnInit() {} }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Shell ⇒ Shell.ngOnInit",
      "Warmup ⇒ Warmup.onModuleInit",
    ]
  `);
});
