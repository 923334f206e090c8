import type { DefinitionKind } from "../graph/types.ts";
import type { StoredFile } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import type { CodeIndex } from "./place-input.ts";

/** The stored code, as placing reads it. */
export function codeIndex({ files, nodes, links, sql }: Store): CodeIndex {
  const fileAt = (path: string): StoredFile => files.get(path) as StoredFile;
  return {
    paths: () => files.paths(),
    profile: (path) => {
      const { n, role, title } = fileAt(path);
      const { lines, derived } = nodes.at(n);
      const query = `SELECT replace(group_concat(derived, ' ' ORDER BY first, localId), char(10), ' ')
        FROM nodes WHERE file = ?1 AND n != ?1`;
      const text = role === "source" ? (sql.column<string | null>(query, n)[0] ?? "") : "";
      return {
        path,
        role,
        title,
        text,
        lineCount: lines[1],
        features: derived,
        uses: links.filesLinkedWith(n, "dependencies"),
      };
    },
    users: (path) => links.filesLinkedWith(fileAt(path).n, "dependents"),
    definitions: (path) =>
      nodes
        .inFile(path)
        .slice(1)
        .map(({ id, name, kind, parent, file, lines, derived }) => ({
          id,
          name,
          kind: kind as DefinitionKind,
          topLevel: parent === file,
          lineCount: lines[1] - lines[0] + 1,
          features: derived,
        })),
    linkedFiles: (id) => {
      const node = nodes.get(id);
      const own = "SELECT n FROM nodes WHERE file = ?1 AND (n = ?2 OR parent = ?2)";
      const query = `SELECT path FROM (
          SELECT target AS other FROM edges WHERE source IN (${own})
          UNION ALL SELECT source FROM edges WHERE target IN (${own})
        ) JOIN nodes ON nodes.n = other JOIN files ON files.n = nodes.file ORDER BY path`;
      return node ? sql.column(query, node.file, node.n) : [];
    },
  };
}
