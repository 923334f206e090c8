import { expect, test } from "vitest";
import { expectMarkedCalls } from "./marked.ts";

test("Kotlin's guards, context parameters, backing fields and multi-dollar strings", async () => {
  const files = await expectMarkedCalls(`
-- A.kt --
class Log { fun put() = true }
class Made { companion object { fun of() = Made() } } // => Made
class Raise<E> { fun raise(error: E) {} }
context(
  log: Log,
  raise: Raise<Log>,
)
fun top() {
  log.put() // => Log.put
  raise.raise(log) // => Raise.raise
}
class Job {
  fun pick(x: Any) = when (x) {
    is Log if x.put() -> // => Log.put
      x.put() // => Log.put
    is String if (ready()) && // => Job.ready
      ready() -> 1
    else if (ready()) -> 2 // => Job.ready
    else -> if (ready()) 3 else 4 // => Job.ready
  }
  @Deprecated("") private context(_: Raise<Int>, log: Log) fun ready() = log.put() // => Log.put
  context(Log)
  val old get() = put() // => Log.put
  fun take(block: context(Log) () -> Unit) {}
  val logs: List<Log>
    field = mutableListOf(Log()) // => Log
  fun text() = $$"\${ $\${ready()}" // => Job.ready
  fun words(open: Log) {
    open.put() // => Log.put
    val in1 = Log()
    in1.put() // => Log.put
  }
}
`);
  const ready = files.get("A.kt").outline.entries.find(({ name }) => name === "ready");
  expect(ready).toMatchObject({ localId: "Job.ready", decorators: ["Deprecated"], public: false });
});

test("Kotlin's delegates, destructuring and extensions on what cannot be seen", async () => {
  await expectMarkedCalls(`
-- A.kt --
class Model { fun refresh() {} }
class Holder<T>(val held: T) { operator fun getValue(owner: Any?, property: Any): T = held }
data class Row(val id: Int, val model: Model)
fun android.view.View.fadeOut() = Model()
fun android.view.View.clear() {}
class Page(holder: Holder<Model>) {
  val a by viewModels<Model>()
  val b by activityViewModels<Model> { factory }
  val c by holder
  val h by lazy(NONE) { Model() }
  var i by Delegates.observable(Model()) { _, _, _ -> }
  fun show(row: Row, rows: Map<Int, Model>, button: android.widget.Button, text: String) {
    a.refresh() // => Model.refresh
    b.refresh() // => Model.refresh
    c.refresh() // => Model.refresh
    h.refresh() // => Model.refresh
    i.refresh() // => Model.refresh
    val d by remember { mutableStateOf(Model()) }
    d.refresh() // => Model.refresh
    val (_, e) = row.copy(id = 1)
    e.refresh() // => Model.refresh
    for ((_, f) in rows) f.refresh() // => Model.refresh
    (val g = model) = row
    g.refresh() // => Model.refresh
    button.fadeOut() // => fadeOut
    binding.title.fadeOut() // => fadeOut
    binding.title.fadeOut.refresh() // => -
    binding.title.clear() // => -
    text.fadeOut() // => -
    row.fadeOut() // => -
  }
}
`);
});

test("Java and Kotlin call each other by the names that the compiler gives", async () => {
  await expectMarkedCalls(`
-- string-tools.kt --
package p
object Flags { fun on() = true }
class Pool(var next: Pool, val isOpen: Boolean) {
  @JvmName("flush") fun drain() {}
}
fun shout() {}
fun Pool.fill(amount: Int) {}
val shared = Pool()
-- Named.kt --
@file:JvmName("Util")
package p
fun whisper(bean: Bean) {
  bean.pool.drain() // => &Bean.getPool Pool.drain
  bean.pool = shared // => &Bean.setPool
}
-- Bean.java --
package p;
import static p.Util.whisper;
class Bean {
  private Pool pool;
  Pool getPool() { return pool; }
  void setPool(Pool pool) {
    Flags.INSTANCE.on(); // => Flags.on
    String_toolsKt.shout(); // => shout
    String_toolsKt.fill(pool, 1); // => fill
    String_toolsKt.getShared().flush(); // => shared Pool.drain
    whisper(this); // => whisper
    pool.getNext().isOpen(); // => Pool.next Pool.isOpen
    pool.setNext(pool); // => Pool.next
    NamedKt.whisper(this); // => -
  }
}
`);
});

test("Java's records, patterns and flexible constructors", async () => {
  await expectMarkedCalls(`
-- A.java --
import module java.base;
class Ink { Ink(int n) {} void dry() {} }
interface Task { void run(); }
record Pen(Ink ink, Task task) {
  Ink ink(int n) { return ink; }
  record Box<T>(T held) {}
}
class Use extends Ink {
  Use(int n, String @Nullable ... more) {
    if (n < 0) throw new Error();
    super(n); // => Ink.Ink
  }
  void a(Pen p, Object o, Pen.Box<Ink> box) {
    if (box instanceof Pen.Box(var inside)) inside.dry(); // => Ink.dry
    p.ink().dry(); // => Pen.ink Ink.dry
    p.ink(1); // => Pen.ink#2
    p.task(); // => Pen.task
    if (o instanceof Pen(final var i, _)) i.dry(); // => Ink.dry
    var chosen = switch (o) {
      case Pen.Box<Pen>(Pen(_, var t)) when t.run() -> p.ink(); // => Task.run Pen.ink
      case Pen.Box<Ink>(var held) -> held.dry(); // => Ink.dry
      case Ink _, Pen _ -> null;
    };
    chosen.dry(); // => Ink.dry
  }
}
`);
});

test("the methods that Lombok writes", async () => {
  await expectMarkedCalls(`
-- Car.java --
import lombok.*;
class Engine { void start() {} }
@Data @Builder(toBuilder = true) @With
class Car {
  private Engine engine;
  private boolean ready;
  @Getter(AccessLevel.NONE) private Engine hidden;
  @Singular private List<Engine> spares;
}
@Accessors(fluent = true) @RequiredArgsConstructor(staticName = "of")
class Van { @Getter @Setter Engine engine; Engine other; }
-- Driver.java --
class Driver {
  void go(Car car) {
    car.getEngine().start(); // => Car.engine Engine.start
    car.setEngine(null); // => Car.engine
    car.isReady(); // => Car.ready
    car.getHidden().start(); // => -
    val copy = car.withReady(true).toBuilder().ready(true).spare(null).build(); // => Car
    for (var each : copy.getSpares()) each.start(); // => Car.spares Engine.start
    Van.of().engine(null).engine().start(); // => Van Van.engine Engine.start
    new Van().getOther().start(); // => Van
  }
}
`);
});

test("a Kotlin function does not hide the package or the type of its name", async () => {
  await expectMarkedCalls(`
-- Top.kt --
package app
fun net() {}
-- Wire.kt --
package app.net
class Wire
fun String(code: Int) = ""
fun send(wire: Wire) {}
fun send(text: String) {}
fun post() = send("") // => send#2
-- Use.kt --
import app.net.Wire
fun use() = Wire() // => Wire
`);
});
