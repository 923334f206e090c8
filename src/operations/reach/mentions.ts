import { posix } from "node:path";
import { append } from "../../graph/collections.ts";
import { fileId } from "../../graph/ids.ts";
import { sourceOf } from "../../languages/javascript/packages.ts";
import { folderOf, foldersAround } from "../../languages/roots-shared.ts";
import type { Code, CodeFile } from "./code.ts";
import { exportNamed } from "./exports.ts";

const MAX_LENGTH = 300;
const SCRIPT = /\.[cm]?[jt]sx?$/;

/** Finds the code that a path or a qualified name stands for, where it is written as text. */
export class Mentions {
  private readonly code: Code;
  /** Files by each ending of their path, with dots for slashes and no extension: `b.c` and `a.b.c` for `a/b/c.py`. */
  private readonly byDotted = new Map<string, CodeFile[]>();
  private readonly byBaseName = new Map<string, CodeFile[]>();

  constructor(code: Code) {
    this.code = code;
    for (const file of code.files.values()) {
      if (file.family === "javascript") append(this.byBaseName, posix.basename(file.path), file);
      if (!/^(python|java|php|csharp)$/.test(file.family)) continue;
      const parts = file.path.replace(/(\/__init__)?\.\w+$/, "").split("/");
      for (const start of parts.keys()) append(this.byDotted, parts.slice(start).join("."), file);
    }
  }

  /** The file that a path means, from the folder of `origin` or one above it. It may name what the file is built to. */
  file(written: string, origin: string): CodeFile | undefined {
    if (written.length > MAX_LENGTH || !/\w\.[a-z]{1,6}$/.test(written)) return undefined;
    const { files, project } = this.code;
    for (const folder of /^\.\.?\//.test(written) ? [folderOf(origin), ""] : foldersAround(origin)) {
      const path = posix.join(folder || ".", written);
      const built = !files.has(path) && SCRIPT.test(path) && !path.startsWith("../");
      const found = files.get((built && sourceOf(project, folder, written.replace(/^\//, ""))) || path);
      if (found) return found;
    }
    return undefined;
  }

  /** The scripts that a server's code or template may mean by a path. They are served from some other folder. */
  assets(written: string): string[] {
    const files = (SCRIPT.test(written) && this.byBaseName.get(posix.basename(written))) || [];
    return files
      .flatMap((file) => [file, ...file.definitions.filter(({ parent }) => parent === file.id)])
      .map(({ id }) => id);
  }

  /** The Python module that a name such as `.legacy` means in `origin`. */
  relative(written: string, origin: CodeFile): CodeFile | undefined {
    if (origin.family !== "python" || !/^\.\w+(\.\w+)*$/.test(written)) return undefined;
    const path = posix.join(folderOf(origin.path), ...written.split("."));
    return this.code.files.get(`${path}.py`) ?? this.code.files.get(`${path}/__init__.py`);
  }

  /** The IDs behind `package.module`, `package.module.Name` or `module:name`. */
  qualified(written: string): string[] {
    if (written.length > MAX_LENGTH || !/^\w+([.:$\\]+\w+)+$/.test(written)) return [];
    const parts = written.split(/[.:$\\]+/);
    for (let length = parts.length; length > 0; length--) {
      const files = this.byDotted.get(parts.slice(0, length).join(".")) ?? [];
      const rest = parts.slice(length);
      // One word and a dot is as likely an attribute or a file's name as a module.
      if (files.length === 0 || (length === 1 && !written.includes(":") && rest.length > 1)) continue;
      return files.flatMap((file) => {
        const isModule = file.family === "python";
        if (isModule && rest.length === 0) return [fileId(file.path)];
        const dotted = (isModule ? rest : parts.slice(length - 1)).join(".");
        const own = file.definitions.filter(({ entry }) => entry.localId === dotted);
        return (own.length > 0 || !isModule ? own : exportNamed(this.code, file, dotted)).map(({ id }) => id);
      });
    }
    return [];
  }

  /** The files that a path or module name may mean if only its start is written. */
  startingWith(prefix: string, origin: string): CodeFile[] {
    if (/^\.\.?\//.test(prefix)) {
      const start = posix.join(folderOf(origin), prefix).replace(/^\.\//, "");
      return [...this.code.files.values()].filter(({ path }) => path.startsWith(start));
    }
    const packages = /^[\w.]+\.$/.test(prefix) ? (this.byDotted.get(prefix.slice(0, -1)) ?? []) : [];
    return packages
      .filter(({ path }) => path.endsWith("/__init__.py"))
      .flatMap(({ path }) =>
        [...this.code.files.values()].filter((file) => file.path.startsWith(`${folderOf(path)}/`)),
      );
  }
}
