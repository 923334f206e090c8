// The project and the calls that `record.ts` gives to a release. The tests read only the recorded copies, so this file
// can grow with the product.

const SHOP = {
  "shop/__init__.py": "",
  "shop/money.py": `"""Sums of money."""

RATE = 100


def round_price(amount):
    """Round a price to whole cents."""
    # Half a cent goes to the even side.
    return round(amount * RATE) / RATE


def _forgotten():
    return 0


def _to_csv(rows):
    return ",".join(rows)
`,
  "shop/cart.py": `from shop.money import round_price


class Basket:
    def total(self):
        return 0


class Cart(Basket):
    """What a customer is about to buy."""

    def total(self):
        return round_price(sum(self.prices))


def checkout(order):
    return order.total()
`,
  "main.py": `#!/usr/bin/env python3
from shop.cart import Cart, checkout


def main():
    print(Cart().total(), checkout(None))


if __name__ == "__main__":
    main()
`,
  "plugins/nightly.py": "def _sweep():\n    return 1\n",
  "tests/test_cart.py": "from shop.cart import Cart\n\n\ndef test_total():\n    assert Cart().total() == 0\n",
  "formats.txt": "csv _to_csv\n",
  "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
  "generated/left_out.py": "def left_out():\n    pass\n",
  "outside/not_included.py": "def not_included():\n    pass\n",
  "shop/large.py": "SIZE = 1\n".repeat(250),
};

/** Each has what its language's canonical form ignores (comments, quote style, optional marks) and what it counts. */
const LANGUAGES = {
  "a.py": `import functools
@functools.cache
def pick(a, b=(1,), *rest,):
    '''Docs.'''
    if (a):  # why
        return (f"{a!r:>{b}} x", R'\\d', 'q'); pass
    return a + \\
        1
class Box:
    "Docs."
    size = 1
    async def open(self):
        "Only docs."
`,
  "b.ts": `/// <reference types="node" />
export interface Shape { area(): number, name: string }
export enum Kind { Round, Flat, }
export class Box<T> {
  size = 1
  @logged open(a: | 'x' | "y",): T[] { /* why */ return ([, this.items]) }
}
export const twice = (n) => \`\${n} x\` + /a b/.source // why
export function pick(a?: number) {
  // @ts-ignore
  return a ?? -  -1
}
`,
  "c.tsx": `export function Card<T,>({ title }: { title: T }) {
  return (
    <p className='card'>
      Hello,   {title} {/* why */}
    </p>
  )
}
`,
  "d.js": `#!/usr/bin/env node
class Box { static #count = 0; open() { return /* @__PURE__ */ make('a',) } }
function* make(a) { yield a
  a++ }
module.exports = { Box }
`,
  "E.vue": `<template>
  <!-- why -->
  <p   @click="open">a   b</p><pre> c  d </pre>
</template>
<script setup lang="ts">
function open() { return 'x' }
</script>
<style>p { color: red }</style>
`,
  "F.svelte":
    "<script>\n  function open() { return 'x' } // why\n</script>\n<!-- why -->\n<p on:click={open}>a   b</p>\n",
  "g.go": `//go:build linux
package box

type Box struct { Size int \`json:"size"\` }

//go:noinline
func (b *Box) Open(a ...int) []int {
	x := 1; x++ // why
	return []int{x, 'a',
	}
}
func Pick() string { return "a b" }
`,
  "h.rs": `/// Docs.
#[derive(Debug)]
pub struct Crate<'a> { name: &'a str, }
pub trait Open { fn open(&self) -> (i32,); }
impl Open for Crate<'_> {
    fn open(&self) -> (i32,) { match 1 { 0 => { (0,) }, _ => (1,), } }
}
pub fn pick<T>(a: T) where T: Copy, { println!("{}", r#"a b"#,); own!(a,); /* why */ }
`,
  "I.java": `package box;
/** Docs. */
public class I<T> {
  enum Kind { ROUND, FLAT, }
  public I() {}
  @Override public String toString() { return """
      a b
      """; }
  int pick(int a) { int[] b = {1, 2,}; return a >> b[0]; } // why
  int pick() { return 'a'; }
}
`,
  "J.kt": `package box
/** Docs. */
class J(val size: Int,) {
    fun open(a: Int): String {
        val b = a; val c = 2
        return "$b \${c + 1}" // why
    }
}
fun String.pick() = length
`,
  "K.cs": `namespace Boxes;
/// <summary>Docs.</summary>
public class K {
    public int Size { get; set; }
    public K() {}
    public string Open(int a) {
#if DEBUG // why
        a++;
#endif
        var b = new[] { 1, 2, };
        return $"{a} x" + @"a\\b";
    }
}
`,
  "l.c": `#define TWICE(x) ((x) + \\
  (x))
#define ONE (1)
struct box { int size; };
/* Docs. */
int pick(int a) {
#if ONE
  int b[] = {1, 2,};
#else
  a = - -a;
#endif
  return TWICE(a) + 'a'; // why
}
`,
  "m.cpp": `namespace box {
template <typename T> class Lid {
 public:
  Lid() {}
  const char* open() const { return R"(a  b)"; } // why
};
int choose(int a) { return a + 1'000; }
}
`,
  "n.h": "struct lid { int size; };\nstatic inline int lid_size(struct lid *l) { return l->size; }\n",
  "o.rb": `# frozen_string_literal: true
module Boxes
  class Box
    # Docs.
    def open(a); puts [1]; a[1]; 'x' + "#{a} y"; end
    def self.pick
      <<~TEXT
        a  b
      TEXT
    end
  end
end
__END__
data
`,
  "p.php": `<p>a  b</p><?php
/** Docs. */
class Box {
    #[Pure]
    public function open($a,) { return ['x', "y", "$a z",]; } # why
}
function pick() {
    return <<<TEXT
    a  b
    TEXT;
}
`,
  "q.inc": "<?php\nfunction included() { return 1; }\n",
};

const greeting = (name: string) => `# Größe\r\ndef ${name}():\r\n    return "Grüße"\r\n`;
const marked = (name: string) => `\ufeff${greeting(name)}`;

const SETTINGS = `# Every setting.
version = 1
include = ["/main.py", "shop", "plugins", "tests", "languages", "encodings", "generated"]
exclude = ["generated/", "*.pb.{go,ts}"]
max_file_bytes = 2000
drift_threshold = 0.4
authority = "example.com/acme/shop"

[extensions]
".inc" = "php"
".h" = "cpp"

[reach]
exempt_kinds = ["variable"]
guard = { missed = ["production"], isolated = true }

[[reach.channel]]
name = "production"
roots = { globs = ["plugins/"] }

[[reach.channel]]
name = "jobs"
default_roots = false
roots = { ids = ["plugins/nightly.py"] }
enter = { edges = ["contains"], depth = 1 }
legs = [{ edges = ["invokes"] }, { edges = ["references"], depth = 2 }]

[[reach.exempt]]
globs = ["languages/", "encodings/"]
rationale = "Samples"

[[reach.edge]]
from = "main.py:main"
to = "shop/money.py:_to_csv"
rationale = "Formats are looked up in a table"
file = "formats.txt"
quote = "csv _to_csv"

[[reach.disposition]]
ids = ["shop/money.py:_forgotten"]
status = "delete"
note = "After the next release"
`;

export const FILES = {
  ...SHOP,
  ...Object.fromEntries(Object.entries(LANGUAGES).map(([name, text]) => [`languages/${name}`, text])),
  "encodings/latin1.py": Buffer.from(greeting("greet_latin"), "latin1"),
  "encodings/bom.py": Buffer.from(marked("greet_bom")),
  "encodings/utf16le.py": Buffer.from(marked("greet_little"), "utf16le"),
  "encodings/utf16be.py": Buffer.from(marked("greet_big"), "utf16le").swap16(),
  ".rpgraph/config.toml": SETTINGS,
};

/** These need not be indexed by a later build, but a pack or a blueprint that already holds them must give them back. */
export const ARCHIVED_ONLY = {
  "encodings/unmarked16.py": Buffer.from(greeting("greet_unmarked"), "utf16le"),
  "encodings/marked_latin1.py": Buffer.from(`\xef\xbb\xbf${greeting("größe")}`, "latin1"),
};

export const MODEL_SETTINGS = `version = 1
provider = "ollama"
model = "sample"
base_url = "http://127.0.0.1:9/v1"
context = 9000
concurrency = 2
timeout = 30
max_tokens = 100000
`;

export const GRAPH_SETTINGS = `[[reach.channel]]
name = "program"
roots = { ids = ["main.py:main"] }
`;

/** Run in this order, with `--json`, in a project that has uncommitted work. `..` holds the other fixtures. */
export const COMMAND_LINES = [
  "index",
  "status",
  "map --depth 4",
  "search round price",
  "search --mode snippets round_price",
  "search --path shop/money.py --lines 6:9",
  "fetch shop/cart.py:Cart.total shop/cart.py feature:Selling",
  "fetch no_such_name",
  "explore shop/cart.py:Cart.total --direction both --depth -1",
  "explore main.py:main --graph ../export.jsonl",
  "locate ../issue.txt",
  "impact",
  "reach",
  "reach --why shop/money.py:round_price",
  "reach --why shop/money.py:_forgotten",
  "reach --check",
  "reach --pin --allow-growth --reason more",
  "plan shop",
  "plan shop -o ../new-blueprint.json",
  "rebuild shop --skeleton -o ../skeleton",
  "setup claude --note --dry-run",
  "lift --dry-run",
  "lift --next",
  "lift --submit ../answers.txt",
  "lift --prune",
  "export",
  "id shop/cart.py->FUNCTION->checkout",
  "notes doc round_price",
  "notes line shop/money.py:9",
  "notes format shop",
  "pack -o ../new.rpgpack",
  "unpack ../new.rpgpack -o ../unpacked",
  "view -o ../map.html",
].map((line) => line.split(" "));

export const TOOL_CALLS = [
  { name: "map", arguments: { feature: "Selling", depth: 2, budget: 2000 } },
  { name: "search_node", arguments: { mode: "auto", feature_terms: ["round price"], search_scopes: ["Selling"] } },
  { name: "search_node", arguments: { file_path_or_pattern: "shop/money.py", line_nums: [6, 9], limit: 3 } },
  { name: "fetch_node", arguments: { code_entities: ["round_price"], feature_entities: ["Selling"] } },
  { name: "explore_rpg", arguments: { start_code_entities: ["round_price"], direction: "downstream" } },
  { name: "locate", arguments: { text: "round_price loses a cent", limit: 3 } },
  { name: "impact", arguments: { revision: "HEAD" } },
  { name: "lift_next", arguments: {} },
];

export const REQUESTS = [
  { method: "GET", path: "/" },
  { method: "GET", path: "/api/version?q=head" },
  { method: "GET", path: "/api/overview" },
  { method: "GET", path: "/api/links" },
  { method: "GET", path: "/api/file?q=shop/cart.py" },
  { method: "GET", path: "/api/neighbors?q=shop/cart.py:Cart.total" },
  { method: "GET", path: "/api/search?q=round+price" },
  { method: "POST", path: "/api/search", body: "round_price loses a cent" },
  { method: "GET", path: "/api/unreached" },
  { method: "GET", path: "/api/impact" },
  { method: "GET", path: "/api/no-such-route" },
];
