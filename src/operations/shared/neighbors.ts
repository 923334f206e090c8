// The direct dependencies and users of a node, with the users that it has through a base method or its class.
import { append, compare, ensure } from "../../graph/collections.ts";
import { definitionId } from "../../graph/ids.ts";
import type { GraphEdge } from "../../graph/types.ts";
import { walk } from "../../graph/walk.ts";
import { languageFamily } from "../../languages/registry.ts";
import { mayRun } from "../../link/untraced.ts";
import type { StoredEdge } from "../../store/links.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { StoredCall } from "../../store/relations.ts";
import { ANY_ROUTE } from "../../store/routes.ts";
import type { Store } from "../../store/store.ts";
import { cloneTies } from "./clone-ties.ts";

const CROWD = 50;

/** An edge into a node, or into another node whose users are its users too. */
export interface Dependency extends GraphEdge {
  /** The method that `to` overrides, or the class that it constructs, where that is what `from` names. */
  via?: string;
}

export interface Neighbor {
  node: StoredNode;
  edge: Dependency;
}

/** A use of the node's name that could be neither tied to it nor ruled out. */
export interface PossibleUse {
  from: string;
  to: string;
  sites: number[];
}

function productionFirst(a: StoredNode, b: StoredNode): number {
  return Number(a.role !== "source") - Number(b.role !== "source") || compare(a.id, b.id);
}

function toEdge(from: string, to: string, { kind, basis, sites }: StoredEdge): Dependency {
  return sites.length > 0 ? { from, to, kind, basis, sites } : { from, to, kind, basis };
}

/** In source order. */
export function dependenciesOf(store: Store, node: StoredNode): Neighbor[] {
  return store.links
    .from(node.n)
    .map((edge) => {
      const target = store.nodes.at(edge.target);
      return { node: target, edge: toEdge(node.id, target.id, edge) };
    })
    .sort((a, b) => (a.edge.sites?.[0] ?? 0) - (b.edge.sites?.[0] ?? 0) || compare(a.node.id, b.node.id));
}

/** Direct users first, then those of the methods that it overrides and of the class that it constructs. */
export function dependentsOf(store: Store, node: StoredNode): Neighbor[] {
  return new UserFinder(store).dependents(node);
}

/** Edges into one node, production code first. */
interface Uses {
  target: StoredNode;
  users: { source: StoredNode; edge: StoredEdge }[];
}

/**
 * Finds the users of many nodes, for one query. Each override has all the callers of the method above it, and each
 * namesake all the unresolved uses of the name. A crowd of those is given for the first node only: a walk reaches the
 * same nodes, and does not grow by the product of the two.
 */
export class UserFinder {
  private readonly store: Store;
  private readonly dispatched = new Map<number, Uses>();
  private readonly given = new Set<Uses | string>();

  constructor(store: Store) {
    this.store = store;
  }

  dependents(node: StoredNode): Neighbor[] {
    return this.read(node)();
  }

  /** Reads the index now. The function that it returns gives the dependents, whatever the index holds by then. */
  read(node: StoredNode): () => Neighbor[] {
    const { store } = this;
    const direct = this.usesOf(node, () => true);
    const bases = node.kind === "method" ? overriddenBy(store, node.n) : [];
    const indirect = [
      ...bases.map((n) => ensure(this.dispatched, n, () => this.dispatchesTo(n))),
      ...constructedBy(store, node).map((type) => this.usesOf(type, ({ kind }) => kind === "invokes")),
    ];
    return () => {
      const found = direct.users.map(({ source, edge }) => ({ node: source, edge: toEdge(source.id, node.id, edge) }));
      const seen = new Set(found.map((each) => each.node.n)).add(node.n);
      for (const uses of indirect) {
        if (this.given.has(uses)) continue;
        if (uses.users.length > CROWD) this.given.add(uses);
        for (const { source, edge } of uses.users) {
          if (seen.has(source.n)) continue;
          seen.add(source.n);
          found.push({ node: source, edge: { ...toEdge(source.id, node.id, edge), via: uses.target.id } });
        }
      }
      return found;
    };
  }

  possible(node: StoredNode): PossibleUse[] {
    const key = `${familyOf(this.store, node)} ${node.name}`;
    if (this.given.has(key)) return [];
    const uses = possibleUsesOf(this.store, node);
    if (uses.length > CROWD) this.given.add(key);
    return uses;
  }

  /** An override that calls the method it overrides reaches that one only, never a sibling. */
  private dispatchesTo(method: number): Uses {
    return this.usesOf(
      this.store.nodes.at(method),
      ({ kind, source }) =>
        (kind === "invokes" || kind === "references") && !overriddenBy(this.store, source).includes(method),
    );
  }

  private usesOf(target: StoredNode, counts: (edge: StoredEdge) => boolean): Uses {
    const edges = this.store.links.to(target.n).filter(counts);
    const users = edges.map((edge) => ({ source: this.store.nodes.at(edge.source), edge }));
    return { target, users: users.sort((a, b) => productionFirst(a.source, b.source)) };
  }
}

/** The methods that a method overrides, at any height. */
function overriddenBy(store: Store, method: number): number[] {
  const above = walk([method], (n) =>
    store.links.from(n).flatMap((edge) => (edge.kind === "overrides" ? [{ node: edge.target, edge }] : [])),
  );
  return [...above.keys()].slice(1);
}

/** The class of a constructor, and the subclasses that have no constructor of their own. */
function constructedBy(store: Store, method: StoredNode): StoredNode[] {
  if (!method.isConstructor || method.parent === undefined) return [];
  const parent = store.nodes.at(method.parent);
  const owners = parent.kind === "class" ? [parent] : classesOutside(store, method);
  const inheritsIt = (n: number): boolean =>
    !store.nodes.childrenOf(store.nodes.at(n)).some((each) => each.isConstructor);
  const subclasses = walk(
    owners.map((owner) => owner.n),
    (n) =>
      store.links
        .to(n)
        .flatMap((edge) => (edge.kind === "inherits" && inheritsIt(edge.source) ? [{ node: edge.source, edge }] : [])),
  );
  return [...subclasses.keys()].map((n) => store.nodes.at(n));
}

/** The class of a constructor that is defined outside it: one of its name that its file uses. */
function classesOutside(store: Store, method: StoredNode): StoredNode[] {
  const used = new Set([method.path, ...store.links.filesLinkedWith(method.file, "dependencies")]);
  return store.nodes.named(method.name).filter((node) => node.kind === "class" && used.has(node.path));
}

/** Unresolved uses of a definition's name, in the languages that could reach it. */
export function possibleUsesOf(store: Store, node: StoredNode): PossibleUse[] {
  if (node.kind === "file" || isLocal(store, node)) return [];
  const sites = new Map<number, number[]>();
  const names = node.kind === "route" ? [node.name, ANY_ROUTE] : [node.name];
  for (const { source, line } of names.flatMap((name) => store.links.unresolvedNamed(name)))
    append(sites, source, line);
  for (const { source, line } of untracedCallsOf(store, node)) append(sites, source, line);
  const [family, mayUse] = [familyOf(store, node), cloneTies(store)];
  return [...sites.keys()]
    .map((n) => store.nodes.at(n))
    .filter((source) => node.kind === "route" || (familyOf(store, source) === family && mayUse(source.path, node.path)))
    .sort(productionFirst)
    .map(({ id, n }) => ({ from: id, to: node.id, sites: [...new Set(sites.get(n))].sort((a, b) => a - b) }));
}

/** The calls of a method's name on a library's object that may run it all the same. */
function untracedCallsOf(store: Store, method: StoredNode): StoredCall[] {
  const calls = method.kind === "method" ? store.relations.untracedNamed(method.name) : [];
  if (calls.length === 0) return [];
  const entries = store.outline(method.path)?.entries ?? [];
  const index = entries.findIndex(({ localId }) => localId === method.localId);
  const owner = ownerOf(store, method, index);
  const key = store.files.get(method.path)?.key ?? "";
  const isVisible = entries[index]?.public || store.parses.hints(key).tags.visible?.includes(index) === true;
  const users = new Set(owner ? store.links.to(owner.n).map(({ source }) => store.nodes.at(source).file) : []);
  return calls.filter((call) =>
    mayRun(call, {
      className: owner?.name,
      isVisible,
      isClassUsed: () => users.has(store.nodes.at(call.source).file),
    }),
  );
}

/** `index` is the method's place in its file's outline. */
function ownerOf(store: Store, method: StoredNode, index: number): StoredNode | undefined {
  const attached = store.relations.of(method.file).attached.find((each) => each.index === index);
  if (attached) return attached.owner && store.nodes.get(definitionId(...attached.owner));
  return method.parent === undefined || method.parent === method.file ? undefined : store.nodes.at(method.parent);
}

/** A function inside a function cannot be named from outside. */
function isLocal(store: Store, node: StoredNode): boolean {
  const parent = node.parent === undefined ? undefined : store.nodes.at(node.parent);
  return node.kind === "function" && (parent?.kind === "function" || parent?.kind === "method");
}

function familyOf(store: Store, { path }: StoredNode): string {
  const language = (store.files.get(path) ?? store.files.resources.get(path))?.language;
  return language ? languageFamily(language) : "";
}
