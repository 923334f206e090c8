// Ties the names that one repository uses to the definitions of another. The catalogue holds each use under the name
// that its importer knows, and the linker of the repository that offers the package says what that name stands for.
import { ensure, groupBy } from "../graph/collections.ts";
import type { Context } from "../indexer/query-context.ts";
import { storedWorkspace } from "../indexer/stored-workspace.ts";
import type { Release } from "../languages/ecosystem.ts";
import { offeredAs } from "../link/outside.ts";
import type { StoredNode } from "../store/nodes.ts";
import { readText } from "../workspace/read.ts";
import type { Sql } from "./database.ts";
import type { Row } from "./registry.ts";

/** More uses than any answer has room for. */
export const MAX_USES = 200;
const MAX_PROVIDERS = 8;

export interface PackageRow {
  repository: number;
  family: string;
  ecosystem: string;
  name: string;
  manifest: string;
  private: boolean;
  release: Release;
  imports: string[];
}

/** An edge between two repositories. */
export interface Crossing {
  user: number;
  source: string;
  provider: number;
  target: string;
  kind: string;
  sites: number[];
  test: boolean;
  /** The target is one of several, or only the name fits. */
  possible: boolean;
  through?: PackageRow;
}

interface UseRow {
  repository: number;
  name: string;
  source: string;
  kind: string;
  sites: number[];
  test: boolean;
}

export type Open = <T>(repository: number, work: (context: Context) => Promise<T>) => Promise<T | undefined>;

/** The starts of a name that a package could be imported as. */
const startsOf = (name: string): string[] => [
  ...[...name.matchAll(/[./(]/g)].map(({ index }) => name.slice(0, index)),
  name,
];

/** The IDs that each name stands for in a package. A snapshot never changes, so they are kept with it. */
async function resolver(
  { root, store }: Context,
  { family, manifest }: PackageRow,
): Promise<(name: string) => string[]> {
  const workspace = await store.memo("workspace", () => storedWorkspace(store, (path) => readText(root, path)));
  const known = store.memo(`offered ${manifest}`, () => new Map<string, string[]>());
  const folder = manifest.replace(/[^/]*$/, "");
  const inside = store.memo(`inside ${manifest}`, () =>
    store.files
      .all()
      .find(
        ({ path, role, language }) =>
          path.startsWith(folder) && role === "source" && workspace.sources.rules.get(language)?.family === family,
      ),
  );
  return (name) =>
    inside ? ensure(known, name, () => offeredAs(workspace, inside.path, manifest, name.slice(family.length + 1))) : [];
}

/** Steps from one name to the next in the index, so the cost follows the size of the API and not that of the hub. */
async function namesUsed(sql: Sql, { imports }: PackageRow): Promise<string[]> {
  const rows = await sql.all<{ name: string }>(
    `WITH RECURSIVE found(name, last) AS (
       SELECT (SELECT min(name) FROM rpgraph.uses WHERE name >= start), start || '0' FROM unnest($1::text[]) start
       UNION ALL SELECT (SELECT min(name) FROM rpgraph.uses WHERE name > found.name), last FROM found WHERE name < last
     ) SELECT DISTINCT name FROM found WHERE name < last`,
    imports,
  );
  return rows.map(({ name }) => name);
}

/** Which of the packages, that all have a name, a repository may mean. */
async function meantBy(sql: Sql, users: number[], packages: PackageRow[]): Promise<(user: number) => PackageRow[]> {
  const query = "SELECT repository, name FROM rpgraph.requirements WHERE repository = ANY($1) AND name = ANY($2)";
  const names = packages.map(({ name }) => name);
  const needed = packages.length > 1 || packages[0]?.private;
  const rows = needed ? await sql.all<{ repository: number; name: string }>(query, users, names) : [];
  return (user) => {
    const required = packages.filter(({ name }) => rows.some((row) => row.repository === user && row.name === name));
    return required.length > 0 ? required : packages.filter((each) => !each.private);
  };
}

/** The uses of some nodes by other repositories. */
export async function importersOf(sql: Sql, context: Context, row: Row, nodes: StoredNode[]): Promise<Crossing[]> {
  const wanted = new Set(nodes.map(({ id }) => id));
  const found: Crossing[] = [];
  for (const own of await sql.all<PackageRow>("SELECT * FROM rpgraph.packages WHERE repository = $1", row.id)) {
    const resolve = await resolver(context, own);
    const targetOf = (name: string): string | undefined => resolve(name).find((id) => wanted.has(id));
    const names = (await namesUsed(sql, own)).filter(targetOf);
    const uses = await sql.all<UseRow>(
      `SELECT * FROM rpgraph.uses WHERE name = ANY($1) AND repository != $2 ORDER BY test, repository, source LIMIT ${MAX_USES}`,
      ...[names, row.id],
    );
    const rivals = await sql.all<PackageRow>(
      `SELECT * FROM rpgraph.packages p WHERE imports && $1 AND repository != $2 AND EXISTS (
         SELECT FROM rpgraph.names n WHERE n.repository = p.repository AND n.name = ANY($3) AND exported) LIMIT ${MAX_PROVIDERS}`,
      ...[[...new Set(names.flatMap(startsOf))], row.id, nodes.map(({ name }) => name)],
    );
    const meant = await meantBy(sql, [...new Set(uses.map(({ repository }) => repository))], [own, ...rivals]);
    for (const { repository: user, name, ...use } of uses) {
      const [packages, target] = [meant(user), targetOf(name) ?? ""];
      if (packages.includes(own))
        found.push({ ...use, user, provider: row.id, target, possible: packages.length > 1, through: own });
    }
    const inside = nodes.filter(
      ({ path, kind }) => kind === "method" && path.startsWith(own.manifest.replace(/[^/]*$/, "")),
    );
    if (inside.length > 0) found.push(...(await namesakesOf(sql, own, inside)));
  }
  return found;
}

/** The unresolved calls of a method's name, in the repositories that import its package. */
async function namesakesOf(sql: Sql, own: PackageRow, methods: StoredNode[]): Promise<Crossing[]> {
  const rows = await sql.all<{ repository: number; name: string; uses: Pick<UseRow, "source" | "sites" | "test">[] }>(
    `SELECT * FROM rpgraph.unresolved u WHERE name = ANY($1) AND repository != $2 AND EXISTS (
       SELECT FROM unnest($3::text[]) start, rpgraph.uses
       WHERE uses.repository = u.repository AND uses.name >= start AND uses.name < start || '0') LIMIT ${MAX_USES}`,
    ...[methods.map(({ name }) => name), own.repository, own.imports],
  );
  return rows.flatMap(({ repository: user, name, uses }) => {
    const target = methods.find((method) => method.name === name)?.id ?? "";
    return uses.map((use) => ({ ...use, user, provider: own.repository, target, kind: "invokes", possible: true }));
  });
}

/** What some nodes use of other repositories. */
export async function importedBy(sql: Sql, open: Open, row: Row, sources: string[]): Promise<Crossing[]> {
  const uses = await sql.all<UseRow>(
    "SELECT * FROM rpgraph.uses WHERE repository = $1 AND source = ANY($2)",
    row.id,
    sources,
  );
  const byName = groupBy(uses, ({ name }) => name);
  const packages = await sql.all<PackageRow>(
    `SELECT * FROM rpgraph.packages WHERE imports && $1 AND repository != $2 ORDER BY repository LIMIT ${MAX_PROVIDERS}`,
    ...[[...new Set([...byName.keys()].flatMap(startsOf))], row.id],
  );
  const resolvers = new Map<PackageRow, Map<string, string[]> | undefined>();
  for (const each of packages) {
    const names = [...byName.keys()].filter((name) => startsOf(name).some((start) => each.imports.includes(start)));
    const resolveAll = async (context: Context): Promise<Map<string, string[]>> => {
      const resolve = await resolver(context, each);
      return new Map(names.map((name) => [name, resolve(name)]));
    };
    resolvers.set(each, await open(each.repository, resolveAll));
  }
  const found: Crossing[] = [];
  for (const [name, some] of byName) {
    const targetsIn = (each: PackageRow): string[] => resolvers.get(each)?.get(name) ?? [];
    const offering = packages.filter((each) => targetsIn(each).length > 0);
    const meant = (await meantBy(sql, [row.id], offering))(row.id);
    for (const through of meant) {
      const ends = { user: row.id, provider: through.repository, possible: meant.length > 1, through };
      found.push(...some.flatMap((use) => targetsIn(through).map((target) => ({ ...use, ...ends, target }))));
    }
  }
  return found;
}
