import { existsSync } from "node:fs";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { isDamage, isRefusedByDisk, isUnwritable } from "../store/database.ts";
import { abandon, cacheLocations, IN_MEMORY } from "../store/location.ts";
import { Store } from "../store/store.ts";
import { loadSettings } from "../workspace/settings.ts";
import type { Context, Reporter, UpdateOptions } from "./context.ts";
import { detect, expectedStamps } from "./detect.ts";
import type { FreshnessChecker } from "./freshness.ts";
import { liftedChanged } from "./lifted.ts";
import { savedMapChanged } from "./place.ts";
import type { UpdateCounts } from "./update.ts";

const MAX_ATTEMPTS = 8;
/** A checker thread pays in a session that goes on, and only where there are many stamps to take. */
const CHECKER_AFTER_QUERIES = 3;
const CHECKER_FROM_STAMPS = 500;

const NO_UPDATE: UpdateCounts = { parsed: 0, relinked: 0 };

export type Query<T> = (context: Context, counts: UpdateCounts) => T | Promise<T>;

interface RunOptions extends UpdateOptions {
  /** The query holds the write transaction, so that it can look at other revisions. */
  exclusive?: boolean;
  /** The query only reads, and is short. It may start before the check has ended, and then runs again if need be. */
  eager?: boolean;
}

/** Whether the saved map or the stored model features differ from what the index holds. */
function committedChanged(context: Context): boolean {
  return savedMapChanged(context.store.hierarchy, context.root, context.store.clones()) || liftedChanged(context);
}

/** An open repository. Every query goes through `run`, which first makes the index match the files on disk. */
export class Session {
  readonly root: string;
  readonly reporter: Reporter;
  private readonly locations: (() => string)[];
  private store: Store | undefined;
  private file: string | undefined;
  private checker: FreshnessChecker | undefined;
  private queries = 0;
  private warned: string[] = [];
  private turn: Promise<unknown> = Promise.resolve();

  constructor(root: string, reporter: Reporter) {
    this.root = root;
    this.reporter = reporter;
    this.locations = cacheLocations(root);
  }

  /**
   * Runs a query on one snapshot of a fresh index. Queries take turns, so one must not wait for another `run`.
   * If the index proves damaged, it is rebuilt and the query runs again.
   */
  run<T>(query: Query<T>, options: RunOptions = {}): Promise<T> {
    return this.inTurn(async () => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.attempt(query, options);
        } catch (error) {
          if (attempt === MAX_ATTEMPTS || !this.recover(error)) throw error;
        }
      }
    });
  }

  /** Replaces the index with an exported one. One that cannot be used only gives a warning. */
  importIndex(file: string): Promise<void> {
    return this.inTurn(async () => {
      const { importIndex } = await import("../store/transfer.ts");
      try {
        const current = this.locate();
        if (current === IN_MEMORY) throw new Error("no index can be saved here");
        await importIndex(file, current, () => {
          this.release();
          abandon(current);
          return this.locate();
        });
      } catch (error) {
        const reason = (error as NodeJS.ErrnoException).code === "ENOENT" ? "it does not exist" : messageOf(error);
        this.reporter.warn(`${file} was not imported: ${reason}. The index is built from the files.`);
      }
    });
  }

  /** Writes the index as it is, so call it after an update. */
  exportIndex(file: string): Promise<void> {
    return this.inTurn(async () =>
      (await import("../store/transfer.ts")).exportIndex((await this.openStore()).sql.db, file),
    );
  }

  close(): Promise<void> {
    return this.inTurn(async () => this.release());
  }

  protected inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async attempt<T>(query: Query<T>, options: RunOptions): Promise<T> {
    const settings = await loadSettings(this.root);
    const store = await this.openStore();
    const context: Context = { ...this.reporter, root: this.root, settings, store };
    const early = options.eager ? await store.read(() => this.besideCheck(context, query)) : undefined;
    if (early) return early.result;
    const asked = options.reorganize || options.saveMap || options.embeddings !== undefined;
    const seen = await store.read(async () => {
      const differences = await detect(context);
      const fresh = differences.none && !asked && !committedChanged(context);
      return { differences, fresh, version: store.memo("version", () => ({})) };
    });
    let counts = NO_UPDATE;
    if (!seen.fresh) {
      const { update } = await import("./update.ts");
      counts = await store.write(async () => {
        // Another process may have done the work while this one waited.
        const current = store.memo("version", () => ({})) === seen.version;
        return update(context, current ? seen.differences : await detect(context), options);
      });
    }
    const progress: Context["progress"] = (step) => context.progress({ ...step, indexed: true });
    return store[options.exclusive ? "write" : "read"](() => {
      this.warnOnce(context);
      return query({ ...context, progress }, counts);
    });
  }

  /** A command runs several queries, and a server many, so a warning is given again only after its cause has gone. */
  private warnOnce(context: Context): void {
    const standing = context.store.memo("warnings", () => context.store.meta<string[]>("warnings") ?? []);
    for (const text of standing) if (!this.warned.includes(text)) context.warn(text);
    this.warned = standing;
  }

  /** Runs a query while the checker checks the files. Nothing of it shows, not even a fault, unless they are unchanged. */
  private async besideCheck<T>(context: Context, query: Query<T>): Promise<{ result: T } | undefined> {
    const expected = ++this.queries > CHECKER_AFTER_QUERIES ? expectedStamps(context) : undefined;
    if (!expected || expected.length < CHECKER_FROM_STAMPS || committedChanged(context)) return undefined;
    this.checker ??= new (await import("./freshness.ts")).FreshnessChecker();
    if (!this.checker.isAlive) return undefined;
    const unchanged = this.checker.holds(expected);
    const warnings: string[] = [];
    const run = async (): Promise<T> => query({ ...context, warn: (text) => warnings.push(text) }, NO_UPDATE);
    const [outcome] = await Promise.allSettled([run()]);
    if (!(await unchanged)) return undefined;
    for (const text of warnings) context.warn(text);
    if (outcome.status === "rejected") throw outcome.reason;
    return { result: outcome.value };
  }

  /** The best place for the index that can be used. */
  private locate(): string {
    for (;;) {
      try {
        return this.locations[0]?.() ?? IN_MEMORY;
      } catch (error) {
        if (!(error instanceof RpgraphError) && !isRefusedByDisk(error)) throw error;
        this.moveOn(error);
      }
    }
  }

  private async openStore(): Promise<Store> {
    if (this.store) return this.store;
    // After damage, the files are the only thing to trust.
    const isFirst = this.file === undefined;
    this.file = this.locate();
    if (isFirst && this.file !== IN_MEMORY && !existsSync(this.file)) {
      await (await import("./seed.ts")).seedFromSibling(this.root, this.file);
    }
    const onWait = (): void => this.reporter.progress({ stage: "waiting for another rpgraph", done: 0, total: 0 });
    this.store = await Store.open(this.file, onWait);
    return this.store;
  }

  /** Makes another attempt worth trying, if the fault lies with the cache. */
  private recover(error: unknown): boolean {
    if (!isDamage(error) && !isUnwritable(error)) return false;
    this.release();
    try {
      // Another process may have replaced the database already.
      if (this.locations[0]?.() !== this.file) return true;
      if (isUnwritable(error)) throw error;
      this.reporter.warn("The index was damaged, and is built again.");
      abandon(this.file ?? IN_MEMORY);
    } catch (reason) {
      this.moveOn(reason);
    }
    return true;
  }

  private moveOn(reason: unknown): void {
    this.locations.shift();
    if (this.locations.length !== 1) return;
    this.reporter.warn(`The index cannot be saved (${messageOf(reason)}), so it is built in memory for this run.`);
  }

  private release(): void {
    this.checker?.close();
    this.checker = undefined;
    this.store?.close();
    this.store = undefined;
  }
}
