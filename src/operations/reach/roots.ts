import { groupBy } from "../../graph/collections.ts";
import { hasMark, publicApi } from "../../languages/entry-points.ts";
import { foldersAround } from "../../languages/manifests.ts";
import type { EntryPoint } from "../../languages/roots.ts";
import type { Convention } from "../../syntax/framework.ts";
import { ancestry, type CodeFile, type Definition, type IndexedCode } from "./code.ts";
import { exportNamed, exportsOf, withMembers } from "./exports.ts";
import type { RootSet } from "./graph.ts";
import type { Launch } from "./mentions.ts";

/** Folders of inputs for tests, whatever their files are called. */
const FIXTURES = /(^|\/)(_*(test)?fixtures?_*|testdata|test[-_]data|tests?\/resources)\//;

/** The roots of the two channels that need no settings. */
export class DefaultRoots {
  readonly production: RootSet = new Map();
  readonly tests: RootSet = new Map();
  readonly notes: string[] = [];
  private readonly code: IndexedCode;
  /** Roots whose members are roots too, by their reason. They are opened together, since they share much. */
  private readonly opened: { definition: Definition; reason: string; set: RootSet }[] = [];

  /** The classes with members that a test runner calls by convention. */
  private readonly withTests = new Set<Definition>();

  /** `launched` are the nodes that files such as a Dockerfile name. */
  constructor(code: IndexedCode, launched: Map<string, Launch>, withApi: boolean | undefined) {
    this.code = code;
    for (const [id, { reason, isHosted }] of launched) {
      const definition = code.definitions.get(id);
      const file = definition?.file ?? code.files.get(id);
      if (definition) this.open([definition], reason, this.setFor(definition.file));
      else if (file) this.enter({ path: file.path, reason, open: isHosted ? "exports" : undefined });
    }
    const own = [...code.files.values()].filter(({ role }) => role !== "vendored");
    for (const [family, files] of groupBy(own, (file) => file.family)) {
      const finders = new Set(files.map(({ roots }) => roots.entryPoints));
      const entries = [...finders].flatMap((find) => find(files, code.project));
      for (const entry of entries) if (entry.open !== "api" || withApi !== false) this.enter(entry);
      for (const file of files) this.addFile(file);
      const sources = files.filter(({ role, path, roots }) => role === "source" && !roots.stubs?.test(path));
      const isRoot = ({ id }: { id: string }): boolean => this.production.has(id);
      const entered = sources.some((file) => isRoot(file) || file.definitions.some(isRoot));
      if (!(withApi ?? !entered) || sources.length === 0 || entries.some(({ open }) => open === "api")) continue;
      for (const entry of publicApi(sources)) this.enter(entry);
      if (!entered)
        this.notes.push(`No entry point was found for the ${family} code, so all that is public is a root.`);
    }
    this.addInheritedTests();
    for (const set of [this.production, this.tests]) {
      const opened = this.opened.filter((each) => each.set === set);
      for (const [reason, some] of groupBy(opened, (each) => each.reason)) {
        const definitions = some.map((each) => each.definition);
        for (const { id } of withMembers(code, definitions)) add(set, id, reason);
      }
    }
  }

  /** A runner collects a class for the tests that it inherits, too. */
  private addInheritedTests(): void {
    for (const type of this.code.definitions.values()) {
      if (!type.test || type.bases.length === 0) continue;
      const hasTests = (base: Definition): boolean => base !== type && this.withTests.has(base);
      if (ancestry(type).some(hasTests)) add(this.tests, type.id, "inherits tests");
    }
  }

  private setFor({ role }: CodeFile): RootSet {
    return role === "source" ? this.production : this.tests;
  }

  private open(definitions: Definition[], reason: string, set: RootSet): void {
    for (const definition of definitions) {
      if (definition.test && set === this.production) continue;
      add(set, definition.id, reason);
      this.opened.push({ definition, reason, set });
    }
  }

  private enter({ path, name, open, reason }: EntryPoint, into?: RootSet): void {
    const file = this.code.files.get(path);
    if (!file) return;
    const set = into ?? this.setFor(file);
    const named = name === undefined ? [] : exportNamed(this.code, file, name);
    const exported = open ? exportsOf(this.code, file) : named;
    add(set, file.id, reason);
    this.open(exported, reason, set);
  }

  private addFile(file: CodeFile): void {
    const { id, path, role, roots, definitions } = file;
    if (hasMark(file, "executable")) add(this.setFor(file), id, "script");
    for (const convention of roots.conventions) this.apply(convention, convention.name, file);
    for (const { name, dependency, conventions } of file.frameworks) {
      if (!conventions || (dependency && !this.dependsOn(file, dependency))) continue;
      for (const convention of conventions) this.apply(convention, convention.name ?? name, file);
    }
    if (role === "source") return;
    const isSuite = role === "test" && roots.testFiles.test(path) && !FIXTURES.test(path);
    const reason = isSuite ? "test file" : role === "test" ? "test support" : "example or benchmark";
    add(this.tests, id, reason);
    for (const definition of isSuite ? [] : definitions) add(this.tests, definition.id, reason);
  }

  private dependsOn({ path, family, roots }: CodeFile, dependency: RegExp): boolean {
    const declares = (folder: string): boolean =>
      this.code.project.memo(`${family} ${folder} depends on ${dependency}`, (project) =>
        (roots.dependencies?.(folder, project) ?? []).some((each) => dependency.test(each)),
      );
    return foldersAround(path).some(declares);
  }

  private apply(convention: Convention, reason: string, file: CodeFile): void {
    const { tests, decorators, names, signatures, open } = convention;
    if (!covers(convention, file)) return;
    const set = tests ? this.tests : this.setFor(file);
    if (!decorators && !names && !signatures) this.enter({ path: file.path, reason, open: open && "exports" }, set);
    else
      for (const definition of file.definitions) {
        const { entry, id, owner, test } = definition;
        const matches =
          names?.test(entry.name) !== false &&
          signatures?.test(entry.signature) !== false &&
          (!decorators || entry.decorators.some((each) => decorators.test(each)));
        // What a function defines exists only once that function runs.
        if (!matches || (owner && owner.kind !== "class" && !decorators)) continue;
        if (tests && owner) this.withTests.add(owner);
        if (open) this.open([definition], reason, set);
        else add(test ? this.tests : set, id, reason);
      }
  }
}

function covers({ files, mark, imports, defines }: Convention, file: CodeFile): boolean {
  if (files?.test(file.path) === false || (mark && !hasMark(file, mark))) return false;
  if (imports && !file.hints.imports.some((each) => imports.test(each))) return false;
  return !defines || file.entries.some(({ name, parent }) => parent < 0 && defines.test(name));
}

function add(set: RootSet, id: string, reason: string): void {
  if (!set.has(id)) set.set(id, reason);
}
