// What one repository offers and needs. Its rows depend on its own commit alone, so no publication waits for another.
import { append, ensure, groupBy } from "../graph/collections.ts";
import type { Context } from "../indexer/query-context.ts";
import { storedWorkspace } from "../indexer/stored-workspace.ts";
import { ecosystemsOf, ownRequirements } from "../languages/ecosystem.ts";
import { outsideUses, TRACER } from "../link/outside.ts";
import { Objects } from "../link/routing/objects.ts";
import { sentRequests, urlOf } from "../link/routing/requests.ts";
import { solveRouting } from "../link/routing/routing.ts";
import { releaseOf } from "../operations/shared/versions.ts";
import type { Store } from "../store/store.ts";
import { textTerms } from "../words/terms.ts";
import { readText } from "../workspace/read.ts";
import type { Sql } from "./database.ts";
import type { Head } from "./remote.ts";
import { searchedTexts } from "./snapshot.ts";

const BATCH = 10_000;
const MAX_NAME = 300;
const MAX_UNRESOLVED = 20;
/** A definition's name says more of a repository than a mention does. */
const NAME_WEIGHT = 4;

const TABLES = ["packages", "requirements", "names", "uses", "unresolved", "routes", "requests", "terms"] as const;

export interface Catalogue {
  files: number;
  /** The rows of each table, without their repository. */
  tables: Record<(typeof TABLES)[number], object[]>;
}

/** PostgreSQL takes no NUL and no half of a pair, and indexes no long text. */
export const isStorable = (name: string): boolean => name.length <= MAX_NAME && !/[\0\p{Cs}]/u.test(name);

/** The segments of a path that are plain text. A route is filed under its last, and a request under all. */
export function wordsOf(path: string): string[] {
  return path
    .toLowerCase()
    .split(/[/?\0]/)
    .filter((segment) => /^[\w.~@:-]{1,100}$/.test(segment));
}

export async function catalogueOf(context: Context, { commit, tags }: Head): Promise<Catalogue> {
  const { root, store } = context;
  const workspace = await storedWorkspace(store, (path) => readText(root, path), TRACER);
  const project = workspace.project(new Set());
  const ecosystems = await ecosystemsOf(store.files.languages());
  const files = store.files.all();
  const names = namesOf(store);
  const families = new Set(ecosystems.map(({ family }) => family));
  const uses = files.flatMap(({ path, role, language }) => {
    context.progress({ stage: "cataloguing", done: 0, total: 0 });
    const family = workspace.sources.rules.get(language)?.family ?? "";
    return (families.has(family) && role !== "vendored" ? outsideUses(workspace, path) : [])
      .map((use) => ({ ...use, name: `${family} ${use.name}`, test: role === "test" }))
      .filter(({ name }) => isStorable(name));
  });
  const tables = {
    packages: ecosystems.flatMap(({ name: ecosystem, family, offered }) =>
      offered(project).map((each) => ({
        ...each,
        family,
        ecosystem,
        private: each.isPrivate ?? false,
        release: releaseOf(each, commit, tags),
        imports: each.imports.map((name) => `${family} ${name}`).filter(isStorable),
      })),
    ),
    requirements: ecosystems.flatMap((ecosystem) =>
      ownRequirements(ecosystem, project)
        .filter(({ name, range }) => isStorable(name + range))
        .map((each) => ({ ...each, ecosystem: ecosystem.name })),
    ),
    names: [...names].map(([name, exported]) => ({ name, exported })),
    uses,
    unresolved: unresolvedOf(store),
    ...routingOf(store),
    terms: termsOf(context, [...names.keys()]),
  };
  return { files: files.length, tables };
}

/** The name of every definition and file, and whether other repositories can use one of that name. */
function namesOf(store: Store): Map<string, boolean> {
  const names = new Map<string, boolean>();
  for (const { path } of [...store.files.all(), ...store.files.resources.all()]) {
    const isProduct = store.files.get(path)?.role === "source";
    const entries = [
      { name: path.slice(path.lastIndexOf("/") + 1), public: true },
      ...(store.outline(path)?.entries ?? []),
    ];
    for (const { name, public: isPublic } of entries) {
      if (isStorable(name)) names.set(name, names.get(name) || (isProduct && isPublic));
    }
  }
  return names;
}

/** Calls whose target is unknown may lead into another repository too. */
function unresolvedOf(store: Store): object[] {
  const byName = new Map<string, { source: number; line: number }[]>();
  for (const use of store.links.allUnresolved()) if (use.call && isStorable(use.name)) append(byName, use.name, use);
  return [...byName].map(([name, all]) => ({
    name,
    uses: [...groupBy(all, ({ source }) => source)].slice(0, MAX_UNRESOLVED).map(([source, some]) => {
      const { id, role } = store.nodes.at(source);
      return { source: id, sites: some.map(({ line }) => line), test: role === "test" };
    }),
  }));
}

/** The product's routes, and the requests that none of its own is proved to answer. */
function routingOf(store: Store): Pick<Catalogue["tables"], "routes" | "requests"> {
  const files = store.routes.allFacts();
  const { routes, matches } = solveRouting(files);
  const answered = new Set(matches.flatMap(({ from, line, proved }) => (proved ? `${from} ${line}` : [])));
  return {
    routes: routes.flatMap((route) => {
      const word = wordsOf(route.pattern).at(-1);
      return word && !route.isTest ? { word, route: JSON.stringify({ ...route, handlers: [] }) } : [];
    }),
    requests: sentRequests(files, new Objects(files)).flatMap((request) => {
      const { from, line, method, file } = request;
      const words = wordsOf(urlOf(request));
      if (request.name || words.length === 0 || answered.has(`${from} ${line}`)) return [];
      const sent = { from, line, method, url: request.url, file: { path: file.path, isTest: file.isTest } };
      return { words, source: from, request: JSON.stringify(sent) };
    }),
  };
}

/** A term weighs more the more files have it, but no size of repository makes it outweigh a second term. */
function termsOf(context: Context, names: string[]): object[] {
  const counts = new Map<number, { files: number }>();
  const count = (text: string, weight: number): void => {
    for (const term of new Set(textTerms(text))) ensure(counts, term, () => ({ files: 0 })).files += weight;
  };
  for (const [path, text] of searchedTexts(context)) count(`${path} ${text}`, 1);
  for (const name of names) count(name, NAME_WEIGHT);
  return [...counts].map(([term, { files }]) => ({ term, weight: (files + NAME_WEIGHT) / (files + 3 * NAME_WEIGHT) }));
}

/** The caller holds the transaction. */
export async function writeCatalogue(sql: Sql, repository: number, { tables }: Catalogue): Promise<void> {
  for (const table of TABLES) {
    await sql.all(`DELETE FROM rpgraph.${table} WHERE repository = $1`, repository);
    for (let start = 0; start < tables[table].length; start += BATCH) {
      const rows = tables[table].slice(start, start + BATCH).map((row) => ({ ...row, repository }));
      const insert = `INSERT INTO rpgraph.${table} SELECT * FROM json_populate_recordset(NULL::rpgraph.${table}, $1)`;
      await sql.all(insert, JSON.stringify(rows));
    }
  }
}
