// The part of an answer that lies in other repositories: who uses some nodes there, and what those nodes use there.
import { compare, groupBy } from "../graph/collections.ts";
import type { Context } from "../indexer/query-context.ts";
import { ecosystemsOf } from "../languages/ecosystem.ts";
import { LANGUAGE_NAMES } from "../languages/registry.ts";
import { counted, fitting, number } from "../operations/shared/format.ts";
import { dependentsOf } from "../operations/shared/neighbors.ts";
import { resolveMany } from "../operations/shared/resolve-many.ts";
import { releaseName } from "../operations/shared/versions.ts";
import { type OtherVersion, versionLines } from "../operations/shared/versions-text.ts";
import type { StoredNode } from "../store/nodes.ts";
import type { Store } from "../store/store.ts";
import { withIds } from "./choose.ts";
import type { Sql } from "./database.ts";
import { type Crossing, importedBy, importersOf, MAX_USES, type Open } from "./imports.ts";
import { type Row, shortCommit, whyStale } from "./registry.ts";
import { requestedBy, requestersOf } from "./requests.ts";

export interface Question {
  entities: string[];
  direction?: string;
  tests?: boolean;
  budget: number;
}

/** Names the commit that an answer describes, and says if that may not be the branch's latest. */
export function heading(row: Row): string {
  const stale = whyStale(row);
  return `${row.name}${row.commit ? ` at ${shortCommit(row.commit)}` : ""}${stale ? ` (${stale})` : ""}`;
}

/** A file or class stands for all that it holds. */
function withMembers(store: Store, node: StoredNode): StoredNode[] {
  if (node.kind !== "file" && node.kind !== "class") return [node];
  const start = node.kind === "file" ? "" : `${node.id}.`;
  return store.nodes.inFile(node.path).filter(({ id }) => id === node.id || id.startsWith(start));
}

/** To call a class is to call its constructor, to call a method may run an override, and a route runs its handler. */
function withEntrances(store: Store, nodes: StoredNode[]): StoredNode[] {
  const entrances = nodes.flatMap((node) => [
    ...(node.isConstructor && node.parent !== undefined ? [node.parent] : []),
    ...store.links.from(node.n).flatMap(({ kind, target }) => (kind === "overrides" ? target : [])),
    ...dependentsOf(store, node).flatMap((user) => (user.node.kind === "route" ? user.node.n : [])),
  ]);
  return [...nodes, ...[...new Set(entrances)].map((n) => store.nodes.at(n))];
}

export async function nodesNamed(context: Context, entities: string[]): Promise<StoredNode[]> {
  // Some lines of a file can be fetched, and are no node.
  const ids = await resolveMany(context, entities, { folders: true }).catch((): string[] => []);
  return ids.flatMap((id) => context.store.nodes.get(id) ?? []).flatMap((node) => withMembers(context.store, node));
}

export async function crossingsText(sql: Sql, open: Open, row: Row, question: Question): Promise<string[]> {
  const { direction = "both", tests = true, budget } = question;
  const wantsUsers = !/^(dependencies|upstream)$/.test(direction);
  const { sources = [], users = [] } =
    (await open(row.id, async (context) => {
      const nodes = await nodesNamed(context, question.entities);
      const targets = wantsUsers ? withEntrances(context.store, nodes) : [];
      const routes = targets.flatMap(({ id, kind }) => (kind === "route" ? id : []));
      const importers = targets.length > routes.length ? await importersOf(sql, context, row, targets) : [];
      return { sources: nodes.map(({ id }) => id), users: [...importers, ...(await requestersOf(sql, row, routes))] };
    })) ?? {};
  if (sources.length === 0) return [];
  const used = /^(dependents|downstream)$/.test(direction)
    ? []
    : [...(await importedBy(sql, open, row, sources)), ...(await requestedBy(sql, row, sources))];
  const shown = users.filter(({ test }) => tests || !test);
  const rows = await withIds(
    sql,
    [...shown, ...used].flatMap(({ user, provider }) => [user, provider]),
  );
  const share = budget / (used.length > 0 && shown.length > 0 ? 2 : 1);
  const none = wantsUsers && shown.length === 0 ? ["No other repository of the hub is known to use it directly."] : [];
  return [
    ...listed("Uses in other repositories", used, "provider", rows, share),
    ...listed("Used directly by other repositories", shown, "user", rows, share),
    ...none,
    ...versionLines({ otherVersions: await otherVersions(sql, [...shown, ...used], rows) }),
  ];
}

function listed(
  title: string,
  all: Crossing[],
  far: "user" | "provider",
  rows: Map<number, Row>,
  budget: number,
): string[] {
  if (all.length === 0) return [];
  const distinct = [...groupBy(all, (each) => [each[far], each.source, each.target, each.kind].join()).values()].map(
    (same) => same.find(({ possible }) => !possible) ?? (same[0] as Crossing),
  );
  const ordered = distinct.toSorted(
    (a, b) => Number(a.possible) - Number(b.possible) || Number(a.test) - Number(b.test) || compare(a.source, b.source),
  );
  const groups = groupBy(ordered, (each) => rows.get(each[far]) as Row);
  const hasSeveral = new Set(all.map(({ target }) => target)).size > 1;
  const lines = [...groups].flatMap(([row, some]) => [
    `  ${heading(row)}`,
    ...some.map(({ source, target, kind, sites, possible }) => {
      const [arrow, id] = far === "user" ? ["←", source] : ["→", target];
      const end = far === "user" && hasSeveral ? ` to ${target.slice(target.indexOf(":") + 1)}` : "";
      return `    ${possible ? "? possible" : `${arrow} ${kind}`} ${row.name}/${id} [${sites.slice(0, 4).join(", ")}]${end}`;
    }),
  ]);
  const kept = fitting(lines, budget);
  const count = `${all.length >= MAX_USES ? "at least " : ""}${number(distinct.length)} in ${counted(groups.size, "repository", "repositories")}`;
  return [`${title} (${count}):`, ...kept, ...(kept.length < lines.length ? ["  … Raise the budget for more."] : [])];
}

async function otherVersions(sql: Sql, crossings: Crossing[], rows: Map<number, Row>): Promise<OtherVersion[]> {
  const ecosystems = await ecosystemsOf(LANGUAGE_NAMES);
  const found: OtherVersion[] = [];
  for (const [through, some] of groupBy(crossings, (each) => each.through)) {
    const ecosystem = ecosystems.find(({ name }) => name === through?.ecosystem);
    if (!through || !ecosystem) continue;
    const pins = await sql.all<{ repository: number; manifest: string; range: string }>(
      "SELECT * FROM rpgraph.requirements WHERE repository = ANY($1) AND name = $2 AND ecosystem = $3 ORDER BY repository",
      ...[some.map(({ user }) => user), through.name, through.ecosystem],
    );
    const offer = {
      package: through.name,
      repository: rows.get(through.repository)?.name ?? "",
      checkedOut: releaseName(through.release),
    };
    for (const [range, users] of groupBy(pins, (pin) => pin.range)) {
      if (await ecosystem.accepts(range, through.release)) continue;
      found.push(
        ...users.map(({ repository, manifest }) => ({
          ...offer,
          pinned: range,
          manifest: `${rows.get(repository)?.name}/${manifest}`,
        })),
      );
    }
  }
  return found;
}
