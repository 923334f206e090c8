// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are source files
// One small file in each language, with the constructs that the canonical rules treat specially. Never edit them.

/** The stored pack of version 1 holds these. */
export const FIRST_SAMPLES = {
  python: `#!/usr/bin/env python
"""Keeps a cart."""
from os import (path, sep,)

class Cart(Base):
    """Holds the SECRET items."""

    @cached
    def total(self, rate=(1,)):
        # Sums the SECRET prices.
        if self.items: return f'{rate!r} é'; pass
        else:
            return [x for x in 'a"b']  # SECRET

    def clear(self):
        """Does SECRET things."""
`,
  typescript: `/// <reference types="node" />
import { a, } from 'a'
interface Item { id: number, name?: string }
/** Holds the SECRET items. */
export class Cart<T> extends a {
  items = [1, , ]
  total(rate: number): string {
    for (;;) if (rate) break; else continue // SECRET
    switch (rate) { case 1: a(); default: a() }
    return \`\${ rate + +1 } of \${/a b/g}\`
  }
}
`,
  tsx: `export const Row = <T,>(props: T) => (
  <li id='a' {...props}>
    one &amp; {/* SECRET */}
    two {props} three
  </li>
);
`,
  javascript: `#!/usr/bin/env node
// SECRET
function run(x) { do x--; while (x)
  ;[x].map((y) => /* @__PURE__ */ y) }
`,
  vue: `<template>
  <!-- SECRET -->
  <a :href="url" @click="go">it's   {{ url }}</a>
</template>
<script setup lang="ts">
// SECRET
function go(): void { open('a') }
</script>
<style>/* SECRET */ a { color: red }</style>
`,
  svelte: `<script>
  export function go() {} // SECRET
</script>
<pre> a  b </pre>
`,
  go: `//go:build linux

package cart

import ("fmt"; "os")

// Cart holds the SECRET items.
type Cart struct { a int; b string }

func (c *Cart) Total() {
	for i := 0; i < -1; i++ { fmt.Println(\`a  b\`, os.Args,) }
	switch { case true: return }
}
`,
  rust: `//! SECRET
/// Holds the SECRET items.
#[derive(Debug,)]
struct Cart<'a> { items: (&'a str,), }

fn total<T>(a: T) -> u8 where T: Copy, {
    m!(&'static a, r#"a  b"#,);
    match 1 { 2.. => {}, _ => /* SECRET */ 0, }
}
`,
  java: `package cart;

/** Holds the SECRET items. */
class Cart {
  @Override
  public int total() { int[] a = {1, ' ',}; return a[0] - -1; } // SECRET
}
`,
  kotlin: `package cart

/** Holds the SECRET items. */
enum class Size { A, B,; fun big() = this == B }

fun total(a: Int?,): String {
  listOf(a).forEach { x -> if (x == null) return@forEach; print(x) }
  return when (a) { 1 -> "a  $a \${ a ?: 0 }"
    else -> "" } // SECRET
}
`,
  csharp: `#nullable enable // SECRET
/// <summary>Holds the SECRET items.</summary>
class Cart
{
#if DEBUG
    int[,] grid;
#endif
    string Total() => $"a  {new[] { 1, }}" + @"b";
}
`,
  c: `#include <a b.h>
#define TWICE(x) ((x) + \\
  (x)) // SECRET
#define ONE (1)
/* Sums the SECRET prices. */
int total(int *a) { int b[] = {1, ' ',}; return *a / *b; }
`,
  cpp: `/** Holds the SECRET items. */
class Cart : Base {
  auto total() const { return R"x(a // b)x" "c"; }
};
`,
  ruby: `# frozen_string_literal: true
# Holds the SECRET items.
class Cart < Base
  def total(a, b: 1,  **c)
    puts -1, 'a', "b #{ a }", %w[x  y] if a ? b : c # SECRET
    case a when 1 then [a,].map { |x| x } else nil end
    <<~TEXT
      a  b
    TEXT
  end
end
`,
  php: `<p> <?php
/** Holds the SECRET items. */
class Cart extends \\Base {
  function total($a,) { return 'a' . 1 . "b  $a" . <<<TEXT
    a  b
    TEXT; } # SECRET
}
?> </p>
`,
};

export const SAMPLES = {
  ...FIRST_SAMPLES,
  swift: `// swift-tools-version: 6.0
import Foundation
/// Holds the SECRET items.
@MainActor final class Cart<T>: Base {
  var count: Int { get { -1 } set { a = newValue } }
  func total(of a: Int, _ b: [Int] = [1,]) async throws -> String {
    #if DEBUG // SECRET
    guard let c = try await load(a) else { return "a  \\(a + -1)" }
    #endif
    switch c { case .one: a; b default: break }
    return b.map { $0 ?? 1 } /* SECRET */
  }
}
`,
  dart: `// @dart=3.10
/// SECRET
library;
import 'a.dart' show b;
/// Holds the SECRET items.
class Cart<T> extends Base {
  @override
  (int,) total(int a, {Size b = .small,}) => (f('a  \${a}' "b", [?a,]),); // SECRET
}
`,
  scala: `//> using scala 3
package cart
/** Holds the SECRET items. */
class Cart[T](a: Int) extends Base:
  def total(b: Int,
  ): String =
    val c = a + -b; f(c) // SECRET
    c match
      case 1 => s"a  $b"
      case _ =>
        f(c)
        "b"
object Cart { def empty = for (a <- b; c <- d) yield a }
`,
  lua: `#!/usr/bin/env lua
--- Holds the SECRET items.
local Cart = {}
function Cart:total(a, ...) --[[ SECRET ]]
  if a then return 1 .. 'a', { 1, } elseif a - -1 then f "b"; else t[ [[a  b]] ] = 1 end
end
return Cart
`,
  shell: `#!/bin/sh
# Holds the SECRET items.
RATE=1
total() {
  if [ "$1"  = 'a  b' ]; then echo a \\
    "\${1:-b}"c; fi # SECRET
  cat <<TEXT | sort
  a  # b
TEXT
}
`,
};
