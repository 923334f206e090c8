// Reads a model's map, and turns it into entries of `areas.toml`.

import { areaApart } from "../../../hierarchy/apart.ts";
import type { DeclaredArea } from "../../../hierarchy/declared.ts";
import { matching } from "../../../hierarchy/declared.ts";
import { capitalize } from "../../../hierarchy/names.ts";
import { isApart, lineage } from "../../../hierarchy/places.ts";
import type { FileProfile } from "../../../hierarchy/profile.ts";
import { asList, asObject, asText, parseJson } from "../../../models/json.ts";
import { areaPath, parseAreas } from "../../../store/areas-file.ts";
import { clip } from "../../shared/format.ts";
import { QUICK_KEY } from "./key.ts";

const MAX_ENTRIES = 300;
const MAX_NAME = 60;
const MAX_PURPOSE = 200;
const MAX_PATTERN = 300;
const MAX_STARS = 6;

export type Claimable = Pick<FileProfile, "path" | "role" | "generated">;
export type Refusal = { id: string; reason: string };

function fromLine(line: string): DeclaredArea[] {
  const bare = line.replace(new RegExp(String.raw`^[\s>*|-]*(\d+[.)] )?(${QUICK_KEY}\b:?)?`), "").replace(/\|\s*$/, "");
  const [name = "", purpose, ...rest] = bare.replaceAll("`", "").split("|");
  if (purpose === undefined || /^[\s:-]*$/.test(name) || /^\s*name\s*$/i.test(name)) return [];
  // A comma inside braces belongs to its pattern.
  const files = rest.join(",").match(/(?:\{[^{}]*\}|[^,{])+/g) ?? [];
  return [{ name: name.replaceAll("*", ""), purpose, files }];
}

function fromJson(value: unknown): DeclaredArea[] {
  const { units, areas, name, purpose, files } = asObject(value);
  if (name === undefined) return asList(Array.isArray(value) ? value : (units ?? areas)).flatMap(fromJson);
  return [{ name: asText(name), purpose: asText(purpose), files: [files ?? []].flat().map(asText) }];
}

/** The entries of an answer: lines, JSON, or the TOML of `areas.toml` itself. Words around them are ignored. */
export function readEntries(answer: unknown): DeclaredArea[] {
  if (typeof answer !== "string") return fromJson(answer);
  const text = answer.replace(/^.*<\/think(ing)?>/s, "").replace(new RegExp(`^\\s*${QUICK_KEY}\\s*$`, "gm"), "");
  const body = (/^```\w*\s*$(.*?)^```/ms.exec(text)?.[1] ?? text).trim();
  if (/^\[\[area\]\]/m.test(body)) return parseAreas(body).areas;
  return /^[{[]/.test(body) ? fromJson(parseJson(body)) : text.split(/\r?\n/).flatMap(fromLine);
}

interface Pattern {
  text: string;
  paths: string[];
}

/** `scripts/` means the one at the root if there is one, though `.gitignore` would take it for any. */
function anchored(pattern: string, files: Claimable[]): string {
  const name = pattern.replace(/\/$/, "");
  const isTop = !name.includes("/") && files.some(({ path }) => path === name || path.startsWith(`${name}/`));
  const isInner = isTop && files.some(({ path }) => `${path}/`.includes(`/${name}/`));
  return isInner ? `/${pattern}` : pattern;
}

/**
 * In an answer the narrowest pattern wins, and in the file the last entry does. So an entry gives up, with `!`, what a
 * narrower pattern of an earlier entry matches.
 */
function settle(entries: { area: DeclaredArea; patterns: Pattern[] }[]): DeclaredArea[] {
  const winners = new Map<string, Pattern>();
  for (const pattern of entries.flatMap(({ patterns }) => patterns)) {
    for (const path of pattern.paths) {
      if (pattern.paths.length <= (winners.get(path)?.paths.length ?? Infinity)) winners.set(path, pattern);
    }
  }
  const earlier = new Set<Pattern | undefined>();
  return entries.map(({ area, patterns }) => {
    const rivals = new Set(patterns.flatMap(({ paths }) => paths.map((path) => winners.get(path))));
    const given = [...rivals].flatMap((rival) =>
      rival && earlier.has(rival) ? [{ ...rival, text: `!${rival.text}` }] : [],
    );
    for (const pattern of patterns) earlier.add(pattern);
    const all = given.length > 0 ? [...patterns, ...given].sort((a, b) => b.paths.length - a.paths.length) : patterns;
    return { ...area, files: all.map(({ text }) => text) };
  });
}

/** The entries that hold up against the files, and what was wrong with the others. */
export function checkEntries(
  root: string,
  written: DeclaredArea[],
  files: Claimable[],
): { areas: DeclaredArea[]; refused: Refusal[] } {
  const refused: Refusal[] = [];
  const refuse = (id: string, reason: string): [] => {
    refused.push({ id: clip(id.trim(), 80), reason });
    return [];
  };
  if (written.length > MAX_ENTRIES) return { areas: refuse(QUICK_KEY, `give at most ${MAX_ENTRIES} entries`), refused };
  const product = files.filter((file) => !areaApart(file));
  const entries = written.flatMap(({ name, purpose = "", files: texts }) => {
    const place = areaPath(name);
    if (!place || place.split("/").some(({ length }) => length > MAX_NAME))
      return refuse(name, 'write a short name, as "Area" or "Area/part"');
    if (isApart(capitalize(place))) return refuse(place, "rpgraph keeps that area itself");
    const patterns = [
      ...new Set(
        texts.map((text) =>
          text
            .trim()
            .replace(/^["']|["']$/g, "")
            .replace(/^\.\//, "/"),
        ),
      ),
    ].flatMap((text) => {
      if (text === "") return [];
      const isSafe =
        text.length <= MAX_PATTERN && (text.match(/\*+/g)?.length ?? 0) <= MAX_STARS && !/^!|\p{Cc}/u.test(text);
      const pattern = anchored(text, files);
      const paths = isSafe ? matching(root, pattern, product).map(({ path }) => path) : [];
      return paths.length > 0
        ? [{ text: pattern, paths }]
        : refuse(`${place}: ${text}`, "the pattern matches none of the files shown");
    });
    const about = clip(purpose.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_PURPOSE) || undefined;
    return [{ area: { name: capitalize(place), purpose: about, files: [] }, patterns }];
  });
  // An entry with no files of its own stays if it names and describes the parent of others.
  const filled = new Set(
    entries.filter(({ patterns }) => patterns.length > 0).flatMap(({ area }) => lineage(area.name.toLowerCase())),
  );
  return { areas: settle(entries.filter(({ area }) => filled.has(area.name.toLowerCase()))), refused };
}
