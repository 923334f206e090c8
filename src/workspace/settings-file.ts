import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { validate } from "./explain.ts";
import type { Settings } from "./settings.ts";

const VERSION = 1;
const MAX_FILE_BYTES = 64 * 1024 * 1024;

const patterns = z.array(z.string().check(z.minLength(1), z.maxLength(1000)));
const schema = z.strictObject({
  version: z.optional(z.literal(VERSION)),
  include: z.optional(patterns),
  exclude: z.optional(patterns),
  extensions: z.optional(z.record(z.string(), z.string())),
  max_file_bytes: z.optional(z.int().check(z.gte(1), z.lte(MAX_FILE_BYTES))),
  drift_threshold: z.optional(z.number().check(z.gte(0), z.lte(1))),
  authority: z.optional(z.string().check(z.minLength(1))),
  reach: z.optional(z.unknown()),
});

/** The settings that a file's text sets. */
export function readSettingsFile(text: string, origin: string): Partial<Settings> {
  const table = parseToml(text, origin);
  if (typeof table.version === "number" && table.version > VERSION) {
    throw new RpgraphError(
      "bad_settings",
      `${origin} has version ${table.version}, and this rpgraph reads version ${VERSION}. Upgrade rpgraph.`,
    );
  }
  refuseMisplaced(table, origin);
  const file = validate(schema, table, origin);
  const settings: Partial<Settings> = {
    include: file.include,
    exclude: file.exclude,
    extensions: file.extensions && withDots(file.extensions, origin),
    maxFileBytes: file.max_file_bytes,
    driftThreshold: file.drift_threshold,
    authority: file.authority,
    reach: file.reach,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** In TOML, a line added at the end of a file belongs to the last table. */
function refuseMisplaced(table: Record<string, unknown>, origin: string): void {
  const key = Object.keys(table.extensions ?? {}).find((inner) => Object.hasOwn(schema.shape, inner));
  if (key) {
    throw new RpgraphError(
      "bad_settings",
      `${origin}: "${key}" stands under [extensions]. Move it above the first table.`,
    );
  }
}

/** What pasting from a document or a chat leaves in a line, and what to do about it. */
const PASTED: [sign: RegExp, advice: string][] = [
  [/[\u00A0\u2018\u2019\u201C\u201D]/, "The line has a no-break space or curly quotes: type plain ones."],
  [/^\s*```/, "The line is a Markdown fence: delete it."],
];

export function parseToml(text: string, origin: string): Record<string, unknown> {
  try {
    return parse(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  } catch (error) {
    const place = error instanceof TomlError ? `, line ${error.line}` : "";
    const cause = messageOf(error).split("\n")[0]?.replace("Invalid TOML document: ", "");
    const line = error instanceof TomlError ? text.split("\n")[error.line - 1] : undefined;
    const advice = PASTED.find(([sign]) => sign.test(line ?? ""))?.[1] ?? "Correct it and try again.";
    throw new RpgraphError("bad_settings", `${origin}${place}: not valid TOML (${cause}). ${advice}`);
  }
}

/** `inc`, `.inc` and `*.inc` all mean `.inc`. */
function withDots(extensions: Record<string, string>, origin: string): Record<string, string> {
  return Object.fromEntries(
    Object.entries(extensions).map(([written, language]) => {
      const extension = written.replace(/^\*?\.?/, ".");
      if (!/^\.[^\s/\\*]+$/.test(extension)) {
        throw new RpgraphError(
          "bad_settings",
          `${origin}: ${JSON.stringify(written)} under [extensions] is not an extension. Write a line such as ".inc" = "php".`,
        );
      }
      return [extension, language.trim().toLowerCase()];
    }),
  );
}
