import { expect, test } from "vitest";
import { check, link } from "./check.ts";

test("companions, traits, extensions, placeholders, patterns and Java", async () => {
  const fixture = `
-- lib/Legacy.java --
package lib;
public class Legacy { public Item item() { return null; } }
-- lib/Item.scala --
package lib
trait Priced {
  def price: Int
  def label(): String = ""
}
/** A thing to sell. */
case class Item(name: String) extends Priced {
  def price: Int = 0
  def +(other: Item): Item = this
}
object Item {
  def blank(): Item = Item("")
}
object Syntax {
  implicit class Twice(item: Item) { def twice(): Item = item + item }
}
-- lib/package.scala --
package object lib extends Api
-- lib/Api.scala --
package lib
trait Api { def open(): Item = ??? }
-- app/Start.scala --
package app
import lib._
def start() = open().label()
-- app/Main.scala --
package app
import lib.{Item, Legacy, Priced as Costly}
import lib.Syntax.*
enum Slot:
  case Empty
  case Full(item: Item)
extension (item: Item) def half(): Int = item.price / 2
class Book extends Costly:
  def price = 1
  override def label() = super.label()
trait Shown:
  this: Costly =>
  def show() = label()
class BookSpec extends Spec:
  "a book" in:
    Book().label()
  check:
    Item.blank()
def each(items: List[Item])(visit: Item => Unit): Unit = items.foreach(visit)
@main def run(items: List[Item], thing: Any): Unit =
  Item.blank().twice().half()
  items.map(_.label())
  each(items) { item => item.half() }
  for item <- items do item.label()
  thing match
    case book: Book => book.label()
    case _ => Slot.Full(new Legacy().item())
  forAll: (book: Book, all: Map[Int, Item]) =>
    val text = book.label()
    text
  mystery().label()
`;
  expect(await check(fixture)).toMatchSnapshot();
});

test("a call with arguments passes over a field and a method without parameters", async () => {
  const code = `trait Builder { def body(text: String) = 1 }
trait Sent { def body: Int }
case class Request(body: Int) extends Builder with Sent
def send(request: Request) = request.body("a")`;
  const { edges } = (await link(`\n-- a.scala --\n${code}\n`)).linked.get("a.scala");
  expect(edges.filter(({ kind }) => kind === "invokes").map(({ to }) => to.localId)).toEqual(["Builder.body"]);
});

test("an indented body ends at its last token, and leaves the next definition its doc", async () => {
  const code =
    'class A:\n  def a =\n    s"$b"\n\n  /** Second. */\n  def b =\n    1\n\n// Third,\n// and last.\nclass C';
  const { entries } = (await link(`\n-- a.scala --\n${code}\n`)).files.get("a.scala").outline;
  expect(entries.map(({ lines, doc }) => [...lines, doc])).toEqual([
    [1, 7, ""],
    [2, 3, ""],
    [6, 7, "Second."],
    [11, 11, "Third,\nand last."],
  ]);
});

test.each([
  "private[app] enum A:\n  case B",
  "def g = a.b\n  .match\n    case 1 => 2",
  "def g =\n  forAll: (a: A[B, C], f: A => B) =>\n    val c = f(a)\n    c",
  "def g =\n  if (a && b)\n    || c\n    || d.e(f)\n  then 1\n  else 2",
  "given A[B] with C[B] with D[B] with\n  def g = 1",
  "trait A { self: B[C] => }",
  "def g = a { implicit b: B[C] =>\n  b\n}",
  "def g = a match\n  case () => 1",
  "def g =\n  val end = 1\n  end - start should be < 1",
  "given [A: Ord] => Ord[List[A]]:\n  def compare = 1",
])("%j is read whole", async (code) => {
  const { outline } = (await link(`\n-- a.scala --\n${code}\ndef last() = 1\n`)).files.get("a.scala");
  expect([outline.broken, outline.entries.at(-1).localId]).toEqual([false, "last"]);
});
