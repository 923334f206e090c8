// Which nodes are tests. A test is the least that a runner can be asked for: a function or method, a class that inherits
// tests, or a file whose tests have no names.
import { ensure } from "../../graph/collections.ts";
import { foldersAround } from "../../languages/manifests.ts";
import { type LanguageName, languageFamily } from "../../languages/registry.ts";
import { isBelow } from "../../languages/testing.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { nameOfTerm } from "../../syntax/facts.ts";
import type { Code, CodeFile, Definition } from "./code.ts";

export class Suite {
  private readonly code: Code;
  private readonly byFile = new Map<CodeFile, Set<StoredNode>>();
  private readonly byFolder = new Map<string, StoredNode[]>();
  private readonly collected = new Map<Definition, boolean>();
  private readonly inheritors = new Map<Definition, StoredNode[]>();

  constructor(code: Code) {
    this.code = code;
  }

  /** The tests of a family of languages, or of all. */
  all(family?: LanguageName): StoredNode[] {
    const files = [...this.code.stored.values()].filter(
      ({ language }) => !family || languageFamily(language) === family,
    );
    return files.flatMap(({ path }) => [...this.inFile(path)]);
  }

  /** In source order. */
  inFile(path: string): ReadonlySet<StoredNode> {
    const file = this.code.file(path);
    if (!file || file.role === "vendored") return new Set();
    return ensure(this.byFile, file, () => {
      const named = file.definitions.filter((each) => this.isCollected(each) || this.inheritsTests(each));
      return new Set([...(this.isSuite(file) ? [file.node] : []), ...named.map(({ node }) => node)]);
    });
  }

  /** The nearest folder above a path that has tests, at any depth. */
  folderAround(path: string): string {
    return foldersAround(path).find((folder) => this.below(folder).length > 0) ?? "";
  }

  around(path: string): StoredNode[] {
    return this.below(this.folderAround(path));
  }

  has(node: StoredNode): boolean {
    return this.inFile(node.path).has(node);
  }

  /** Whether a node is a test, or is there only for tests. */
  isTestCode(node: StoredNode): boolean {
    return node.role === "test" || this.has(node) || this.code.definition(node)?.entry.isTest === true;
  }

  /** The tests for which a runner itself runs a node: a test, or the class or file that holds tests. */
  running(node: StoredNode): StoredNode[] {
    if (node.kind === "file") return [...this.inFile(node.path)];
    const definition = this.code.definition(node);
    if (!definition) return [];
    const own = this.has(node) ? [node] : [];
    if (node.kind === "class") return [...own, ...definition.children.flatMap((child) => this.running(child.node))];
    return definition.parent && this.isTest(definition) ? [...own, ...this.inheritorsOf(definition.parent)] : own;
  }

  /** What to run for a node that depends on a change: the test that it is or lies in, or for set-up code its class or file. */
  standingFor(node: StoredNode): StoredNode[] {
    if (node.kind === "file") return node.role === "test" && this.inFile(node.path).size > 0 ? [node] : [];
    const definition = this.code.definition(node);
    if (!definition) return [];
    const { entry, parent, file } = definition;
    if (this.isTest(definition)) return this.running(node);
    if (!this.isTestCode(node)) return [];
    if (node.kind === "class" && this.running(node).length > 0) {
      return [...(this.collects(definition) ? [node] : []), ...this.inheritorsOf(definition)];
    }
    if (parent && parent.entry.kind !== "class") return this.standingFor(parent.node);
    // A helper's callers are found by the walk.
    const isImplicit =
      file.testing.isSetUp(entry) ||
      entry.isConstructor ||
      ((parent || this.has(file.node)) && this.code.store.links.to(node.n).length === 0);
    if (!isImplicit) return [];
    if (!parent) return this.standingFor(file.node);
    const classes = [parent, ...this.code.subclasses(parent)].filter((type) => this.collects(type));
    const withTests = classes.map((type) => type.node).filter((type) => this.running(type).length > 0);
    return withTests.length > 0 || !this.has(file.node) ? withTests : [file.node];
  }

  private below(folder: string): StoredNode[] {
    return ensure(this.byFolder, folder, () =>
      [...this.code.stored.values()].flatMap((file) =>
        file.role === "test" && isBelow(folder)(file.path) ? [...this.inFile(file.path)] : [],
      ),
    );
  }

  private isTest({ entry, parent, file }: Definition): boolean {
    if (entry.kind === "class" || entry.kind === "variable" || (parent && parent.entry.kind !== "class")) return false;
    return file.testing.isTest({ path: file.path, inTests: file.role === "test", entry });
  }

  private isCollected(definition: Definition): boolean {
    return this.isTest(definition) && (!definition.parent || this.collects(definition.parent));
  }

  private collects(type: Definition): boolean {
    return ensure(this.collected, type, () => {
      for (let around = type.parent; around; around = around.parent) if (around.entry.kind !== "class") return false;
      return type.file.testing.collects?.(this.code.lineage(type).map(({ entry }) => entry)) ?? true;
    });
  }

  private inheritsTests(type: Definition): boolean {
    if (type.entry.kind !== "class" || type.file.role !== "test" || !this.collects(type)) return false;
    const bases = this.code.lineage(type).slice(1);
    return bases.some((base) => base.children.some((member) => this.isTest(member)));
  }

  private inheritorsOf(type: Definition): StoredNode[] {
    return ensure(this.inheritors, type, () =>
      this.code.subclasses(type).flatMap(({ node }) => (this.has(node) ? [node] : [])),
    );
  }

  private isSuite(file: CodeFile): boolean {
    if (file.role !== "test" || !file.testing.isSuite) return false;
    const { references, terms, definitions } = this.code.facts(file);
    // A helper may declare tests for its callers, and a method may be named like the function that declares one.
    const calls = references.filter(
      ({ kind, from, term }) =>
        kind === "call" &&
        (from < 0 || definitions[from]?.kind === "class") &&
        terms.op(terms.operand(term)) !== "member",
    );
    return file.testing.isSuite(file.path, new Set(calls.flatMap(({ term }) => nameOfTerm(terms, term) ?? [])));
  }
}
