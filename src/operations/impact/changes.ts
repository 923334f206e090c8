// Compares the definitions and routes of two revisions, and says how each has changed.
import { compare, ensure, groupBy } from "../../graph/collections.ts";
import type { GraphNode } from "../../graph/types.ts";
import { drift } from "../../hierarchy/drift.ts";
import { routeNode, type StoredNode } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";

export type ChangeKind = "added" | "removed" | "modified" | "moved" | "drifted" | "cosmetic";

export interface Change {
  id: string;
  change: ChangeKind;
  kind: GraphNode["kind"];
  /** The ID that a moved or renamed node had. */
  from?: string;
  /** Other packages can use it, and it is new, gone, moved or has another signature. */
  api?: true;
}

/** A file or definition in one revision. */
export interface Version {
  node: StoredNode;
  /** The hash of its own code: for a file or a class, without its members. */
  code: string;
  /** Its text and docs, which show a cosmetic change. */
  text: string;
  /** What stands before its name, such as decorators with their arguments. */
  lead: string;
  /** All that stands before its body. */
  header: string;
  /** For a function with local functions: its text without their bodies. */
  shell: string | undefined;
  /** Its signature, if other packages can use it. */
  api: string | undefined;
  /** The ID of what holds it. */
  parent: string | undefined;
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
    const text = textOf(path) ?? "";
    const entries = new Map(outline.entries.map((entry) => [entry.localId, entry]));
    const nodes = store.nodes.inFile(path);
    const ids = new Map(nodes.map(({ n, id }) => [n, id]));
    const edges = groupBy(store.links.fromFile(nodes[0]?.n ?? 0), (edge) => edge.source);
    const [lines, children] = [text.split(/\r?\n/), groupBy(nodes, (node) => node.parent)];
    const hidden = new Set<number | undefined>();
    for (const node of nodes) {
      const entry = entries.get(node.localId);
      const holdsMembers = node.kind === "class" || node.kind === "file";
      const inner = (children.get(node.n) ?? []).flatMap(({ localId }) => entries.get(localId) ?? []);
      const isApi = entry?.public && !entry.isTest && node.role === "source" && !hidden.has(node.parent);
      if (entry && !(isApi && holdsMembers)) hidden.add(node.n);
      versions.set(node.id, {
        node,
        code: entry ? (entry.ownHash ?? entry.hash) : outline.topLevelHash,
        text: [(entry ?? outline).doc, ...ownLines(lines, node, holdsMembers ? children.get(node.n) : [])].join("\n"),
        lead: entry?.decorators.length
          ? text.slice(entry.span[0], (entry.nameSpan ?? entry.body)?.[0]).replace(/\s/g, "")
          : "",
        header: entry?.body ? text.slice(entry.span[0], entry.body[0]).replace(/\s/g, "") : "",
        shell: entry && !holdsMembers ? shellOf(text, entry, inner) : undefined,
        // A variable's signature holds its value.
        api: isApi ? (node.kind === "variable" ? "" : entry.signature.replace(/\s/g, "")) : undefined,
        parent: node.parent === undefined ? undefined : ids.get(node.parent),
        targets: (edges.get(node.n) ?? [])
          .map(({ target }) => ensure(ids, target, () => store.nodes.at(target).id))
          .sort(compare),
      });
    }
  }
  return versions;
}

function shellOf(text: string, { span }: OutlineEntry, inner: OutlineEntry[]): string | undefined {
  const bodies = inner.flatMap(({ kind, body }) => (kind === "function" && body ? [body] : []));
  const cuts = [span[0], ...bodies.flat(), span[1]];
  return bodies.length > 0
    ? cuts.map((start, i) => (i % 2 ? "\0" : text.slice(start, cuts[i + 1]))).join("")
    : undefined;
}

/** A route is what it leads to. A handler that is written in place has no node, so its text counts instead. */
export function routeVersions(
  store: Store,
  paths: string[],
  textOf: (path: string) => string | undefined,
): Map<string, Version> {
  const lines = new Map(paths.map((path) => [path, textOf(path)?.split("\n")]));
  return new Map(
    store.routes.all().map((route): [string, Version] => {
      const inline = route.inline ? lines.get(route.path)?.slice(route.lines[0] - 1, route.lines[1]) : undefined;
      const handlers = route.inline ? [] : store.links.from(route.n).map(({ target }) => store.nodes.at(target).id);
      const code = inline ? inline.join("").replace(/\s/g, "") : handlers.sort(compare).join();
      return [
        route.id,
        {
          node: routeNode(route),
          code,
          text: "",
          lead: "",
          header: "",
          shell: undefined,
          api: undefined,
          parent: undefined,
          targets: [],
        },
      ];
    }),
  );
}

export function compareRoutes(before: Map<string, Version>, after: Map<string, Version>): Change[] {
  return [...new Map([...before, ...after])].flatMap(([id, { node }]): Change[] => {
    const [old, now] = [before.get(id), after.get(id)];
    // Tests declare many routes under one ID, and their numbers shift with any edit.
    if (node.role !== "source" || old?.code === now?.code) return [];
    return [{ id, change: !old ? "added" : now ? "modified" : "removed", kind: "route" }];
  });
}

/** The lines of a node that are not blank and lie in none of its members, which come in source order. */
function ownLines(lines: string[], { lines: [first, last] }: StoredNode, members: StoredNode[] = []): string[] {
  let next = first;
  const own = members.flatMap((member) => {
    const gap = lines.slice(next - 1, member.lines[0] - 1);
    next = Math.max(next, member.lines[1] + 1);
    return gap;
  });
  return [...own, ...lines.slice(next - 1, last)].filter((line) => line.trim());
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
  for (const change of changes) {
    const [old, now] = [before.get(change.from ?? change.id)?.api, after.get(change.id)?.api];
    if (change.change !== "cosmetic" && (old !== now || (change.from && now !== undefined))) change.api = true;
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
