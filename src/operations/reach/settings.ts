import * as z from "zod/mini";
import { RpgraphError } from "../../graph/errors.ts";
import { validate } from "../../workspace/explain.ts";
import { readNamed } from "../../workspace/input.ts";
import { causeOf, textOf } from "../../workspace/read.ts";
import { parseSettings } from "../../workspace/settings.ts";

const text = z.string().check(z.trim(), z.minLength(1));
const texts = z.optional(z.array(z.string().check(z.minLength(1), z.maxLength(1000))));
const name = z.string().check(z.regex(/^\w[\w -]{0,60}$/, "use letters, digits, spaces and hyphens"));
const selection = { ids: texts, globs: texts };
const leg = z.strictObject({ edges: texts, depth: z.optional(z.int().check(z.gte(0))) });

const schema = z.strictObject({
  exempt_kinds: texts,
  public_api: z.optional(z.boolean()),
  guard: z.optional(z.strictObject({ missed: texts, isolated: z.optional(z.boolean()), name: z.optional(name) })),
  channel: z.optional(
    z.array(
      z.strictObject({
        name,
        roots: z.optional(z.strictObject({ kinds: texts, ...selection })),
        default_roots: z.optional(z.boolean()),
        enter: z.optional(leg),
        legs: z.optional(z.array(leg)),
      }),
    ),
  ),
  exempt: z.optional(z.array(z.strictObject({ ...selection, rationale: text }))),
  edge: z.optional(
    z.array(z.strictObject({ from: text, to: text, kind: z.optional(text), rationale: text, file: text, quote: text })),
  ),
  disposition: z.optional(z.array(z.strictObject({ ...selection, status: text, note: z.optional(text) }))),
});

type Written = z.output<typeof schema>;
/** An entry that a clone needs for itself may be idle in a folder of clones, which is no fault. */
type FromAnywhere<Entries> = (Entries extends (infer Entry)[] ? Entry & { ofClone?: boolean } : never)[];

export interface ReachSettings extends Written {
  exempt?: FromAnywhere<Written["exempt"]>;
  edge?: FromAnywhere<Written["edge"]>;
}
export type Leg = z.output<typeof leg>;

/** The `[reach]` table of the file that `config` names, or else `own`. */
export async function reachSettings(config: string | undefined, own: unknown): Promise<ReachSettings> {
  const origin = config ?? ".rpgraph/config.toml";
  const table = config === undefined ? own : (await parseSettings(configText(config), origin)).reach;
  const settings = validate(schema, table ?? {}, origin, ["reach"]);
  const names = (settings.channel ?? []).map((channel) => channel.name);
  const twice = names.find((each, index) => names.indexOf(each) < index);
  if (twice) throw new RpgraphError("bad_settings", `${origin}: two channels are named "${twice}". Rename one.`);
  for (const key of ["exempt", "disposition"] as const) {
    const empty = settings[key]?.findIndex(({ ids, globs }) => !ids?.length && !globs?.length) ?? -1;
    if (empty >= 0) throw new RpgraphError("bad_settings", `${origin}: "reach.${key}[${empty}]" needs ids or globs.`);
  }
  return settings;
}

const MAX_CONFIG_BYTES = 64 * 1024 * 1024;

function configText(file: string): string {
  const content = readNamed(file, MAX_CONFIG_BYTES);
  if ("bytes" in content) return textOf(content) ?? "";
  throw new RpgraphError("usage", `Cannot read ${file} (${causeOf(content)}). Name a TOML file with a [reach] table.`);
}
