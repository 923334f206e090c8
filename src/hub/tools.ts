// The hub's tools are those of one repository, run on the repositories that the catalogue picks.
import { z } from "zod";
import { groupBy } from "../graph/collections.ts";
import { isUsageError, messageOf, RpgraphError } from "../graph/errors.ts";
import { counted, DEFAULT_BUDGET, fitting, number } from "../operations/shared/format.ts";
import type { Tool } from "../operations/shared/tool.ts";
import { loadTools } from "../operations/table.ts";
import { bindOperations } from "../repository.ts";
import { BUILD } from "../store/location.ts";
import type { SnapshotCache } from "./cache.ts";
import { byEntity, byWords, type Choice, named, withIds } from "./choose.ts";
import { crossingsText, heading } from "./crossings.ts";
import type { Sql } from "./database.ts";
import type { Open } from "./imports.ts";
import { COLUMNS, type Row } from "./registry.ts";

export const INSTRUCTIONS =
  "A graph of an organisation's repositories, each at the commit that an answer names. Use map to list them, " +
  "search_node or locate to find code in any, fetch_node to read it, and explore_rpg for its callers, in other " +
  "repositories too. Give `repository`, or put its name and a slash before an ID, to stay in one.";

const MAX_ASKED = 3;
const ENTITY_FIELDS = ["code_entities", "start_code_entities"] as const;

/** The parameters of the tools that bear on which repository answers. */
interface Input extends Partial<Record<(typeof ENTITY_FIELDS)[number] | "feature_terms" | "search_terms", string[]>> {
  repository?: string;
  text?: string;
  target?: string;
  direction?: string;
  tests?: boolean;
  budget?: number;
}

/** The hub has no working tree and no history, which `impact` compares. */
export async function hubTools(): Promise<Tool[]> {
  const repository = z.string().optional().describe("By default, those that fit best");
  const tools = (await loadTools({ readOnly: true })).filter(({ name }) => name !== "impact");
  return tools.map((tool) => ({ ...tool, input: tool.input.extend({ repository }) }));
}

const entitiesOf = (input: Input): string[] => ENTITY_FIELDS.flatMap((field) => input[field] ?? []);

/** The input as one repository takes it: without that repository's name before its IDs. */
function within({ name }: Row, input: Input): Input {
  const own = (id: string): string => (id.startsWith(`${name}/`) ? id.slice(name.length + 1) : id);
  const fields = ENTITY_FIELDS.map((field) => [field, input[field]?.map(own)]);
  return { ...input, ...Object.fromEntries(fields), target: input.target && own(input.target) };
}

async function choose(sql: Sql, input: Input): Promise<Choice & { isNamed?: true }> {
  const [entity] = entitiesOf(input);
  const row = await named(sql, input.repository ?? /^([^/]+)\/./.exec(entity ?? "")?.[1] ?? "");
  if (row) return { rows: [row], close: 1, isNamed: true };
  if (input.repository)
    throw new RpgraphError("usage", `The hub has no repository ${input.repository}. map lists them.`);
  if (entity) return byEntity(sql, entity);
  return byWords(sql, [input.text, input.feature_terms, input.search_terms].flat().join(" "));
}

/** `sql` is in a transaction, so the catalogue and the snapshots are of one moment. */
export async function answer(sql: Sql, cache: SnapshotCache, tool: Tool, input: Input): Promise<string> {
  const { budget = DEFAULT_BUDGET } = input;
  if (tool.name === "map" && !input.repository) return overview(sql, budget);
  const { rows, close, isNamed } = await choose(sql, input);
  const asked = rows.slice(0, Math.min(close, MAX_ASKED));
  const sections: string[] = [];
  const refusals: string[] = [];
  for (const row of asked) {
    const share = { ...input, budget: budget / asked.length };
    const ask = (given: Input): Promise<string> => answerIn(sql, cache, row, tool, given);
    // A repository often has a folder of its own name.
    const text = ask(within(row, share)).catch((error: unknown) =>
      isUsageError(error) && entitiesOf(input).some((id) => id.startsWith(`${row.name}/`))
        ? ask(share)
        : Promise.reject(error),
    );
    await text.then(
      (body) => sections.push(`# ${heading(row)}\n${body}`),
      (error: unknown) =>
        isUsageError(error) ? refusals.push(`${heading(row)}: ${messageOf(error)}`) : Promise.reject(error),
    );
  }
  if (sections.length === 0 && refusals.length > 0) throw new RpgraphError("usage", refusals.join("\n"));
  return [...sections, ...(isNamed ? [] : [await coverage(sql, asked, rows)])].join("\n\n");
}

async function answerIn(sql: Sql, cache: SnapshotCache, row: Row, tool: Tool, input: Input): Promise<string> {
  if (row.build !== BUILD) throw new RpgraphError("usage", "It cannot answer until a worker has indexed it.");
  const open: Open = async (id, work) => {
    const other = id === row.id ? row : (await withIds(sql, [id])).get(id);
    return other?.build === BUILD ? cache.use(sql, other, (session) => session.run(work)) : undefined;
  };
  const { budget = DEFAULT_BUDGET } = input;
  const entities = input.target ? [] : entitiesOf(input);
  const share = budget / (tool.name === "explore_rpg" ? 2 : 4);
  const across = entities.length > 0 ? await crossingsText(sql, open, row, { ...input, entities, budget: share }) : [];
  const left = across.length > 1 ? budget - share : budget;
  const own = await cache.use(sql, row, (session) => tool.run(bindOperations(session), { ...input, budget: left }));
  return [own, ...across].join("\n");
}

/** Says what an answer did not look at. */
async function coverage(sql: Sql, asked: Row[], matching: Row[]): Promise<string> {
  const [counts] = await sql.all<{ total: number; unread: number }>(
    "SELECT count(*)::integer AS total, count(*) FILTER (WHERE commit IS NULL)::integer AS unread FROM rpgraph.repositories",
  );
  const total = counted(counts?.total ?? 0, "repository", "repositories");
  const others = matching.slice(asked.length).map(({ name }) => name);
  return [
    asked.length > 0 ? `Asked ${asked.length} of ${total}.` : `None of ${total} has such a word or name.`,
    ...(others.length > 0 ? [`Give \`repository\` to ask the next best: ${others.join(", ")}.`] : []),
    ...(counts?.unread ? [`${number(counts.unread)} not indexed yet.`] : []),
  ].join(" ");
}

/** The top of the map: the repositories, and whose packages each requires. The most used come first. */
async function overview(sql: Sql, budget: number): Promise<string> {
  const rows = await sql.all<Row>(`SELECT ${COLUMNS} FROM rpgraph.repositories ORDER BY name`);
  const ties = await sql.all<{ user: number; used: string }>(
    `SELECT DISTINCT needs.repository AS user, repositories.name AS used FROM rpgraph.requirements needs
     JOIN rpgraph.packages offers USING (ecosystem, name) JOIN rpgraph.repositories ON id = offers.repository
     WHERE needs.repository != offers.repository ORDER BY used`,
  );
  const [uses, users] = [groupBy(ties, ({ user }) => user), groupBy(ties, ({ used }) => used)];
  const countUsers = ({ name }: Row): number => users.get(name)?.length ?? 0;
  const lines = rows
    .sort((a, b) => countUsers(b) - countUsers(a))
    .map((row) => {
      const used = uses.get(row.id)?.map((tie) => tie.used) ?? [];
      const facts = [
        counted(row.files ?? 0, "file"),
        countUsers(row) > 0 && `used by ${countUsers(row)}`,
        used.length > 0 && `uses ${used.join(", ")}`,
      ];
      return `${heading(row)}: ${facts.filter(Boolean).join("; ")}`;
    });
  const shown = fitting(lines, budget - 30);
  return [
    ...shown,
    `${number(shown.length)} of ${counted(rows.length, "repository", "repositories")}. Give \`repository\` to open one.`,
  ].join("\n");
}
