import { test } from "vitest";
import { expectMarkedCalls } from "./marked.ts";

test("a Python receiver of unknown type is taken for the class that it is named after", async () => {
  await expectMarkedCalls(`
-- core.py --
class Model:
    def save(self): pass
class Session(Model): pass
class Parser:
    def next_token(self): pass
    def get(self): pass
class HttpRequest:
    def host(self): pass
    def size(self): pass
class MailRequest:
    def size(self): pass
class Node: pass
class Leaf(Node):
    def walk(self): pass
class PlainNode:
    def walk(self): pass
class Other:
    def work(self): pass
-- tags.py --
import library
from core import Other
def tag(old_parser, request, session, thing, node):
    node.walk() # => -
    old_parser.next_token() # => Parser.next_token
    thing.parser.next_token() # => Parser.next_token
    request.host() # => HttpRequest.host
    thing.next_token() # => -
    old_parser.get() # => -
    request.size() # => -
    session.save() # => -
    parser = library.Reader()
    parser.next_token() # => -
def known(parser):
    parser.next_token() # => -
known(Other())
`);
});

test("Ruby's types flow through blocks, collections, setters, super and tests of class", async () => {
  await expectMarkedCalls(`
-- lib/kit/ink.rb --
module Kit
  class Ink
    def dry; end
    def name; end
  end
  class Shelf
    include Singleton
    def stock; end
  end
end
-- lib/pen.rb --
class Base
  def initialize(first)
    first.dry # => Kit.Ink.dry
  end
  def label = self.class.name # => -
end
class Pen < Base
  include Kit
  attr_accessor :spare
  def name; end
  def initialize(given)
    super
    @all = []
    @all << Ink.new # => Kit.Ink
    @by_colour = {}
    @by_colour[:red] = Ink.new
  end
  def each_one
    yield 1, @all.first
  end
  def write(thing, black_ink)
    each_one { |_, it| it.dry } # => Pen.each_one Kit.Ink.dry
    @by_colour.fetch(:red).dry # => Kit.Ink.dry
    @spare.dry # => Kit.Ink.dry
    black_ink.dry # => Kit.Ink.dry
    Shelf.instance.stock # => Kit.Shelf.stock
    thing.dry if thing.is_a?(Ink) # => Kit.Ink.dry
    case thing
    when Shelf then thing.stock # => Kit.Shelf.stock
    else thing.stock # => -
    end
  end
end
Pen.new(Kit::Ink.new).spare = Kit::Ink.new
`);
});

test("a PHP array holds what is put into it, and a class-string gives its class", async () => {
  await expectMarkedCalls(`
-- a.php --
<?php
class Ink { function dry() {} }
class Pen {
  private array $inks = [];
  /**
   * @template T
   * @param class-string<T> $class
   * @return T
   */
  function make(string $class) {}
  function write() {
    $this->inks[] = $spare["red"] = new Ink();
    foreach ($this->inks as $ink) $ink->dry(); // => Ink.dry
    $spare["red"]->dry(); // => Ink.dry
    $this->make(Ink::class)->dry(); // => Pen.make Ink.dry
  }
}
`);
});
