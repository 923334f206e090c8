import { ANSWERS_SCHEMA } from "./answers.ts";
import { Connection } from "./database.ts";
import { FILES_SCHEMA, Files } from "./files.ts";
import { HIERARCHY_SCHEMA, HierarchyStore } from "./hierarchy.ts";
import { LINKS_SCHEMA, Links } from "./links.ts";
import { NODES_SCHEMA, Nodes } from "./nodes.ts";
import { type Described, PARSES_SCHEMA, Parses } from "./parses.ts";
import { POSTINGS_SCHEMA, Postings } from "./postings.ts";
import { RELATIONS_SCHEMA, RelationStore } from "./relations.ts";
import { ROUTES_SCHEMA, Routes } from "./routes.ts";

const META_SCHEMA = "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);";
const SCHEMA = [
  META_SCHEMA,
  FILES_SCHEMA,
  PARSES_SCHEMA,
  NODES_SCHEMA,
  LINKS_SCHEMA,
  RELATIONS_SCHEMA,
  ANSWERS_SCHEMA,
  ROUTES_SCHEMA,
  POSTINGS_SCHEMA,
  HIERARCHY_SCHEMA,
];

/** The index of one repository. Use its parts inside `read` or `write`. */
export class Store {
  readonly file: string;
  readonly sql: Connection;
  readonly files: Files;
  readonly parses: Parses;
  readonly nodes: Nodes;
  readonly links: Links;
  readonly relations: RelationStore;
  readonly routes: Routes;
  readonly postings: Postings;
  readonly hierarchy: HierarchyStore;
  private readonly onWait: () => void;
  private readonly memos = new Map<string, unknown>();
  private memosAt: unknown;

  private constructor(file: string, onWait: () => void) {
    this.file = file;
    this.onWait = onWait;
    this.sql = new Connection(file);
    this.files = new Files(this.sql);
    this.parses = new Parses(this.sql);
    this.routes = new Routes(this.sql);
    this.nodes = new Nodes(this.sql, this.routes);
    this.links = new Links(this.sql);
    this.relations = new RelationStore(this.sql);
    this.postings = new Postings(this.sql.db);
    this.hierarchy = new HierarchyStore(this.sql.db);
  }

  /** `onWait` is called while another process is writing. */
  static async open(file: string, onWait: () => void): Promise<Store> {
    const store = new Store(file, onWait);
    const isEmpty = (): boolean => store.sql.column("SELECT 1 FROM sqlite_schema LIMIT 1").length === 0;
    try {
      await store.sql.prepare(onWait);
      if (await store.read(isEmpty)) await store.write(() => isEmpty() && store.sql.db.exec(SCHEMA.join("")));
      return store;
    } catch (error) {
      store.close();
      throw error;
    }
  }

  read<T>(work: () => T | Promise<T>): Promise<T> {
    return this.sql.read(work);
  }

  async write<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await this.sql.write(async () => {
        const result = await work();
        this.postings.flush();
        return result;
      }, this.onWait);
    } finally {
      this.postings.discard();
      this.memos.clear();
    }
  }

  /** Inside `write`: runs `work`, and then undoes all that it wrote. */
  async tentatively<T>(work: () => Promise<T>): Promise<T> {
    this.sql.db.exec("SAVEPOINT tentative");
    try {
      return await work();
    } finally {
      if (this.sql.db.isTransaction) this.sql.db.exec("ROLLBACK TO tentative; RELEASE tentative");
      this.postings.discard();
      this.memos.clear();
    }
  }

  /** Keeps a result until any process writes to the index. */
  memo<T>(key: string, compute: () => T): T {
    const [version] = this.sql.column("PRAGMA data_version");
    if (version !== this.memosAt) this.memos.clear();
    this.memosAt = version;
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as T;
  }

  meta<T>(key: string): T | undefined {
    const [value] = this.sql.column<string>("SELECT value FROM meta WHERE key = ?", key);
    return value === undefined ? undefined : JSON.parse(value);
  }

  /** The clones, if the root is a folder of them. */
  clones(): string[] {
    return this.meta<string[]>("clones") ?? [];
  }

  setMeta(key: string, value: unknown): void {
    this.sql.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, JSON.stringify(value));
  }

  /** Signatures, docs, spans and derived features of an indexed file. */
  outline(path: string): Described | undefined {
    const file = this.files.get(path);
    return file && this.parses.outline(file.key);
  }

  close(): void {
    if (this.sql.db.isOpen) this.sql.db.close();
  }
}
