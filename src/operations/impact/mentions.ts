// The code that may use a definition or a file with no reference to it: through a string, or a name that it computes.
import { posix } from "node:path";
import { append, ensure } from "../../graph/collections.ts";
import { type LanguageName, languageFamily } from "../../languages/registry.ts";
import type { StoredFile } from "../../store/files.ts";
import type { StoredNode } from "../../store/nodes.ts";
import { nameOfTerm, type TermId } from "../../syntax/facts.ts";
import type { MentionKind } from "../../syntax/hints/types.ts";
import type { Code, CodeFile, Definition } from "./code.ts";

const NAMES = new Set<MentionKind>(["string", "evaluated", "embedded", "quoted", "word"]);
const PREFIXES = new Set<MentionKind>(["name prefix", "word prefix"]);
const SEPARATORS = /[.:$\\/#@]+/;

interface Written {
  names: Map<string, StoredNode[]>;
  prefixes: Map<string, StoredNode[]>;
  /** By the index of the definition that has it. */
  decorators: Map<number, string>;
}

export class Mentions {
  private readonly code: Code;
  private readonly written = new Map<CodeFile, Written>();
  private readonly computing = new Map<CodeFile, StoredNode[]>();
  private readonly surroundings = new Map<CodeFile | Definition, CodeFile[]>();
  private readonly modules = new Map<LanguageName, Map<string, [file: StoredFile, holder: number][]>>();
  private readonly words = new Map<LanguageName, Map<string, [file: StoredFile, holder: number][]>>();

  constructor(code: Code) {
    this.code = code;
  }

  /** The code in sight of a definition that has its name, or the start of it, as text. */
  naming(definition: Definition): StoredNode[] {
    const { name } = definition.entry;
    return this.inSightOf(definition).flatMap((file) => {
      const { names, prefixes } = this.writtenIn(file);
      const starts = prefixes.size > 0 ? [...name].map((_, end) => name.slice(0, end + 1)) : [];
      return [...(names.get(name) ?? []), ...starts.flatMap((start) => prefixes.get(start) ?? [])];
    });
  }

  /** The code that calls what it looks up at run time: that of the definition's own class, and for an unused one all in sight. */
  computingNames(definition: Definition, isUsed: boolean): StoredNode[] {
    const { code } = this;
    if (!isUsed) return this.inSightOf(definition).flatMap((file) => this.computingIn(file));
    const owner = code.owner(definition);
    if (owner?.entry.kind !== "class" || definition.entry.kind !== "method") return [];
    return code
      .lineage(owner)
      .flatMap((type) => this.computingIn(type.file).filter(({ parent }) => parent === type.node.n));
  }

  /** A decorator that may hand the definition to other code. */
  decoratorOf({ file, index }: Definition): string | undefined {
    return this.writtenIn(file).decorators.get(index);
  }

  /** The code whose strings name a file: as a module, by its path, or by the start of a name that is put together. */
  loading({ path, family, roots }: CodeFile): StoredNode[] {
    if (!roots.fileNames) return [];
    const parts = roots.fileNames.qualified?.(path).parts ?? [];
    const folders = path.split("/").slice(0, -1);
    const endings = (words: string[]): string[] => words.map((_, start) => words.slice(start).join("."));
    // A file that stands for its folder shares its base name with every other such file.
    const baseName = posix.basename(path).startsWith(parts.at(-1) ?? "") ? [posix.basename(path)] : [];
    const keys = [path, ...baseName, ...endings(parts), ...endings(folders).map((folder) => `${folder}.*`)];
    const modules = ensure(this.modules, family, () => this.modulesNamed(family));
    return keys
      .flatMap((key) => modules.get(key) ?? [])
      .flatMap(([file, holder]) =>
        file.path === path ? [] : this.holderAt(this.code.file(file.path) as CodeFile, holder),
      );
  }

  /**
   * The code that may find a file among the tests through a search path or by listing a folder. It imports the file's name,
   * or has that or the name of a folder between the file and the nearest tests in a string.
   */
  namingPath({ path, family, roots }: CodeFile, testFolder: string): StoredNode[] {
    const stem = roots.fileNames?.qualified?.(path).parts.at(-1) ?? posix.basename(path).split(".")[0] ?? "";
    const folders = path.slice(testFolder.length).split("/").slice(0, -1);
    const words = ensure(this.words, family, () => this.wordsOf(family));
    return [`import ${stem}`, stem, ...folders]
      .flatMap((key) => words.get(key) ?? [])
      .flatMap(([file, holder]) =>
        file.path === path ? [] : this.holderAt(this.code.file(file.path) as CodeFile, holder),
      );
  }

  /** Those of tests and their settings. */
  private wordsOf(family: LanguageName): Map<string, [StoredFile, number][]> {
    const { code } = this;
    const words = new Map<string, [StoredFile, number][]>();
    for (const file of code.stored.values()) {
      if (languageFamily(file.language) !== family) continue;
      if (file.role !== "test" && !code.conventionsOf(file.language).testing.settings.test(file.path)) continue;
      const { mentions, imports } = code.store.parses.hints(file.key);
      const split = (texts: string[]): Set<string> => new Set(texts.flatMap((text) => text.split(SEPARATORS)));
      for (const word of split(imports)) append(words, `import ${word}`, [file, -1]);
      for (const { from, texts } of mentions)
        for (const word of split(texts)) if (word) append(words, word, [file, from]);
    }
    return words;
  }

  private modulesNamed(family: LanguageName): Map<string, [StoredFile, number][]> {
    const { code } = this;
    const modules = new Map<string, [StoredFile, number][]>();
    for (const file of code.stored.values()) {
      if (languageFamily(file.language) !== family) continue;
      for (const { kind, from, texts } of code.store.parses.hints(file.key).mentions) {
        const keysOf = (text: string): string[] => {
          if (kind === "module" || kind === "lazy import") return [code.resolve(text, file) ?? ""];
          const words = text.split(SEPARATORS).filter(Boolean);
          if (kind === "path prefix") return [`${(/\w$/.test(text) ? words.slice(0, -1) : words).join(".")}.*`];
          if (kind !== "string" || words.length < 2) return [];
          // One word alone is as likely an attribute as a module, unless a colon parts it from a name.
          const starts = words.map((_, end) => words.slice(0, end + 1).join(".")).slice(text.includes(":") ? 0 : 1);
          return [posix.basename(text), ...starts];
        };
        for (const key of new Set(texts.flatMap(keysOf))) append(modules, key, [file, from]);
      }
    }
    return modules;
  }

  /** A definition's own file, those that depend on it, and those of its class's bases. */
  private inSightOf(definition: Definition): CodeFile[] {
    const { code } = this;
    const { file } = definition;
    const near = ensure(this.surroundings, file, () => [
      file,
      ...code.store.links.filesLinkedWith(file.n, "dependents").flatMap((path) => code.file(path) ?? []),
    ]);
    const owner = code.owner(definition);
    if (owner?.entry.kind !== "class") return near;
    return ensure(this.surroundings, owner, () => [
      ...new Set([...near, ...code.lineage(owner).map((type) => type.file)]),
    ]);
  }

  private holderAt(file: CodeFile, index: number): StoredNode {
    return file.definitions[index]?.node ?? file.node;
  }

  private writtenIn(file: CodeFile): Written {
    return ensure(this.written, file, () => {
      const written: Written = { names: new Map(), prefixes: new Map(), decorators: new Map() };
      for (const { kind, from, texts } of file.hints.mentions) {
        const holder = this.holderAt(file, from);
        for (const text of texts) {
          if (kind === "decorator") written.decorators.set(from, text);
          else if (PREFIXES.has(kind)) append(written.prefixes, text, holder);
          else if (NAMES.has(kind)) append(written.names, text.split(SEPARATORS).at(-1) ?? "", holder);
        }
      }
      return written;
    });
  }

  private computingIn(file: CodeFile): StoredNode[] {
    return ensure(this.computing, file, () => {
      const { references, terms } = this.code.facts(file);
      // On anything but the receiver, a subscript is far more often a generic's arguments or a table of callbacks.
      const picksMember = (callee: TermId): boolean =>
        terms.op(callee) === "index" && terms.op(terms.operand(callee)) === "self";
      const calls = references.filter(
        ({ kind, term }) =>
          kind === "call" &&
          (picksMember(terms.operand(term)) || file.testing.reflection?.test(nameOfTerm(terms, term) ?? "")),
      );
      return [...new Set(calls.map(({ from }) => this.holderAt(file, from)))];
    });
  }
}
