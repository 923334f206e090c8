import { expect, test } from "vitest";
import { check, link } from "./check.ts";

test("packages, parts, mixins, extensions, constructors, promotion and shorthands", async () => {
  const fixture = `
-- pubspec.yaml --
name: shop
-- lib/shop.dart --
/// All of the shop.
library;
export 'src/item.dart' hide secret;
-- lib/src/item.dart --
part 'shelf.dart';
mixin Labelled {
  String label() => '';
}
/// A thing to sell.
class Item with Labelled {
  Item(this.name);
  Item.blank() : this('');
  static Item parse(String text) => Item(text);
  final String name;
  int price() => 0;
}
extension Discount on Item {
  int half() => price() ~/ 2;
}
void secret() {}
-- lib/src/shelf.dart --
part of 'item.dart';
class Shelf {
  final items = <Item>[];
  void add(Item item) => secret();
  Future<Item> first() async => items.first;
}
-- bin/main.dart --
import 'package:shop/shop.dart';
import 'package:shop/shop.dart' as shop;
class Book extends Item {
  Book() : super.blank();
  @override
  int price() => super.price();
}
class Box<T> {
  late T held;
}
T find<T>(Object key) => throw key;
void main(Object thing) async {
  final shelf = shop.Shelf()..add(Book());
  shelf.add(.parse('a'));
  shelf.items.forEach((item) => item.label());
  (await shelf.first()).half();
  if (thing is Book) thing.price();
  if (thing case Item found) found.price();
  final box = Box<Item>(thing);
  box.held.half();
  find<Book>(thing).price();
  secret();
  mystery().price();
}
`;
  expect(await check(fixture)).toMatchSnapshot();
});

test.each([
  "@TestOn('vm')\nlibrary;\nimport 'a.dart';",
  "void g() {\n  outer:\n  for (;;) { break outer; }\n}",
  "@visibleForTesting\n(int a, bool b)? g() => null;",
  "Future<Box<T>> get<T>(int a) => b<Map<int, List<T>>>(a);",
  "var a = [?b, ?c];",
  "Size g(Size a) => a == .small ? .new(1) : const .all(2);",
  "var a = b // first,\n  .c();",
  "class Point(var int x, final int y);\nclass const Line(final Point a) extends Shape { int b = 1; }",
])("%j is read whole", async (code) => {
  const { outline } = (await link(`\n-- a.dart --\n${code}\nvoid last() {}\n`)).files.get("a.dart");
  expect([outline.broken, outline.entries.at(-1).localId]).toEqual([false, "last"]);
});
