import { expect, test } from "vitest";
import { check, link } from "./check.ts";

test("targets, extensions, protocols, labels, closures and implicit members", async () => {
  const fixture = `
-- Package.swift --
let package = Package(name: "Shop", targets: [
  .target(name: "Store"),
  .target(name: "Other"),
  .executableTarget(name: "App", dependencies: ["Store"]),
])
-- Sources/Other/Clash.swift --
public func open() {}
-- Sources/Store/Shelf.swift --
public protocol Priced {
  func price() -> Int
}
extension Priced {
  public func label() -> String { "\\(price())" }
}
/// A thing to sell.
open class Item: Priced {
  public init(name: String) {}
  public convenience init(code: Int) { self.init(name: "") }
  open func price() -> Int { 0 }
  public static func blank() -> Item { Item(code: 0) }
}
public enum Slot {
  case empty, full(Item)
}
public struct Shelf {
  public var items: [Item] = []
  public func add(_ item: Item) {}
  public func add(all items: [Item]) {}
  public func add(one item: Item, at place: Int? = nil) {}
  public func each(_ visit: (Item) -> Void) {}
  public func first() async throws -> Item? { nil }
}
public func open() {}
-- Sources/App/main.swift --
import Store
final class Book: Item {
  override func price() -> Int { super.price() }
}
extension Shelf {
  func restock() { add(all: []) }
}
struct Box<T> { static func empty() {} }
func run(shelf: Shelf, slot: Slot) async throws {
  open()
  shelf.add(.blank())
  shelf.add(one: .blank())
  let box = Box<Book>.empty()
  shelf.restock()
  shelf.each { $0.label() }
  shelf.items.forEach { item in item.price() }
  if let item = try await shelf.first() { item.price() }
  if case .full(let held) = slot { held.label() }
  mystery().price()
}
`;
  expect(await check(fixture)).toMatchSnapshot();
});

test.each([
  '#if DEBUG\nfunc g() {}\n#else\n#error("no")\n#endif',
  "func g(at: Place = #_sourceLocation, on: isolated (any Actor)? = #isolation) {}",
  "func g(a: consuming sending A) { unsafe free(a) }",
  "@Test func `adds two numbers`() {}",
  "func g() {\n  h()\n  nonisolated(unsafe) var a = 0\n}",
  "typealias A = B\n  & C",
  "struct A<let n: Int> { var a: [3 of Int] }",
  "func g() { done(.success(())) }",
])("%j is read whole", async (code) => {
  const { outline } = (await link(`\n-- a.swift --\n${code}\nfunc last() {}\n`)).files.get("a.swift");
  expect([outline.broken, outline.entries.at(-1).localId]).toEqual([false, "last"]);
});
