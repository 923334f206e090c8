import { posix } from "node:path";
import { append, ensure } from "../../graph/collections.ts";
import { folderOf, foldersAround } from "../../languages/manifests.ts";
import type { QualifiedName, Roots } from "../../languages/roots.ts";
import type { CodeFile, IndexedCode } from "./code.ts";
import { exportNamed } from "./exports.ts";

const MAX_LENGTH = 300;

/** Finds the code that a path or a qualified name stands for, where it is written as text. */
export class FileNames {
  private readonly code: IndexedCode;
  /** Files by each ending of their qualified name: `c`, `b.c` and `a.b.c`. */
  private readonly byEnding = new Map<string, { file: CodeFile; name: QualifiedName }[]>();
  private readonly servedByName = new Map<string, CodeFile[]>();
  private readonly rules = new Set<NonNullable<Roots["fileNames"]>>();
  private readonly qualifiedIds = new Map<string, string[]>();

  constructor(code: IndexedCode) {
    this.code = code;
    for (const file of code.files.values()) {
      const rules = file.roots.fileNames;
      if (!rules) continue;
      this.rules.add(rules);
      if (rules.served?.test(file.path)) append(this.servedByName, posix.basename(file.path), file);
      const name = rules.qualified?.(file.path);
      if (!name) continue;
      for (const start of name.parts.keys()) append(this.byEnding, name.parts.slice(start).join("."), { file, name });
    }
  }

  /** The file that a path means, from the folder of `origin` or one above it. It may name what the file is built to. */
  file(written: string, origin: string): CodeFile | undefined {
    if (written.length > MAX_LENGTH || !/\w\.[a-z]{1,6}$/.test(written)) return undefined;
    const { files, project } = this.code;
    for (const folder of /^\.\.?\//.test(written) ? [folderOf(origin), ""] : foldersAround(origin)) {
      const path = posix.join(folder || ".", written);
      if (files.has(path)) return files.get(path);
      for (const { sourceOf } of path.startsWith("../") ? [] : this.rules) {
        const source = files.get(sourceOf?.(project, folder, written.replace(/^\//, "")) ?? "");
        if (source) return source;
      }
    }
    return undefined;
  }

  /** The scripts that a server's code or template may mean by a path, with their top-level definitions. */
  served(written: string): string[] {
    return (this.servedByName.get(written.slice(written.lastIndexOf("/") + 1)) ?? [])
      .flatMap((file) => [file, ...file.definitions.filter(({ parent }) => parent === file.id)])
      .map(({ id }) => id);
  }

  /** The IDs behind `package.module`, `package.module.Name` or `module:name`. */
  qualified(written: string): string[] {
    if (written.length > MAX_LENGTH || !/^\w+([.:$\\]+\w+)+$/.test(written)) return [];
    return ensure(this.qualifiedIds, written, () => this.findQualified(written));
  }

  /** The files that a path or module name may mean if only its start is written. */
  startingWith(prefix: string, origin: string): CodeFile[] {
    const below = (start: string): CodeFile[] =>
      [...this.code.files.values()].filter(({ path }) => path.startsWith(start));
    if (/^\.\.?\//.test(prefix)) return below(posix.join(folderOf(origin), prefix).replace(/^\.\//, ""));
    const named = /^[\w.]+\.$/.test(prefix) ? (this.byEnding.get(prefix.slice(0, -1)) ?? []) : [];
    // A package is a module that has the name of its folder.
    const packages = named.filter(({ file, name }) => name.isModule && name.parts.join("/") === folderOf(file.path));
    return packages.flatMap(({ file }) => below(`${folderOf(file.path)}/`));
  }

  private findQualified(written: string): string[] {
    const parts = written.split(/[.:$\\]+/);
    for (let length = parts.length; length > 0; length--) {
      const found = this.byEnding.get(parts.slice(0, length).join(".")) ?? [];
      const rest = parts.slice(length);
      // One word and a dot is as likely an attribute or a file's name as a module.
      if (found.length === 0 || (length === 1 && !written.includes(":") && rest.length > 1)) continue;
      return found.flatMap(({ file, name: { isModule } }) => {
        if (isModule && rest.length === 0) return [file.id];
        const dotted = (isModule ? rest : parts.slice(length - 1)).join(".");
        const own = file.definitions.filter(({ entry }) => entry.localId === dotted);
        return (own.length > 0 || !isModule ? own : exportNamed(this.code, file, dotted)).map(({ id }) => id);
      });
    }
    return [];
  }
}
