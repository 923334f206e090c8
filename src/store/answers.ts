import { at } from "../graph/collections.ts";
import type { AnswerStore } from "../link/questions.ts";
import type { Connection } from "./database.ts";

export const ANSWERS_SCHEMA = `
  CREATE TABLE answers (key TEXT NOT NULL UNIQUE, level INTEGER NOT NULL, answer TEXT NOT NULL, hashes BLOB NOT NULL);
`;

const MAX_SOUGHT = 24;
const ROWS_AT_ONCE = 4096;

/** Where in `hashes` the changed ones are, in order. */
function positionsOf(changed: ReadonlySet<number>, hashes: Int32Array): number[] {
  const positions: number[] = [];
  if (changed.size > MAX_SOUGHT) {
    for (let index = 0; index < hashes.length; index++) if (changed.has(hashes[index] as number)) positions.push(index);
    return positions;
  }
  for (const key of changed) {
    for (let index = hashes.indexOf(key); index >= 0; index = hashes.indexOf(key, index + 1)) positions.push(index);
  }
  return positions.sort((a, b) => a - b);
}

/** The numbers of a table's rows whose `hashes` hold one of the changed lookups. Many rows are read as one block. */
export function askersAmong(sql: Connection, table: string, changed: ReadonlySet<number>, where = "true"): number[] {
  const query = `SELECT group_concat(n) AS numbers, group_concat(length(hashes) / 4) AS sizes,
      CAST(group_concat(hashes, '') AS BLOB) AS block
    FROM (SELECT rowid AS n, hashes FROM ${table} WHERE rowid > ? AND ${where} ORDER BY rowid LIMIT ${ROWS_AT_ONCE})`;
  const askers = new Set<number>();
  for (let after = 0; changed.size > 0; ) {
    const rows = sql.get<{ numbers: string | null; sizes: string; block: Uint8Array | null }>(query, after);
    if (!rows?.numbers) break;
    const [numbers, sizes]: [number[], number[]] = JSON.parse(`[[${rows.numbers}],[${rows.sizes}]]`);
    let row = -1;
    let end = 0;
    for (const position of positionsOf(changed, new Int32Array(new Uint8Array(rows.block ?? []).buffer))) {
      while (end <= position) end += at(sizes, ++row);
      askers.add(at(numbers, row));
    }
    after = at(numbers, numbers.length - 1);
  }
  return [...askers];
}

/** Answers that are ready to be stored or sent between threads. Each row says where its lookups lie in `hashes`. */
export interface PackedAnswers {
  rows: string;
  hashes: Uint8Array;
}

export class AnswerBatch {
  private rows: [key: string, level: number, values: string, start: number, length: number][] = [];
  private hashes: Uint8Array[] = [];
  private bytes = 0;

  add(key: string, level: number, values: string, lookups: Int32Array): void {
    this.rows.push([key, level, values, this.bytes + 1, lookups.byteLength]);
    this.hashes.push(new Uint8Array(lookups.buffer));
    this.bytes += lookups.byteLength;
  }

  take(): PackedAnswers {
    const packed = { rows: JSON.stringify(this.rows), hashes: new Uint8Array(Buffer.concat(this.hashes)) };
    [this.rows, this.hashes, this.bytes] = [[], [], 0];
    return packed;
  }
}

export function putAnswers(sql: Connection, { rows, hashes }: PackedAnswers): void {
  const insert = `INSERT OR REPLACE INTO answers SELECT value ->> 0, value ->> 1, value ->> 2,
    coalesce(substr(?2, value ->> 3, value ->> 4), x'') FROM jsonb_each(?1)`;
  sql.run(insert, rows, hashes);
}

/** The linker's answers to questions about the whole repository, so that an update need not work them out again. */
export function answerStore(sql: Connection): AnswerStore {
  return {
    get: (key) => sql.column<string>("SELECT answer FROM answers WHERE key = ?", key)[0],
    put: (key, level, values, lookups) =>
      sql.run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", key, level, values, new Uint8Array(lookups.buffer)),
    remove: (key) => sql.run("DELETE FROM answers WHERE key = ?", key),
    askers: (level, changed) =>
      askersAmong(sql, "answers", changed, `level = ${level}`).flatMap((n) =>
        sql.column<string>("SELECT key FROM answers WHERE rowid = ?", n),
      ),
  };
}
