import { append } from "../graph/collections.ts";
import { fileId } from "../graph/ids.ts";
import type { DefinitionKind } from "../graph/types.ts";
import { isNamedAsGenerated } from "../hierarchy/apart.ts";
import type { StoredFile } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import type { CodeIndex, Entry } from "./place-input.ts";

/** The stored code, as placing reads it. */
export function codeIndex(store: Store): CodeIndex {
  const { files, nodes, links, sql } = store;
  const file = (path: string): Entry => {
    const { n, role, title, generated: saysSo } = files.get(path) as StoredFile;
    const { lines, derived } = nodes.at(n);
    const generated = role === "source" && (isNamedAsGenerated(path) || saysSo === 1);
    return { id: fileId(path), path, kind: "file", role, generated, title, lineCount: lines[1], features: derived };
  };
  return {
    file,
    definitions: (path) => {
      const owner = file(path);
      return nodes
        .inFile(path)
        .slice(1)
        .map(({ id, name, kind, lines, derived }) => ({
          ...owner,
          id,
          kind: kind as DefinitionKind,
          title: name,
          lineCount: lines[1] - lines[0] + 1,
          features: derived,
        }));
    },
    clones: () => store.clones(),
    uses: () => {
      const uses = new Map<string, string[]>();
      for (const [user, used] of links.filePairs()) append(uses, user, used);
      return uses;
    },
    usesChecksum: () => {
      const mixed = "(source * 48271 + target) % 2147483647";
      return (
        sql.column<string>(`SELECT count(*) || ' ' || sum((${mixed}) * (${mixed}) % 2147483629) FROM file_edges`)[0] ??
        ""
      );
    },
  };
}
