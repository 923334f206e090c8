// Queries on an index and files that never change, as a hub's are. Nothing is checked or updated before them.
import { Store } from "../store/store.ts";
import { loadSettings } from "../workspace/settings.ts";
import type { Context } from "./context.ts";
import { type Query, Session } from "./session.ts";

const ignore = (): void => undefined;

export class SnapshotSession extends Session {
  private readonly index: string;
  private context: Context | undefined;

  constructor(root: string, index: string) {
    super(root, { progress: ignore, warn: ignore });
    this.index = index;
  }

  override run<T>(query: Query<T>): Promise<T> {
    return this.inTurn(async () => {
      const { root, reporter } = this;
      this.context ??= {
        ...reporter,
        root,
        settings: await loadSettings(root),
        store: await Store.open(this.index, ignore),
      };
      const { context } = this;
      return context.store.read(() => query(context, { parsed: 0, relinked: 0 }));
    });
  }

  override close(): Promise<void> {
    return this.inTurn(async () => this.context?.store.close());
  }
}
