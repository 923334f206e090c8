// A parameter of a test or fixture asks for the fixture of its name: the one in its class, else in its file, else in the
// nearest conftest.py that has one. Fixtures are bound under names of their own, so no other definition is taken for one.
import type { Builder, Draft, DraftScope } from "../../../syntax/builder.ts";
import { call, type Expr, element, expr, imported, member, self, union } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { Expression } from "../../../syntax/wiring/expression.ts";
import type { FileView } from "../../../syntax/wiring/file.ts";
import { edgeFrom } from "../../../syntax/wiring/types.ts";
import type { Wire } from "../../../syntax/wiring/wire.ts";
import { foldersAround, inFolder } from "../../manifests.ts";
import { python } from "../index.ts";

const fixtureKey = (name: string): string => `<fixture>${name}`;
const valueKey = (name: string): string => `<fixture value>${name}`;
const AUTOUSE = "<fixtures in use>";
/** The scope of a module's own fixtures, which `pytest_plugins` brings in. */
const OFFERED = "<fixtures>";

const nameIn = (scope: DraftScope, name: string): Expr => expr("name", name, [scope.value]);

export const pytestFixtures: Framework = {
  name: "pytest fixtures",
  implicitImports(name, path, project) {
    if (!name.startsWith("<fixture")) return [];
    if (!python.layout.testFiles?.test(path.slice(path.lastIndexOf("/") + 1))) return [];
    const others = foldersAround(path).map((folder) => inFolder(folder, "conftest.py"));
    return others.filter((each) => project.has(each));
  },
  read(file, wire) {
    const tests = file.builder.drafts.filter(isTest);
    const marks = file.annotations("fixture", "yield_fixture").filter((at) => /^pytest/.test(at.origin));
    const [plugins] = file.assignedTo("pytest_plugins");
    if (tests.length + marks.length === 0 && !plugins && !file.imports(/^pytest\b/)) return;
    const fixtures = new Fixtures(file, wire);
    for (const plugin of plugins?.strings ?? []) file.builder.file.opens.push(member(imported(plugin), OFFERED));
    fixtures.define(marks);
    fixtures.passOnImported();
    fixtures.giveTo(tests);
  },
};

function isTest({ entry, parent }: Draft): boolean {
  return entry.name.startsWith("test") && entry.kind === (parent ? "method" : "function");
}

class Fixtures {
  private readonly file: FileView;
  private readonly builder: Builder;
  private readonly wire: Wire;
  private readonly classScopes = new Map<Draft, DraftScope>();
  /** Nothing is bound in it, so a name that is sought here comes from a conftest.py. */
  private readonly outside: DraftScope;

  constructor(file: FileView, wire: Wire) {
    this.file = file;
    this.builder = file.builder;
    this.wire = wire;
    this.outside = file.builder.newScope();
  }

  define(marks: Expression[]): void {
    if (marks.length === 0) return;
    const { builder } = this;
    const offered = builder.newScope();
    builder.file.bind(OFFERED, offered.value);
    const yielding = new Set(
      this.file.returnNodes.flatMap(({ type, start }) => (type === "yield" && this.file.definitionAt(start)) || []),
    );
    for (const at of marks) {
      const draft = at.definition;
      if (!draft) continue;
      const owner = draft.parent?.entry.kind === "class" ? draft.parent : undefined;
      const bind = (key: string, value: Expr): void => {
        if (owner) builder.addMember(owner, key, value);
        else for (const scope of [builder.file, offered]) scope.bind(key, value);
      };
      const name = at.option("name")?.string ?? draft.entry.name;
      bind(fixtureKey(name), draft.value);
      bind(valueKey(name), yielding.has(draft) ? element(call(draft.value)) : call(draft.value));
      // Those of the scopes further out are in use too.
      const outer = owner ? builder.file : this.outside;
      if (at.option("autouse")?.node.text === "True") bind(AUTOUSE, union([draft.value, nameIn(outer, AUTOUSE)]));
      // A fixture that asks for its own name gets the one that it overrides.
      this.giveParameters(draft, (asked) => (asked === name ? outer : this.scopeOf(draft)));
    }
  }

  /** A fixture that a module imports counts as its own. */
  passOnImported(): void {
    const { bindings } = this.builder.file;
    const called = this.file.root.source.text;
    for (const [name, [value]] of [...bindings]) {
      const [module] = value?.op === "member" ? value.operands : [];
      const mayBeFixture = /^[a-z]/.test(name) && !called.includes(`${name}(`) && !called.includes(`@${name}`);
      if (module?.op !== "import" || !mayBeFixture) continue;
      for (const key of [fixtureKey, valueKey]) {
        const offered = member(module, key(String(value?.data)));
        if (!bindings.has(key(name)))
          this.builder.file.bind(key(name), union([offered, nameIn(this.outside, key(name))]));
      }
    }
  }

  giveTo(tests: Draft[]): void {
    const marked = (name: string): Map<Draft | undefined, string[]> => {
      const names = new Map<Draft | undefined, string[]>();
      for (const at of this.file.calls(name)) {
        const holder = at.definition?.entry.name === "pytestmark" ? at.definition.parent : at.definition;
        const given = name === "usefixtures" ? at.args : at.option("indirect") ? [] : at.args.slice(0, 1);
        const written = given.flatMap((each) => each.strings).flatMap((each) => each.split(/\s*,\s*/));
        names.set(holder, [...(names.get(holder) ?? []), ...written]);
      }
      return names;
    };
    const [used, parametrized] = [marked("usefixtures"), marked("parametrize")];
    for (const test of tests) {
      const holders = [...new Set([test, test.parent, undefined])];
      const supplied = holders.flatMap((each) => parametrized.get(each) ?? []);
      const scope = this.scopeOf(test);
      this.giveParameters(test, (name) => (supplied.includes(name) ? undefined : scope));
      const keys = [AUTOUSE, ...holders.flatMap((each) => used.get(each) ?? []).map(fixtureKey)];
      for (const key of keys) edgeFrom(this.wire, test, "references", nameIn(scope, key));
    }
    for (const at of this.file.calls("getfixturevalue")) {
      const name = at.args[0]?.string;
      if (name && at.definition)
        this.wire.edge(at, "references", nameIn(this.scopeOf(at.definition), fixtureKey(name)));
    }
  }

  private giveParameters(draft: Draft, scopeFor: (name: string) => DraftScope | undefined): void {
    for (const parameter of draft.traits.parameters ?? []) {
      const scope = parameter.initial || parameter.rest ? undefined : scopeFor(parameter.name);
      if (!scope) continue;
      edgeFrom(this.wire, draft, "references", nameIn(scope, fixtureKey(parameter.name)));
      parameter.type ??= nameIn(scope, valueKey(parameter.name));
    }
  }

  /** Where a function's fixtures are sought first. A class has those of its bases too. */
  private scopeOf({ parent }: Draft): DraftScope {
    if (parent?.entry.kind !== "class") return this.builder.file;
    // A unittest class in a file that does not know pytest has no fixtures of its own.
    if (/TestCase\)$/.test(parent.entry.signature) && !this.builder.file.bindings.has("pytest"))
      return this.builder.file;
    let scope = this.classScopes.get(parent);
    if (!scope) {
      scope = this.builder.inside(parent, () => this.builder.newScope(this.builder.file));
      scope.opens.push(self(parent.value));
      this.classScopes.set(parent, scope);
    }
    return scope;
  }
}
