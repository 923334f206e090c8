// Picks, through the catalogue, the few repositories that a question is about. Each look-up reads a bounded number of rows.
import { RpgraphError } from "../graph/errors.ts";
import { textTerms } from "../words/terms.ts";
import { isStorable, wordsOf } from "./catalogue.ts";
import type { Sql } from "./database.ts";
import { COLUMNS, type Row } from "./registry.ts";

const MAX_TERMS = 200;
/** Of the repositories that have a term, those in which it weighs most. */
const PER_TERM = 50;
const MAX_CHOSEN = 20;

export interface Choice {
  /** The best first. */
  rows: Row[];
  /** Those that match about as well as the best. */
  close: number;
}

export async function named(sql: Sql, name: string): Promise<Row | undefined> {
  const query = `SELECT ${COLUMNS} FROM rpgraph.repositories WHERE name = $1`;
  return isStorable(name) ? (await sql.all<Row>(query, name))[0] : undefined;
}

export async function withIds(sql: Sql, ids: number[]): Promise<Map<number, Row>> {
  const query = `SELECT ${COLUMNS} FROM rpgraph.repositories WHERE id = ANY($1) ORDER BY name`;
  return new Map((await sql.all<Row>(query, [...new Set(ids)])).map((row) => [row.id, row]));
}

/** By the words of a question. A rare word counts most, and one that fills its quota of rows least. */
export async function byWords(sql: Sql, text: string): Promise<Choice> {
  const terms = [...new Set(textTerms(text))].slice(0, MAX_TERMS);
  if (terms.length === 0)
    throw new RpgraphError("usage", "There is no word to choose a repository by. Give `repository`.");
  const rows = await sql.all<Row & { score: number }>(
    `WITH hits AS (
       SELECT repository, weight * ln(1 + ${PER_TERM}.0 / count(*) OVER (PARTITION BY asked)) AS score
       FROM unnest($1::integer[]) asked, LATERAL (
         SELECT repository, weight FROM rpgraph.terms WHERE term = asked ORDER BY weight DESC LIMIT ${PER_TERM}) best
     ), scores AS (SELECT repository, sum(score) AS score FROM hits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MAX_CHOSEN})
     SELECT ${COLUMNS}, score FROM scores JOIN rpgraph.repositories ON id = repository ORDER BY score DESC, name`,
    terms,
  );
  return { rows, close: rows.filter(({ score }) => score >= (rows[0]?.score ?? 0) / 2).length };
}

/** By what an ID, a path or a URL ends in. Those that export the name come first. */
export async function byEntity(sql: Sql, entity: string): Promise<Choice> {
  const end = entity.replace(/[:#][\d:-]+$/, "").replace(/^.*[/:]/, "");
  const isUrl = /^(route:|[A-Za-z]+ \/|\/|\w+:\/\/)/.test(entity);
  const rows = await sql.all<Row>(
    `WITH found AS (
       SELECT repository, bool_or(exported) AS exported FROM (
         (SELECT repository, exported FROM rpgraph.names WHERE name = ANY($1) LIMIT ${PER_TERM}) UNION ALL
         (SELECT repository, true FROM rpgraph.routes WHERE word = ANY($2) LIMIT ${PER_TERM})) each_one GROUP BY 1)
     SELECT ${COLUMNS} FROM found JOIN rpgraph.repositories ON id = repository ORDER BY exported DESC, name LIMIT ${MAX_CHOSEN}`,
    isUrl ? [] : [end, end.replace(/^.*\./, "")].filter(isStorable),
    isUrl ? wordsOf(entity) : [],
  );
  return { rows, close: rows.length };
}
