import { expect, test } from "vitest";
import { canonicalHashes } from "../../src/languages/canonical.ts";
import { parseSource, parseSyntax } from "../../src/languages/parse.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { link } from "./check.ts";
import { expectMarkedCalls } from "./marked.ts";

test("C#'s extension blocks, and extensions on what cannot be seen", async () => {
  const files = await expectMarkedCalls(`
-- Extras.cs --
namespace Shop.Setup;
public class Box { public int Weigh() => 1; }
public static class Extras {
  extension(Box box) {
    public bool Heavy(int limit) => box.Weigh() > limit; // => Box.Weigh
    public Box Twin => box;
  }
  extension(Box) { public static Box Make() => null; }
  extension<T>(List<T> items) where T : class { public T Middle() => items[0]; }
  public static IServiceCollection AddShop<T>(this IServiceCollection s) => s;
  public static void MapShop(this IEndpointRouteBuilder routes) {}
  public static void Clear(this IEndpointRouteBuilder routes) {
    MapShop(routes); // => Extras.MapShop
  }
}
-- Program.cs --
#:sdk Microsoft.NET.Sdk.Web
using Shop.Setup;
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddLogging().AddShop<int>(); // => Extras.AddShop
builder.Services.Clear(); // => -
void Use(WebApplication app, List<Box> boxes, string text) {
  app.MapShop(); // => Extras.MapShop
  text.MapShop(); // => -
  Box.Make().Twin.Heavy(1); // => Extras.Make &Extras.Twin Extras.Heavy
  Extras.Heavy(boxes[0], 1); // => Extras.Heavy
  boxes.Middle().Weigh(); // => Extras.Middle Box.Weigh
}
-- Elsewhere.cs --
class Elsewhere { void A() { Unknown().MapShop(); } } // => -
`);
  expect(files.get("Extras.cs").outline.entries.map(({ name }) => name)).not.toContain("extension");
});

test("C#'s out variables, patterns and deconstruction", async () => {
  await expectMarkedCalls(`
-- A.cs --
class Seat { public void Book() {} public Seat Next { get; set => field = value; } public void operator +=(int n) {} }
record Row(int Id, Seat Seat);
class Hall {
  void Wait(bool async) { if (async) Wait(async); } // => Hall.Wait
  void Fill(params List<Seat> all) => all[0].Book(); // => Seat.Book
  public void Deconstruct(out Seat seat, out int n) {}
  bool Find(int n, out Seat seat) => true;
  void Take<T>(Dictionary<int, Seat> seats, Queue<Seat> line, Row row, object any) where T : allows ref struct {
    if (seats.TryGetValue(1, out var a)) a.Book(); // => Seat.Book
    if (Find(1, out var b)) b.Book(); // => Hall.Find Seat.Book
    Take<T>(seats, line, new(1, null), any); // => Hall.Take Row
    if (TryGetComponent<Seat>(out var i)) i.Book(); // => Seat.Book
    var (j, _) = this;
    j.Book(); // => Seat.Book
    Fill(a, a); // => Hall.Fill
    if (line.TryPeek(out var c)) c.Book(); // => Seat.Book
    if (int.TryParse("", out var n)) n.Book(); // => -
    if (row.Seat is { } d) d.Book(); // => Seat.Book
    if (any is Row { Seat.Next: var e }) e.Book(); // => Seat.Book
    if (any is Row(_, var f)) f.Book(); // => Seat.Book
    foreach (var (_, g) in seats) g.Book(); // => Seat.Book
    var (_, h) = row with { Id = 2 };
    h.Book(); // => Seat.Book
    (any switch { Row r => r.Seat, _ => null }).Book(); // => Seat.Book
    a?.Next = any is [_, .. var rest] ? [] : [Find(1, out _)]; // => Hall.Find
    Run((text, out result) => $"{{{Find(1, out _)}}}"); // => Hall.Find
  }
}
#pragma warning restore 1591`);
});

test("PHP 8.5, Ruby 4 and Python 3.15", async () => {
  await expectMarkedCalls(`
-- a.php --
<?php
class Ink { const string DEFAULT = "a"; function dry() {} }
class Pen {
  function __construct(readonly Ink $a, public private(set) Ink $b, final protected Ink $c) {}
  function write() {
    (void) $this->a->dry(new: 1); // => Ink.dry
    $this->b->dry(); // => Ink.dry
    clone($this->c, ["x" => 1])->dry(); // => Ink.dry
  }
}
-- a.rb --
class Pen
  def dry(*) = true
  def shout = dry "a", b: 1 # => Pen.dry
  def write
    if shout # => Pen.shout
      && dry # => Pen.dry
      1
    end
  end
end
-- ink.py --
def dry(): pass
-- a.py --
lazy from ink import dry
type Pair[T = dict[str, int]] = tuple[T, T]
class Pen[T: int = int, U = str]:
    def write[V = bytes](self, rows):
        return [*dry() for row in rows] # => dry
`);
});

test("a rewrite leaves the canonical hash as it was", async () => {
  const text = 'class A {\n  context(log: Log)\n  fun f() = $$"a"\n}\n';
  const { root, broken } = await parseSyntax("kotlin", text);
  const { outline } = await parseSource("kotlin", text);
  expect([broken, outline.broken]).toEqual([true, false]);
  expect(outline.hash).toBe(canonicalHashes(await LANGUAGES.kotlin.tokens(), root, []).hash);
});

test("the Using items of a C# project open their namespaces", async () => {
  await expectMarkedCalls(`
-- Directory.Build.props --
<Project><ItemGroup><Using Include="Shop.Core" /><!-- <Using Include="Shop.Old" /> --></ItemGroup></Project>
-- app/App.csproj --
<Project><ItemGroup><Using Include="Shop.Extra" /></ItemGroup></Project>
-- lib/Types.cs --
namespace Shop.Core { class Till {} }
namespace Shop.Extra { class Bag {} }
namespace Shop.Old { class Tin {} }
class Inside { object a = new Bag(); } // => -
-- app/Use.cs --
class Use { object[] a = [new Till(), new Bag(), new Tin()]; } // => Till Bag
`);
});

/** Each has a place for a statement and a place for a member. */
const JOBS = {
  "a.kt": (a, b) =>
    `class Job {\n  fun first() {\n    last()\n    ${a}\n    then()\n  }\n  ${b}\n  fun then() {}\n  fun last() {}\n}`,
  "a.java": (a, b) =>
    `class Job {\n  void first() {\n    last();\n    ${a};\n    then();\n  }\n  ${b};\n  void then() {}\n  void last() {}\n}`,
  "a.cs": (a, b) => JOBS["a.java"](a, b || "int a"),
  "a.php": (a, b) =>
    `<?php class Job {\n  function first() {\n    $this->last();\n    ${a};\n    $this->then();\n  }\n  ${b && `${b};`}\n  function then() {}\n  function last() {}\n}`,
  "a.rb": (a, b) =>
    `class Job\n  def first\n    last\n    ${a}\n    self.then\n  end\n  ${b}\n  def then; end\n  def last; end\nend`,
  "a.py": (a, b) =>
    `class Job:\n  def first(self):\n    self.last()\n    ${a}\n    self.then()\n  ${b}\n  def then(self): pass\n  def last(self): pass`,
};

test.each(Object.keys(JOBS))("unknown syntax in %s costs only its own statement", async (path) => {
  for (const odd of ["inspect (a) is { 1 => b; _ => c }", "a |> b(%) |> c(%)", "for each a from b by c { d }"]) {
    for (const text of [JOBS[path](odd, ""), JOBS[path]("a()", odd)]) {
      const { files, linked } = await link(`-- ${path} --\n${text}\n`);
      const calls = linked.get(path).edges.filter(({ kind }) => kind === "invokes");
      expect(calls.map(({ from, to }) => `${from.localId} ${to.localId}`).sort(), text).toEqual([
        "Job.first Job.last",
        "Job.first Job.then",
      ]);
      expect(files.get(path).outline.broken, text).toBe(true);
    }
  }
});
