// All the ways in which a node may come to run: the edges, and the guesses that stand in where code is called from
// outside the graph. A guess widens from a definition to the users of its class, and from there to what loads its file.
//
// Where code may be called from outside the graph, these tests are added:
// - A special method, a constructor, an override of a library's method, or a method that nothing names: those that use
//   its class.
// - A public method that only tests call, or an exported one where interfaces are implicit: those that hand its object
//   to a library. A library's call is still missed if the object reaches it inside a field or a collection, the method's
//   name is no standard one, other code names it, and the product itself calls methods of its class.
// - A callback, or a definition under an unknown decorator: those that use its class, or else load its file.
// - A name that is also in a string, in an unresolved use, or in sight of a look-up by name: those that run that code and
//   also use its class or load its file.
// - A route: those that set up its application, or request a computed URL.
// - A fixture, a set-up method or a runner's set-up file: those that it serves.
// - A file that only a framework loads: all of its language.
import { append, ensure, groupBy } from "../../graph/collections.ts";
import { walk } from "../../graph/walk.ts";
import { folderOf } from "../../languages/manifests.ts";
import { LANGUAGES, type LanguageName, languageFamily } from "../../languages/registry.ts";
import type { StoredEdge } from "../../store/links.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { ANY_ROUTE } from "../../store/routes.ts";
import type { Code, CodeFile, Definition } from "./code.ts";
import { Escapes } from "./escapes.ts";
import { Mentions } from "./mentions.ts";
import type { Suite } from "./suite.ts";

/** Many nodes that many others share as sources, so that the steps grow by their sum and not by their product. */
export interface Junction {
  sources: StoredNode[];
}

export type Vertex = StoredNode | Junction;

/** A node may run in the tests that run `from`. To run a file is to load it, and to run a class is to use it. */
export interface Step {
  from: Vertex;
  /** Only in those that also run this. A method is not called on a class that the test never uses. */
  needs?: StoredNode;
  /** Why, for a step that is no edge. It follows the node's ID in a sentence. */
  guess?: string;
}

export class Steps {
  private readonly code: Code;
  private readonly suite: Suite;
  private readonly targets: ReadonlySet<StoredNode>;
  private readonly mentions: Mentions;
  private readonly escapes: Escapes;
  private readonly dispatchers = new Map<StoredNode, StoredNode[]>();
  private readonly untracedCalls = new Map<string, Map<number, StoredNode[]>>();
  private readonly handedOn = new Map<Definition, boolean>();
  private readonly junctions = new Map<string, Junction>();
  private loaders: Map<string, string[]> | undefined;

  /** `targets` are what a change touches. */
  constructor(code: Code, suite: Suite, targets: ReadonlySet<StoredNode>) {
    this.targets = targets;
    this.code = code;
    this.suite = suite;
    this.mentions = new Mentions(code);
    this.escapes = new Escapes(code);
  }

  to(vertex: Vertex): Step[] {
    if ("sources" in vertex) return vertex.sources.map((from) => ({ from }));
    const { code } = this;
    const users = this.usersOf(vertex);
    const file = code.file(vertex.path);
    const definition = code.definition(vertex);
    const steps: Step[] = users.map((from) => ({ from }));
    if (definition) return [...steps, ...this.toDefinition(definition, users)];
    if (vertex.kind === "route") return [...steps, ...this.toRoute(vertex)];
    return file ? [...steps, ...this.toFile(file)] : steps;
  }

  private usersOf(node: StoredNode): StoredNode[] {
    const edges = this.code.edgesTo(node).filter(({ kind, source }) => kind !== "overrides" && source !== node.n);
    return edges.filter((edge) => !this.onlyChecks(edge)).map(({ source }) => this.code.at(source));
  }

  /** Enough of the users of the methods that a method overrides to show whether tests or the product have any. */
  private dispatchersOf(method: StoredNode): StoredNode[] {
    const above = walk([method], (each) => this.code.overridden(each).map((node) => ({ node, edge: undefined })));
    return [...above.keys()]
      .slice(1)
      .flatMap((base) =>
        ensure(this.dispatchers, base, () =>
          [...groupBy(this.usersOf(base), (user) => this.suite.isTestCode(user)).values()].flatMap((some) =>
            some.slice(0, 1),
          ),
        ),
      );
  }

  private onlyChecks({ source, sites }: StoredEdge): boolean {
    const { kind, path } = this.code.at(source);
    const file = kind === "file" ? this.code.file(path) : undefined;
    const lines = file?.testing.typeChecks?.(file.hints);
    return lines !== undefined && sites.length > 0 && sites.every((line) => lines.includes(line));
  }

  private toDefinition(definition: Definition, users: StoredNode[]): Step[] {
    const { code } = this;
    const { node, entry, file } = definition;
    const owner = code.owner(definition);
    const holder = owner?.node ?? file.node;
    if (owner && owner.entry.kind !== "class" && owner.entry.kind !== "variable") {
      return [{ from: holder, guess: "is a local definition, which its function may pass on" }];
    }
    if (this.suite.has(node) && node.kind !== "class") return [];

    const steps: Step[] = code.overridden(node).map((from) => ({ from, needs: holder, guess: `overrides ${from.id}` }));
    const unresolved = this.unresolved(entry.name, file.family);
    const named = this.mentions.naming(definition);
    const guess = (from: Vertex, why: string): number => steps.push({ from, needs: holder, guess: why });
    if (unresolved.sources.length > 0) guess(unresolved, "shares its name with a use that could not be resolved");
    for (const from of owner && entry.kind === "method" ? this.untraced(definition, owner) : [])
      guess(from, `shares its name with a method that ${from.id} calls on a library's type`);
    for (const from of named) guess(from, `is named in a string or macro in ${from.id}`);

    // Tests may call a method directly that the product only calls from outside the graph.
    const callers = [...users, ...this.dispatchersOf(node)];
    const isUsed = callers.some((user) => node.role === "test" || !this.suite.isTestCode(user));
    for (const from of this.mentions.computingNames(definition, isUsed)) {
      guess(from, `may be called by a name that ${from.id} computes`);
    }
    if (!owner) steps.push(...this.compiledInto(file, "is called by the code that the compiler writes"));
    if (!owner && entry.public) {
      const whole = ensure(this.junctions, `module ${file.path}`, () => ({ sources: this.escapes.ofModule(file) }));
      if (whole.sources.length > 0) guess(whole, "is a member of a module that is used as a value");
    }
    const why = this.implicitCall(definition, owner, isUsed);
    if (why) steps.push({ from: holder, guess: why });
    else if (owner && entry.kind === "method" && (!isUsed || definition.tags.includes("reflected"))) {
      const isNamed = callers.length + unresolved.sources.length + named.length > 0;
      // A method without a body only leads to its overrides, and each of those is judged by itself.
      if (entry.body && (!isNamed || this.isOnlyHandedOn(owner)))
        steps.push({ from: holder, guess: "is called from outside the graph" });
      else guess(this.handingOn(owner), "may be called by a library that is given its object");
    }
    if (
      entry.kind === "variable" &&
      definition.tags.includes("computed") &&
      (!owner || LANGUAGES[file.language].evaluatesClasses === "all")
    ) {
      steps.push({ from: file.node, guess: "is computed when its file is loaded" });
    }
    return steps;
  }

  /** Why a definition may run whenever its class is in use, or without a class whenever its file is loaded. */
  private implicitCall(definition: Definition, owner: Definition | undefined, isUsed: boolean): string | undefined {
    const { code } = this;
    const { node, entry, file, tags } = definition;
    if (entry.isConstructor) return "runs when its class is constructed";
    if (file.testing.isSetUp(entry) && this.suite.isTestCode(node)) return "is set-up code";
    if (this.suite.has(file.node)) return "is part of a test file";
    if (file.testing.isFixture?.(entry)) return isUsed ? undefined : "is a fixture that no test names";
    if (tags.includes("special")) return "is called by the language itself";
    if (tags.includes("passed") || owner?.entry.kind === "variable") return "is passed on as a value";
    const decorator = this.mentions.decoratorOf(definition);
    if (decorator) return `is handed to the decorator ${decorator}`;
    if (!owner) {
      if (entry.kind === "method") return "extends a type from outside the repository";
      if (
        entry.kind === "class" &&
        code
          .lineage(definition)
          .slice(1)
          .some((base) => base.tags.includes("tracks subclasses"))
      ) {
        return "may be registered by its base class";
      }
      return !isUsed && file.testing.isHosted?.(file.path, code.project) ? "may be called by the framework" : undefined;
    }
    if (entry.kind !== "method") return "is part of its class";
    const { callNothing, callPrivate } = file.roots.outsideBases ?? {};
    const outside = code.outsideBases(owner).filter((name) => !callNothing?.test(name));
    const isOpen = entry.public || tags.includes("visible") || outside.some((name) => callPrivate?.test(name));
    if (outside.length > 0 && isOpen) return "may override a library's method";
    if (tags.includes("override") && code.overridden(node).length === 0) {
      return "overrides a library's method";
    }
    const isKnown = file.testing.libraryMethods?.test(entry.name) ?? tags.includes("reflected");
    return isKnown ? "may be called by a library or a template" : undefined;
  }

  /** Product code that makes an object and calls none of its methods must give it to something that does. */
  private isOnlyHandedOn(type: Definition): boolean {
    const { code, suite } = this;
    return ensure(this.handedOn, type, () => {
      const members = new Set(code.members(type));
      const hasOutsideUser = ({ node }: Definition): boolean =>
        [...this.usersOf(node), ...this.dispatchersOf(node)].some(
          (user) => !suite.isTestCode(user) && !members.has(code.definition(user) as Definition),
        );
      const methods = [...members].filter(({ entry }) => entry.kind === "method" && !entry.isConstructor);
      return suite.isTestCode(type.node) || !methods.some(hasOutsideUser);
    });
  }

  private handingOn(type: Definition): Junction {
    return ensure(this.junctions, `escapes ${type.node.id}`, () => ({ sources: this.escapes.of(type) }));
  }

  private toRoute({ n, name }: StoredNode): Step[] {
    const { code } = this;
    const declaredIn = code.node(code.store.routes.at(n)?.declaredIn ?? "");
    return [
      ...[this.unresolved(name), this.blindRequests()].map((from) => ({
        from,
        guess: "may be the target of a request whose URL is computed",
      })),
      ...(declaredIn ? [{ from: declaredIn, guess: "may be requested by any test that sets it up" }] : []),
    ];
  }

  /** Those of tests only. The product's own go to other services, unless the test also sets the route up. */
  private blindRequests(): Junction {
    return ensure(this.junctions, "requests", () => ({
      sources: this.unresolved(ANY_ROUTE).sources.filter((node) => this.suite.isTestCode(node)),
    }));
  }

  private toFile(file: CodeFile): Step[] {
    const { code } = this;
    const nodeOf = (path: string): StoredNode => code.at(code.stored.get(path)?.n as number);
    const importers = this.importersOf(file).map(nodeOf);
    const loaders = [...importers, ...this.loadersOf(file.path).map(nodeOf)];
    const steps: Step[] = loaders.map((from) => ({ from, guess: "is loaded with the code that imports it" }));
    steps.push(...this.compiledInto(file, "is imported by the code that the compiler writes"));
    const serves = file.testing.loadedFor?.(file.path, code.project);
    if (serves) {
      const served = this.testFiles(file).sources.filter(({ path }) => serves(path));
      return [...steps, ...served.map((from) => ({ from, guess: "is loaded for the tests around it" }))];
    }
    if (importers.some(({ role }) => role === "source") || this.suite.inFile(file.path).size > 0) return steps;
    for (const from of this.mentions.loading(file)) steps.push({ from, guess: `may be loaded by name in ${from.id}` });
    if (file.role === "source" && file.testing.isHosted?.(file.path, code.project)) {
      steps.push({ from: this.testFiles(file), guess: "may be loaded by the framework" });
    } else if (file.role === "test" && steps.length === 0) {
      return this.toHelper(file);
    }
    return steps;
  }

  /** A file among the tests that nothing imports. In a folder without tests it may be a sample that nothing runs. */
  private toHelper(file: CodeFile): Step[] {
    const { code, suite } = this;
    const testFolder = suite.folderAround(file.path);
    const naming = this.mentions.namingPath(file, testFolder);
    const isOpen =
      this.targets.has(file.node) ||
      file.definitions.some(({ node }) => this.targets.has(node)) ||
      testFolder === folderOf(file.path) ||
      file.testing.isHosted?.(file.path, code.project) ||
      // Settings name it, and so the runner may load it for any test.
      naming.some(({ role }) => role !== "test") ||
      code.store.links.to(file.n).length > 0;
    return isOpen
      ? suite.around(file.path).map((from) => ({ from, guess: "may be loaded by the tests around it" }))
      : naming.map((from) => ({ from, guess: `may be loaded by name in ${from.id}` }));
  }

  private compiledInto({ path, testing }: CodeFile, guess: string): Step[] {
    const { code } = this;
    const users = testing.compiledInto?.(path);
    if (!users) return [];
    const from = ensure(this.junctions, `files ${users}`, () => ({
      sources: [...code.stored.values()].flatMap((file) => (users.test(file.path) ? [code.at(file.n)] : [])),
    }));
    return [{ from, guess }];
  }

  /** A file that only uses an object that it is given, or whose type happens to fit an interface, loads nothing by that. */
  private importersOf(file: CodeFile): string[] {
    const { code } = this;
    const dependents = code.store.links.filesLinkedWith(file.n, "dependents");
    if (dependents.length === 0) return [];
    const edges = [file, ...file.definitions].flatMap(({ node }) => code.edgesTo(node));
    const naming = edges.filter(({ kind, basis }) => kind !== "overrides" && basis !== "flow" && basis !== "type");
    const paths = new Set(naming.map(({ source }) => code.at(source).path));
    return dependents.filter((path) => paths.has(path));
  }

  /** The files that bring a file with them without importing it. */
  private loadersOf(path: string): string[] {
    const { code } = this;
    if (!this.loaders) {
      this.loaders = new Map();
      for (const each of code.stored.values()) {
        for (const loaded of code.conventionsOf(each.language).roots.loadedWith?.(each.path, code.project) ?? []) {
          if (loaded !== each.path) append(this.loaders, loaded, each.path);
        }
      }
    }
    return this.loaders.get(path) ?? [];
  }

  private testFiles({ family }: CodeFile): Junction {
    return ensure(this.junctions, `tests ${family}`, () => ({
      sources: [...this.code.stored.values()]
        .filter(({ role, language }) => role === "test" && languageFamily(language) === family)
        .map(({ n }) => this.code.at(n)),
    }));
  }

  /** Code that knows a class, and calls a method of this name on what may be that class in disguise. */
  private untraced({ entry }: Definition, owner: Definition): StoredNode[] {
    const { code } = this;
    const byFile = ensure(this.untracedCalls, entry.name, () =>
      groupBy(
        new Set(code.store.relations.untracedNamed(entry.name).map(({ source }) => code.at(source))),
        ({ file }) => file,
      ),
    );
    if (byFile.size === 0) return [];
    const files = new Set(code.edgesTo(owner.node).map(({ source }) => code.at(source).file));
    return [...files].flatMap((file) => byFile.get(file) ?? []);
  }

  private unresolved(name: string, family?: LanguageName): Junction {
    return ensure(this.junctions, `uses ${family} ${name}`, () => {
      const sources = new Set(this.code.store.links.unresolvedNamed(name).map(({ source }) => this.code.at(source)));
      // A template has no language of its own.
      return {
        sources: [...sources].filter(({ path }) => !family || (this.code.file(path)?.family ?? family) === family),
      };
    });
  }
}
