import { append, at } from "../graph/collections.ts";
import type { Role } from "../graph/types.ts";
import { isFolderModule } from "../languages/naming.ts";
import type { Documents } from "../store/documents.ts";

/** A length for each document, and the mean of those that are not 0. */
export interface Lengths {
  of: Uint32Array;
  mean: number;
}

/** How documents nest, and their lengths. A file is known by its own document. */
export class Layout {
  readonly fileOf: Uint32Array;
  /** The top-level definition around a document, or the document itself. */
  readonly groupOf: Uint32Array;
  readonly textLength: Lengths;
  readonly groupLength: Lengths;
  readonly fileLength: Lengths;
  /** What a document counts for in a term's rarity: ten tenths in production code, and one elsewhere. */
  readonly tenths: Uint8Array;
  /** The documents and the files, counted in that way. */
  readonly documentCount: number;
  readonly fileCount: number;
  private readonly documents: Documents;
  private readonly roles: Role[];
  private byName: Map<string, number[]> | undefined;

  constructor(documents: Documents, roles: Map<string, Role>) {
    const { count, starts, parent, length } = documents;
    this.documents = documents;
    this.roles = documents.paths.map((path) => roles.get(path) ?? "source");
    this.tenths = new Uint8Array(count);
    this.fileOf = new Uint32Array(count);
    const groupOf = new Uint32Array(count);
    const groups = new Uint32Array(count);
    const files = new Uint32Array(count);
    const used = { texts: 0, groups: 0, files: 0 };
    const tenths = { documents: 0, files: 0 };
    let sum = 0;
    // A command runs this once, before it is compiled, so everything is done in one pass.
    this.roles.forEach((role, index) => {
      const start = starts[index] ?? 0;
      const end = starts[index + 1] ?? 0;
      const weight = role === "source" ? 10 : 1;
      this.tenths.fill(weight, start, end);
      this.fileOf.fill(start, start, end);
      tenths.documents += weight * (end - start);
      tenths.files += weight;
      let whole = 0;
      for (let document = start; document < end; document++) {
        const above = parent[document] ?? 0;
        const group = above === start ? document : (groupOf[above] ?? 0);
        const own = length[document] ?? 0;
        groupOf[document] = group;
        if (own === 0) continue;
        used.texts++;
        if (groups[group] === 0) used.groups++;
        groups[group] = (groups[group] ?? 0) + own;
        whole += own;
      }
      files[start] = whole;
      if (whole > 0) used.files++;
      sum += whole;
    });
    this.groupOf = groupOf;
    this.documentCount = tenths.documents / 10;
    this.fileCount = tenths.files / 10;
    this.textLength = { of: length, mean: sum / used.texts || 1 };
    this.groupLength = { of: groups, mean: sum / used.groups || 1 };
    this.fileLength = { of: files, mean: sum / used.files || 1 };
  }

  pathOf(document: number): string {
    return at(this.documents.paths, at(this.documents.file, document));
  }

  roleOf(document: number): Role {
    return this.roles[this.documents.file[document] ?? 0] ?? "source";
  }

  /** A file's own document, then its definitions. */
  documentsIn(file: number): number[] {
    const end = at(this.documents.starts, at(this.documents.file, file) + 1);
    return Array.from({ length: end - file }, (_, index) => file + index);
  }

  /** The files that an import would know by this name: `a/name.py`, `name/__init__.py`, `name/index.ts`. */
  filesNamed(name: string): readonly number[] {
    if (!this.byName) {
      const byName = new Map<string, number[]>();
      this.documents.paths.forEach((path, file) => {
        append(byName, moduleParts(path).at(-1) ?? "", at(this.documents.starts, file));
      });
      this.byName = byName;
    }
    return this.byName.get(name) ?? [];
  }
}

/** A path's names without the extension, and without a last name that only stands for the folder. */
export function moduleParts(path: string): string[] {
  const parts = path.replace(/\.\w+$/, "").split("/");
  return parts.length > 1 && isFolderModule(parts.at(-1) ?? "") ? parts.slice(0, -1) : parts;
}
