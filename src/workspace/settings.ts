import { readCommitted } from "./write.ts";

export interface Settings {
  /** Patterns as in `.gitignore`. If there are any, only files that match are indexed. */
  include: string[];
  exclude: string[];
  /** From an extension, with its dot, to the name of a language. */
  extensions: Record<string, string>;
  maxFileBytes: number;
  driftThreshold: number;
  authority?: string;
  /** The `[reach]` table, not yet validated. */
  reach?: unknown;
  /** The file's text, or "" if there is none. */
  text: string;
}

/** Which files each clone's own settings take, for the clones that have any such patterns. */
export type Selections = Record<string, Pick<Settings, "include" | "exclude">>;

const DEFAULTS: Settings = {
  include: [],
  exclude: [],
  extensions: {},
  maxFileBytes: 4 * 1024 * 1024,
  driftThreshold: 0.5,
  text: "",
};

let latest = DEFAULTS;

/** Runs before every query, so the parser is loaded only for a text that is new. */
export async function loadSettings(root: string): Promise<Settings> {
  const text = readCommitted(root, "config.toml") ?? "";
  if (text === "") return DEFAULTS;
  if (text === latest.text) return latest;
  const settings = await parseSettings(text, ".rpgraph/config.toml");
  latest = settings;
  return settings;
}

/** `origin` names the file in errors. */
export async function parseSettings(text: string, origin: string): Promise<Settings> {
  const { readSettingsFile } = await import("./settings-file.ts");
  return { ...DEFAULTS, ...readSettingsFile(text, origin), text };
}
