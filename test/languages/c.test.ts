import { expect, test } from "vitest";
import { check, link } from "./check.ts";

const snapshot = (name, fixture) => test(name, async () => expect(await check(fixture)).toMatchSnapshot());

snapshot(
  "a header leads to the definition, and static stays in its file",
  `
-- include/sum.h --
#ifndef SUM_H
#define SUM_H
/** Adds up. */
LIB_API int sum(int a, int b) LIB_PURE;
extern int total;
#define TWICE(x) sum(x, /* again */ x)
static inline int one(void) { return 1; }
#endif
-- src/sum.c --
#include "sum.h"
int total = 0;
static int clamp(int n);
int sum(int a, int b) { return clamp(a + b); }
static int clamp(int n) { return n; }
static int hidden(void) { return 0; }
-- src/main.c --
#include <sum.h>
static int clamp(int n) { return n; }
int main(void) { total = one(); return clamp(TWICE(hidden())); }
`,
);

snapshot(
  "one name in several programs",
  `
-- common/hook.h --
void hook(void);
-- common/run.c --
#include "hook.h"
void run(void) { hook(); }
-- a/hook.c --
#include "../common/hook.h"
void hook(void) {}
void usage(void) {}
-- a/main.c --
#include "hook.h"
int main(void) { hook(); }
-- b/hook.c --
#include "../common/hook.h"
void hook(void) {}
void *malloc(int size) { return 0; }
-- b/string.h --
#define strlen(s) 0
-- c/main.c --
#include <string.h>
int main(void) { usage(); malloc(strlen("")); }
`,
);

snapshot(
  "tags, typedefs, enums, function pointers and shadowing",
  `
-- a.c --
struct stat { int size; };
int stat(struct stat *stat) { return stat->size; }
typedef struct node_s { int (*stat)(void); } node, *node_ptr;
enum colour { RED, GREEN = RED + 1 };
static const node table[] = { { .stat = stat } };
int visit(struct node_s *n, int (*stat)(void)) { return n->stat() + stat() + GREEN; }
int narrow(int n) { return (node_ptr)(n + 1); }
`,
);

snapshot(
  "conditionals that split a statement",
  `
-- a.c --
#ifdef FAST
int step(void) { return 1; }
#else
int slow(void) { return 2; }
#endif
#if 0
int never(void) { return step(); }
#endif
int __init run(int n) {
#ifdef FAST
  if (step()) {
#else
  if (n) {
#endif
    n++;
  }
  return n;
}
int after(void) { return run(slow()); }
`,
);

snapshot(
  "C++ classes, namespaces and methods defined outside",
  `
-- timer.h --
namespace sys {
class Clock { public: virtual long now() const = 0; };
class SYS_EXPORT Timer : public Clock {
 public:
  explicit Timer(int period = 1);
  ~Timer();
  // Starts counting.
  void start(int delay = 0);
  long now() const override;
 private:
  struct State;
  State* state_ GUARDED_BY(mutex_);
};
}
-- timer.cc --
#include "timer.h"
using namespace sys;
struct Timer::State { void reset() {} };
Timer::Timer(int period) : Clock() {}
Timer::~Timer() = default;
void Timer::start(int delay) { state_->reset(); now(); }
long Timer::now() const { return 0; }
-- main.cc --
#include "timer.h"
namespace { struct Timer { void start() {} }; }
int main(int period) {
  sys::Timer sys(period);
  sys.start();
  Timer own;
  own.start();
}
TEST_F(Timer, Starts) { start(); }
`,
);

snapshot(
  "C++ overloads, templates and library holders",
  `
-- a.cpp --
struct Item { void use() {} };
template <typename T> struct Box { T* operator->(); T& get(); };
void put(int n) {}
void put(const Item& item) {}
void put(int a, int b) {}
void wide(int n) {}
void wide(long n) {}
void run(Box<Item> box, std::vector<std::unique_ptr<Item>> all, std::map<int, Item> byId, Item* many, long n) {
  put(1);
  put(box.get());
  put(1, 2);
  wide(n);
  box->use();
  for (auto& each : all) each->use();
  byId.find(1)->second.use();
  many[0].use();
  auto made = std::make_unique<Item>();
  made->use();
}
`,
);

test("an include folder serves the tree around it, and of two elsewhere neither is taken", async () => {
  const headers = ["include/list.h", "tools/include/list.h", "tools/include/asm/io.h", "arch/a/include/asm/io.h"];
  const sources = ["core/main.c", "tools/main.c", "arch/a/main.c"];
  const { linked } = await link(
    headers.map((path) => `-- ${path} --\n\n`).join("") +
      sources.map((path) => `-- ${path} --\n#include <list.h>\n#include <asm/io.h>\n`).join(""),
  );
  expect(sources.map((path) => linked.get(path).edges.map((edge) => edge.to.path))).toEqual([
    ["include/list.h"],
    ["tools/include/list.h", "tools/include/asm/io.h"],
    ["include/list.h", "arch/a/include/asm/io.h"],
  ]);
});

test("the work for a file does not grow with the length of its include chain", async () => {
  const lookups = async (length) => {
    const headers = Array.from(
      { length },
      (_, i) => `-- include/h${i}.h --\n#include "h${i + 1}.h"\nint f${i}(void);\n`,
    );
    const main = '-- src/main.c --\n#include "h0.h"\nint main(void) { return f149(); }\n';
    const linked = (await link(headers.join("") + main)).linked.get("src/main.c");
    expect(linked.edges.map((edge) => edge.to.localId)).toContain("f149");
    return linked.lookups.length;
  };
  expect(await lookups(300)).toBe(await lookups(150));
});

test("C++ uses the structs of a header that has no class", async () => {
  expect(
    await check(`
-- part.h --
struct Part { virtual void spin() = 0; };
-- clock.h --
struct Clock { int tick(int n) const; };
-- point.h --
struct Point { int x; int (*area)(void); LIST_ENTRY(Point) link; };
-- gear.cpp --
#include "part.h"
#include "clock.h"
#include "point.h"
struct Gear : Part, Point {
  void spin() override { clock.tick(1); }
  Clock clock;
};
`),
  ).toMatchSnapshot();
});

test("functions whose heads a macro writes", async () => {
  expect(
    await check(`
-- steps.h --
#define COMMAND(id, type) int id(type value)
#define CASE(id) void case_##id(void)
-- a.c --
#include "steps.h"
#define STEP(id) static int step_##id(void)
static int base(void) { return 1; }
STEP(warm) { return base(); }
COMMAND(cool, unsigned int) { return base(); }
CASE(first) {
}
END_CASE

CASE(puts) { puts(""); }
int main(void) { return step_warm() + cool(1); }
`),
  ).toMatchSnapshot();
});

test("Qt's signals lead to their slots", async () => {
  expect(
    await check(`
-- dial.h --
class Dial : public QWidget {
    Q_OBJECT
    Q_PROPERTY(int value READ value NOTIFY moved)
public:
    Q_INVOKABLE void turn();
signals:
    void moved(int n);
    void held(Dial* which);
};
-- panel.cpp --
#include "dial.h"
void Dial::turn() { emit moved(1); Q_EMIT held(this); }
class Panel : public QObject {
  void wire(Dial* dial, QList<Dial*> all) {
    connect(dial, &Dial::moved, this, &Panel::redraw);
    connect(dial, SIGNAL(held(Dial*)), SLOT(lock(Dial*)));
    foreach (Dial* each, all) each->turn();
  }
private slots:
  void redraw() {}
  void lock(Dial*) {}
};
`),
  ).toMatchSnapshot();
});

test("CUDA, inline implementation files and modules", async () => {
  expect(
    await check(`
-- grid.ipp --
inline int cells() { return 4; }
-- step.cuh --
template <int N> __global__ void __launch_bounds__(256) step(float* a) {}
-- run.cu --
#include "grid.ipp"
#include "step.cuh"
int main() { step<3><<<cells(), 1>>>(nullptr); }
-- shapes.cppm --
export module geo.shapes;
export namespace geo { int area() { return 1; } }
-- use.cpp --
import geo.shapes;
int use() { return geo::area(); }
`),
  ).toMatchSnapshot();
});

test("C++ operators, const pairs and conversions", async () => {
  expect(
    await check(`
-- a.cpp --
enum Mode { Fast };
typedef long Stamp;
struct Text { Text(const char*); };
struct Row {
  int size();
  int size() const;
  int operator[](int) const;
  Row& operator<<(int);
  Row& operator<<(Text);
  bool operator==(const Row&) const;
  int twice() const { return size(); }
};
bool operator<(const Row& a, const Row& b);
void log(const char* format, va_list rest);
void log(const char* format, ...);
void run(Row& row, const Row& fixed, Row* p, std::unique_ptr<Row> owned, std::vector<Row*>& all, std::string name) {
  Mode mode;
  Stamp stamp;
  Row made;
  row.size();
  fixed.size();
  row << 1
      << "a";
  fixed[0] + (row < fixed);
  p == all[0] || all[0] == p || owned == nullptr || name == "a";
  log("%s", name.c_str());
  for (std::vector<Row*>::iterator i = all.begin(); i != all.end(); ++i) (*i)->twice();
}
`),
  ).toMatchSnapshot();
});

test("a call leads to each variant of a macro that is defined at that point", async () => {
  expect(
    await check(`
-- a.h --
#ifdef WIDE
#define TEXT(s) L##s
#else
#define TEXT(s) s
#endif
#define HANDLER(name) int name(void)
HANDLER(outer);
-- a.c --
#include "a.h"
#define STEP(n) (n + 1)
HANDLER(outer) { return STEP(TEXT("a")); }
#undef STEP
#define STEP(n) (n + 2)
int PREFIX(inner)(void) { return STEP(1); }
-- b.c --
#include "a.h"
int main(void) { return outer(); }
`),
  ).toMatchSnapshot();
});
