import { compare, groupBy } from "../../graph/collections.ts";
import type { GraphNode } from "../../graph/types.ts";
import { drift } from "../../hierarchy/drift.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";

export type ChangeKind = "added" | "removed" | "modified" | "moved" | "drifted" | "cosmetic";

export interface Change {
  id: string;
  change: ChangeKind;
  kind: GraphNode["kind"];
  /** The ID that a moved or renamed node had. */
  from?: string;
}

/** A file or definition in one revision. */
export interface Version {
  node: StoredNode;
  /** The hash of its own code: for a file or a class, without its members. */
  code: string;
  /** Its text and docs, which show a cosmetic change. */
  text: string;
  /** The IDs that it depends on. */
  targets: string[];
}

export function versionsOf(
  store: Store,
  paths: string[],
  textOf: (path: string) => string | undefined,
): Map<string, Version> {
  const versions = new Map<string, Version>();
  for (const path of paths) {
    const outline = store.outline(path);
    if (!outline) continue;
    const lines = (textOf(path) ?? "").split(/\r?\n/);
    const entries = new Map(outline.entries.map((entry) => [entry.localId, entry]));
    const nodes = store.nodes.inFile(path);
    const children = groupBy(nodes, (node) => node.parent);
    for (const node of nodes) {
      const entry = entries.get(node.localId);
      const members = node.kind === "class" || node.kind === "file" ? (children.get(node.n) ?? []) : [];
      const isOwn = (line: number): boolean =>
        !members.some((member) => member.lines[0] <= line && line <= member.lines[1]);
      const own = lines
        .slice(node.lines[0] - 1, node.lines[1])
        .filter((text, i) => text.trim() && isOwn(node.lines[0] + i));
      versions.set(node.id, {
        node,
        code: entry ? (entry.ownHash ?? entry.hash) : outline.topLevelHash,
        text: [(entry ?? outline).doc, ...own].join("\n"),
        targets: store.links
          .from(node.n)
          .map((edge) => store.nodes.at(edge.target).id)
          .sort(compare),
      });
    }
  }
  return versions;
}

export function compareVersions(
  before: Map<string, Version>,
  after: Map<string, Version>,
  driftThreshold: number,
): Change[] {
  const gone = [...before.values()].filter(({ node }) => !after.has(node.id));
  const fresh = [...after.values()].filter(({ node }) => !before.has(node.id));
  const moves = findMoves(gone, fresh);
  const moved = new Set(moves.values());

  const changes = gone.flatMap(({ node: { id, kind } }): Change[] =>
    moved.has(id) ? [] : [{ id, change: "removed", kind }],
  );
  for (const [id, now] of after) {
    const { kind } = now.node;
    const from = moves.get(id);
    const old = before.get(id);
    if (from) changes.push({ id, change: "moved", kind, from });
    else if (!old) changes.push({ id, change: "added", kind });
    else if (old.code !== now.code) {
      const drifted = kind !== "file" && drift(old.node.derived, now.node.derived) > driftThreshold;
      changes.push({ id, change: drifted ? "drifted" : "modified", kind });
    } else if (old.text !== now.text && (kind !== "file" || old.node.hash === now.node.hash)) {
      changes.push({ id, change: "cosmetic", kind });
    }
  }
  return changes.sort((a, b) => compare(a.id, b.id));
}

/** New IDs with their old ones: the same code, told from its twins by its name where it has any. */
function findMoves(gone: Version[], fresh: Version[]): Map<string, string> {
  const moves = new Map<string, string>();
  const keys = [
    ({ node }: Version): string => `${node.kind} ${node.hash} ${node.localId || node.name}`,
    ({ node }: Version): string => `${node.kind} ${node.hash} ${node.name}`,
    // Two variables may well have one value by chance.
    ({ node }: Version): string => `${node.kind} ${node.hash} ${node.kind === "variable" ? node.path : ""}`,
  ];
  for (const keyOf of keys) {
    const taken = new Set(moves.values());
    const olds = groupBy(
      gone.filter(({ node }) => !taken.has(node.id)),
      keyOf,
    );
    for (const [key, [now, ...twins]] of groupBy(
      fresh.filter(({ node }) => !moves.has(node.id)),
      keyOf,
    )) {
      const [old, ...rivals] = olds.get(key) ?? [];
      if (now && old && twins.length + rivals.length === 0) moves.set(now.node.id, old.node.id);
    }
  }
  return moves;
}
