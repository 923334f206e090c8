// The hub's tables. A released migration never changes: add another to the list.
import { RpgraphError } from "../graph/errors.ts";
import type { Sql } from "./database.ts";

export const JOBS_SCHEMA = "rpgraph_jobs";
/** The first key of the hub's advisory locks. The second is a repository's ID, or 0 for the schema. */
export const LOCKS = 0x72706772;

const OWNER = "repository integer NOT NULL REFERENCES rpgraph.repositories ON DELETE CASCADE";

export const MIGRATIONS: string[] = [
  `CREATE TABLE rpgraph.repositories (
     id serial PRIMARY KEY, name text NOT NULL UNIQUE, url text NOT NULL, branch text,
     due_at timestamptz NOT NULL DEFAULT now(), queued_at timestamptz, checked_at timestamptz, head text, error text,
     commit text, build text, published_at timestamptz, files integer, serves boolean
   );
   CREATE TABLE rpgraph.snapshots (
     ${OWNER}, kind text, part integer, bytes bytea NOT NULL, PRIMARY KEY (repository, kind, part)
   );
   ALTER TABLE rpgraph.snapshots ALTER bytes SET STORAGE EXTERNAL;

   CREATE TABLE rpgraph.packages (
     ${OWNER}, family text, ecosystem text, name text, manifest text, private boolean, release jsonb, imports text[]
   );
   CREATE INDEX ON rpgraph.packages (repository);
   CREATE INDEX ON rpgraph.packages USING gin (imports) WITH (fastupdate = off);
   CREATE TABLE rpgraph.requirements (${OWNER}, ecosystem text, name text, manifest text, range text);
   CREATE INDEX ON rpgraph.requirements (repository, name);

   CREATE TABLE rpgraph.names (${OWNER}, name text, exported boolean, PRIMARY KEY (name, repository));
   CREATE INDEX ON rpgraph.names (repository);
   CREATE TABLE rpgraph.uses (${OWNER}, name text COLLATE "C", source text, kind text, sites integer[], test boolean);
   CREATE INDEX ON rpgraph.uses (name, repository);
   CREATE INDEX ON rpgraph.uses (repository, name);
   CREATE TABLE rpgraph.unresolved (${OWNER}, name text, uses jsonb, PRIMARY KEY (name, repository));
   CREATE INDEX ON rpgraph.unresolved (repository);

   CREATE TABLE rpgraph.routes (${OWNER}, word text, route text);
   CREATE INDEX ON rpgraph.routes (word);
   CREATE INDEX ON rpgraph.routes (repository);
   CREATE TABLE rpgraph.requests (${OWNER}, words text[], source text, request text);
   CREATE INDEX ON rpgraph.requests USING gin (words) WITH (fastupdate = off);
   CREATE INDEX ON rpgraph.requests (repository);

   CREATE TABLE rpgraph.terms (${OWNER}, term integer NOT NULL, weight real NOT NULL);
   CREATE INDEX ON rpgraph.terms (term, weight DESC, repository);
   CREATE INDEX ON rpgraph.terms (repository);`,
];

async function versionOf(sql: Sql): Promise<number> {
  const [table] = await sql.all<{ found: boolean }>("SELECT to_regclass('rpgraph.version') IS NOT NULL AS found");
  const [row] = table?.found ? await sql.all<{ version: number }>("SELECT version FROM rpgraph.version") : [];
  return row?.version ?? 0;
}

/** Where there is nothing to do, it only reads, so a server can use a role that cannot write. */
export async function migrate(sql: Sql, migrateQueue: () => Promise<void>, steps = MIGRATIONS): Promise<void> {
  if ((await versionOf(sql)) === steps.length) return;
  // The lock comes before the transaction, which then sees the tables that its last holder made.
  await sql.all("SELECT pg_advisory_lock($1, 0)", LOCKS);
  const version = await versionOf(sql);
  if (version > steps.length) {
    const known = `The hub's schema has version ${version}, and this rpgraph knows ${steps.length}`;
    throw new RpgraphError("hub_unavailable", `${known}. Upgrade rpgraph.`);
  }
  await migrateQueue();
  await sql.transaction(async () => {
    await sql.all("CREATE SCHEMA IF NOT EXISTS rpgraph");
    await sql.all("CREATE TABLE IF NOT EXISTS rpgraph.version AS SELECT 0 AS version");
    for (const step of steps.slice(version)) await sql.all(step);
    await sql.all("UPDATE rpgraph.version SET version = $1", steps.length);
  });
  await sql.all("SELECT pg_advisory_unlock($1, 0)", LOCKS);
}
