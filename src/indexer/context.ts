import type { Store } from "../store/store.ts";
import type { Settings } from "../workspace/settings.ts";

export interface Progress {
  /** What is being done, such as "parsing". */
  stage: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
  /** The index is up to date, and this is the work of the operation itself. */
  indexed?: true;
}

export interface Reporter {
  progress(progress: Progress): void;
  warn(message: string): void;
}

/** What an update or a query works with. */
export interface Context extends Reporter {
  root: string;
  settings: Settings;
  store: Store;
}

export interface UpdateOptions {
  /** Build the hierarchy anew. */
  reorganize?: boolean;
  /** Write the hierarchy to a file that can be committed. */
  saveMap?: boolean;
  /** Turn embeddings on, with the default model or a named one, or off with `false`. */
  embeddings?: boolean | string;
}

/** The files that are new or have other content, and those that are no longer indexed. */
export interface ChangedFiles {
  changed: string[];
  removed: string[];
}
