// Reads and writes `.rpgraph/areas.toml`, the map that a person can write, review and merge.
import * as z from "zod/mini";
import { RpgraphError } from "../graph/errors.ts";
import type { Declaration, DeclaredArea } from "../hierarchy/declared.ts";
import { lineage } from "../hierarchy/places.ts";
import { validate } from "../workspace/explain.ts";
import { parseToml } from "../workspace/settings-file.ts";
import { AREAS_FILE } from "./areas-text.ts";

const VERSION = 1;
const MAX_ENTRIES = 2000;
const MAX_PATTERNS = 10_000;

const text = z.string().check(z.maxLength(1000));
const list = z.union([text, z.array(text)]);
const schema = z.strictObject({
  version: z.optional(z.literal(VERSION)),
  origin: z.optional(z.literal("model")),
  area: z.optional(
    z
      .array(
        z.strictObject({ name: text, purpose: z.optional(text), files: z.optional(list), may_use: z.optional(list) }),
      )
      .check(z.maxLength(MAX_ENTRIES)),
  ),
});

function invalid(problem: string): RpgraphError {
  return new RpgraphError("bad_settings", `${AREAS_FILE}: ${problem}`);
}

function oneLine(written: string): string {
  return written
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** One to three names, each trimmed. Undefined for anything else. */
export function areaPath(written: string): string | undefined {
  const names = oneLine(written).split("/").map(oneLine);
  return names.length <= 3 && !names.includes("") ? names.join("/") : undefined;
}

/** Gives each feature path the letter case in which it first appears, so that `feeds/Parsing` lies in `Feeds`. */
function speller(): { spell(place: string): string; known: Map<string, string> } {
  const known = new Map<string, string>();
  const spell = (place: string): string => {
    const above = lineage(place).findLast((node) => known.has(node.toLowerCase())) ?? "";
    const spelled = (known.get(above.toLowerCase()) ?? "") + place.slice(above.length);
    for (const node of lineage(spelled)) known.set(node.toLowerCase(), node);
    return spelled;
  };
  return { spell, known };
}

export function parseAreas(source: string): Declaration {
  const table = parseToml(source, AREAS_FILE);
  if (typeof table.version === "number" && table.version > VERSION) {
    throw invalid(`it has version ${table.version}, and this rpgraph reads version ${VERSION}. Upgrade rpgraph.`);
  }
  const { origin = "derived", area: entries = [] } = validate(schema, table, AREAS_FILE);
  const { spell, known } = speller();
  const areas = entries.map(({ name, purpose, files = [], may_use }): DeclaredArea => {
    const place = areaPath(name);
    if (!place) throw invalid(`the name ${JSON.stringify(name)} must be one to three names parted by "/".`);
    const patterns = [files].flat().map((pattern) => pattern.trim());
    if (patterns.some((pattern) => /^!?$|\p{Cc}/u.test(pattern))) {
      throw invalid(
        `${JSON.stringify(place)} has a pattern that is empty or holds a control character. Write folders with "/".`,
      );
    }
    return {
      name: spell(place),
      purpose: oneLine(purpose ?? "") || undefined,
      files: patterns,
      mayUse: may_use === undefined ? undefined : [may_use].flat(),
    };
  });
  if (areas.flatMap(({ files }) => files).length > MAX_PATTERNS) throw invalid(`it has over ${MAX_PATTERNS} patterns.`);
  for (const area of areas) {
    area.mayUse &&= area.mayUse.map((used) => known.get(areaPath(used)?.toLowerCase() ?? "") ?? used);
  }
  return { origin, areas };
}

function listText(key: string, values: string[]): string {
  const quoted = values.map((value) => JSON.stringify(value));
  const line = `${key} = [${quoted.join(", ")}]`;
  return line.length <= 120 ? line : `${key} = [\n${quoted.map((value) => `  ${value},\n`).join("")}]`;
}

export function formatAreas({ origin, areas }: Declaration): string {
  const head = [
    "# The map of this repository. Edit it freely. A file lies in the last entry that matches it.",
    `version = ${VERSION}`,
    ...(origin === "model" ? ['origin = "model"'] : []),
  ];
  const entries = areas.map(({ name, purpose, files, mayUse }) => [
    "[[area]]",
    `name = ${JSON.stringify(name)}`,
    ...(purpose ? [`purpose = ${JSON.stringify(purpose)}`] : []),
    ...(files.length > 0 ? [listText("files", files)] : []),
    ...(mayUse ? [listText("may_use", mayUse)] : []),
  ]);
  return `${[head, ...entries].map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
