/** In every language, each body holds the word `secret`, and nothing else does. */
export const EVERY_LANGUAGE = `-- a.py --
import os
LIMIT = 3

class Box:
    size: int = 1

    @property
    def area(self):
        """The area."""
        # secret
        text = """secret
at the margin"""
        return text
        # secret

    def short(self): return "secret"

    def declared(self): ...

async def outer():
    def secret():
        pass
    return secret
-- b.ts --
export const one = () => "secret", two = function () { return "secret"; };
export const shape = () => ({ secret: 1 });
export function pick(a: string): string;
export function pick(a: unknown) {
  return "secret";
}
/** A box. */
export class Box {
  constructor(private size: number) { console.log("secret"); }
  get area(): string { return "secret"; }
  onClick = () => "secret";
}
export const reader = { open() { return "secret"; }, close: () => "secret" };
-- c.js --
function Old(size) {
  this.size = "secret";
  this.grow = function () { return "secret"; };
}
Old.prototype.area = function () { return "secret"; };
(function () {
  function wrapped() { return "secret"; }
})();
-- d.tsx --
export const View = () => <p>secret</p>;
-- e.vue --
<template><p>{{ label() }}</p></template>
<script setup>
function label() { return "secret"; }
</script>
-- f.svelte --
<script>
  function label() { return "secret"; }
</script>
<p>{label()}</p>
-- g.go --
package g

type Box struct{ Size int }

// Area is the area.
func (b Box) Area() string {
	return "secret"
}
-- h.rs --
pub struct Boxed;
impl Boxed {
    #[inline]
    pub const fn area(&self) -> &str { "secret" }
}
trait Sized2 { fn size(&self) -> u8; fn name(&self) -> &str { "secret" } }
-- I.java --
class I {
  I() { System.out.println("secret"); }
  @Override
  public String toString() { return "secret"; }
  interface J { void run(); }
}
-- k.kt --
class K {
  val area: String
    get() = "secret"
  fun short(): String = "secret"
  fun long(): String {
    return "secret"
  }
}
-- L.cs --
class L {
  public int Size { get; set; } = 1;
  public string Area { get { return "secret"; } set => Log("secret"); }
  public string Name => "secret";
  string Log(string text) => "secret";
  void Run() { Log("secret"); }
}
-- m.c --
#define TWICE(x) ((x) * 2)
const char *name(void) {
#define secret 1
  return "secret";
}
#ifdef WIDE
int wide_main(void) {
#else
int main(void) {
#endif
  return sizeof("secret");
}
-- n.cpp --
struct N {
  N() : size(1) { const char *s = "secret"; }
  const char *name() const;
  int size;
};
const char *N::name() const { return "secret"; }
-- o.rb --
class O
  attr_reader :size
  def area(x)
    # secret
    <<~TEXT
      secret
    TEXT
  rescue StandardError
    "secret"
  end

  def self.short = "secret"
  def inline; "secret"; end
end
-- p.php --
<?php
class P {
  public function area(): string { return "secret"; }
}
function name() { return "secret"; }
-- q.swift --
struct Q {
  var name: String { "secret" }
  var size: Int {
    get { "secret".count }
    set { print("secret") }
  }
  init() { print("secret") }
}
extension Q {
  func area() -> String { return "secret" }
}
-- r.dart --
class R {
  R(this.size) { print("secret"); }
  final int size;
  String get name => "secret";
  Future<String> area() async { return "secret"; }
}
-- s.scala --
class S:
  def area(x: Int): String =
    val y = "secret"
    y
  def name: String = "secret"
def outer(): Unit = { println("secret") }
-- t.lua --
local T = {}
function T:area()
  -- secret
  return "secret"
end
T.name = function() return "secret" end
return T
-- u.sh --
area() {
  echo "secret"
}
function name { echo "secret"; }
`;
