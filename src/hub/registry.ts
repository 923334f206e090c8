// The list of the hub's repositories: adding, removing, queueing them for a worker, and saying how each stands.
import { RpgraphError } from "../graph/errors.ts";
import { BUILD } from "../store/location.ts";
import type { Sql } from "./database.ts";
import { checkBranch, checkUrl, type Remote } from "./remote.ts";
import { JOBS_SCHEMA, LOCKS } from "./schema.ts";

export const TASK = "refresh";
/** A look at a repository that is this late means that no worker runs, or that too few do. */
const LATE = "interval '60 seconds'";

export interface HubAddOptions {
  /** By default, the remote's own default. */
  branch?: string;
  /** What answers call it. By default, the end of its address. */
  name?: string;
}

export interface HubRepository {
  name: string;
  url: string;
  /** null for the remote's default. */
  branch: string | null;
  state: "current" | "behind" | "failing";
  /** Why it is not current. */
  reason?: string;
  /** The commit that answers describe. null until the first is published. */
  commit: string | null;
  /** When a worker last found the branch, in ISO form. */
  checkedAt: string | null;
}

export interface Row extends Remote {
  id: number;
  name: string;
  head: string | null;
  error: string | null;
  commit: string | null;
  build: string | null;
  files: number | null;
  serves: boolean | null;
  checked_at: Date | null;
  is_late: boolean;
}

export const COLUMNS = `id, name, url, branch, head, error, commit, build, files, serves, checked_at,
  least(due_at, queued_at) < now() - ${LATE} AS is_late`;

/** A repository has one waiting job at most. A job is never retried, since the next poll makes another. */
export async function enqueue(sql: Sql, condition: string, dueAt: string, ...values: unknown[]): Promise<void> {
  await sql.all(
    `WITH chosen AS (SELECT id FROM rpgraph.repositories WHERE ${condition} FOR NO KEY UPDATE SKIP LOCKED),
       queued AS (UPDATE rpgraph.repositories SET due_at = ${dueAt}, queued_at = coalesce(queued_at, now())
         WHERE id IN (SELECT id FROM chosen) RETURNING id)
     SELECT ${JOBS_SCHEMA}.add_job('${TASK}', json_build_object('id', id), max_attempts := 1,
       job_key := id::text, job_key_mode := 'preserve_run_at') FROM queued ORDER BY id`,
    ...values,
  );
}

/** Adding a repository again has a worker look at it now. */
export async function add(sql: Sql, typed: string, options: HubAddOptions): Promise<HubRepository> {
  const url = checkUrl(typed);
  const branch = options.branch === undefined ? null : checkBranch(options.branch);
  const name = options.name ?? url.replace(/(\/?\.git)?\/*$/, "").replace(/^.*[/:\\]/, "");
  if (!/^\w[\w.-]{0,99}$/.test(name)) {
    throw new RpgraphError("usage", "Give it a name of letters, digits, dots and dashes with --name.");
  }
  const insert = "INSERT INTO rpgraph.repositories (name, url, branch) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
  await sql.all(insert, name, url, branch);
  const [added] = await status(sql, name);
  if (added?.url !== url || added.branch !== branch) {
    throw new RpgraphError("usage", `Another repository or branch is named ${name}. Give this one a name with --name.`);
  }
  await enqueue(sql, "name = $1", "due_at", name);
  return added;
}

export async function remove(sql: Sql, name: string): Promise<string[]> {
  const query = "DELETE FROM rpgraph.repositories WHERE name = $1 OR url = $1 RETURNING name";
  const removed = await sql.all<{ name: string }>(query, name);
  if (removed.length === 0) throw new RpgraphError("usage", "The hub has no such repository. `hub status` lists them.");
  return removed.map((row) => row.name);
}

export const shortCommit = (commit: string | null): string => commit?.slice(0, 12) ?? "";

/** Why a repository's answers may not describe its branch as it is. */
export function whyStale(row: Row): string | undefined {
  if (row.error) return row.error;
  if (!row.commit) return "it is not indexed yet";
  if (row.build !== BUILD) return "another build of rpgraph indexed it";
  if (row.head !== row.commit) return `the branch has moved on to ${shortCommit(row.head)}`;
  return row.is_late ? "no worker has looked at it in time" : undefined;
}

export async function status(sql: Sql, name?: string): Promise<HubRepository[]> {
  const rows = await sql.all<Row & { is_busy: boolean }>(
    `SELECT ${COLUMNS}, id IN (SELECT objid::integer FROM pg_locks WHERE locktype = 'advisory' AND classid = ${LOCKS}
       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) AS is_busy
     FROM rpgraph.repositories WHERE $1::text IS NULL OR name = $1 ORDER BY name`,
    name,
  );
  return rows.map((row) => {
    const cause = whyStale(row);
    const next = row.error ? "" : row.is_busy ? "; a worker is at it" : "; it waits for a worker";
    return {
      name: row.name,
      url: row.url,
      branch: row.branch,
      state: row.error ? "failing" : cause ? "behind" : "current",
      ...(cause && { reason: cause + next }),
      commit: row.commit,
      checkedAt: row.checked_at?.toISOString() ?? null,
    };
  });
}
