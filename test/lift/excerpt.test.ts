import { expect, test } from "vitest";
import { parseSource } from "../../src/languages/parse.ts";
import { estimateTokens } from "../../src/models/chat.ts";
import { isPlain, split } from "../../src/operations/lift/excerpt.ts";

test.each([
  [
    "python",
    'class A:\n  @typing.overload\n  def y(self): ...\n  @property\n  def x(self):\n    """The x."""\n    return self._x\n  def set(self, x):\n    self._x = x\n  def work(self):\n    return self._x + 1\n',
  ],
  [
    "typescript",
    "abstract class A { get x() { return this.#x; } set(x) { this.x = x; } abstract y(): void; work() { return this.x(); } }",
  ],
  ["java", "class A { int x() { return x; } void set(int x) { this.x = x; } int work() { log(); return x; } }"],
  ["go", "package a\ntype A struct{}\nfunc (a *A) X() int { return a.x }\nfunc (a *A) work() int { return a.x * 2 }"],
  ["rust", "struct A;\nimpl A { fn x(&self) -> &X { &self.x } fn work(&self) -> X { self.x.next() } }"],
  ["ruby", "class A\n  def x\n    @x\n  end\n  def work\n    @x + 1\n  end\nend\n"],
  ["php", "<?php class A { function x() { return $this->x; } function work() { return $this->x(); } }"],
  ["csharp", "class A { int X() => _x; int work() => _x * 2; }"],
  ["kotlin", "class A {\n  fun x() = y\n  fun work() = y * 2\n}\n"],
])("in %s, only the class and the method that does work are sent", async (language, text) => {
  const { outline } = await parseSource(language, text);
  const sent = outline.entries.filter((entry) => entry.kind !== "variable" && !isPlain(entry, text));
  expect(sent.map((entry) => entry.name)).toEqual(["A", "work"]);
});

test.each(["line\n".repeat(500), "x".repeat(5000), "字".repeat(900)])("parts fit and lose nothing, case %#", (text) => {
  const parts = split(text, 100);
  expect(parts.join("")).toBe(text);
  expect(Math.max(...parts.map(estimateTokens))).toBeLessThanOrEqual(100);
});
