// Lays the areas that a team has declared over the map. Levels that they leave open are derived.
import { groupBy } from "../graph/collections.ts";
import { listMatcher } from "../workspace/path-matcher.ts";
import { areaApart } from "./apart.ts";
import { nameKey } from "./names.ts";
import { derive } from "./organize.ts";
import { lineage, type Places, type Summary } from "./places.ts";
import type { FileProfile } from "./profile.ts";
import type { Users } from "./stems.ts";

export interface DeclaredArea {
  /** A feature path of one to three names. */
  name: string;
  purpose?: string;
  /** Who wrote the purpose, where the entry comes from another file than the rest. */
  origin?: Summary["origin"];
  /** Patterns, as in `.gitignore`. */
  files: string[];
  /** The only other areas that it may depend on. */
  mayUse?: string[];
}

export interface Declaration {
  origin: Summary["origin"];
  areas: DeclaredArea[];
}

export interface Claims {
  /** For each path, the name of the last entry that matches it. */
  names: Map<string, string>;
  /** The patterns that match no file. */
  unmatched: { area: string; pattern: string }[];
}

type Claimable = Pick<FileProfile, "path" | "role" | "generated">;

export function matching<File extends Claimable>(root: string, pattern: string, files: File[]): File[] {
  // Most patterns start with a folder, and a matcher is slow beside a comparison.
  const start = /^\.?\/?([^*?[{\\]*\/)(?=.)/.exec(pattern)?.[1];
  const near = start ? files.filter(({ path }) => path.startsWith(start)) : [];
  const candidates = near.length > 0 ? near : files;
  const paths = candidates.map(({ path }) => path);
  const matches = listMatcher(root, [pattern], paths);
  return candidates.filter(({ path }) => matches(path));
}

/** A pattern takes tests and other code that is set apart only if it matches nothing else, and so was written for them. */
export function claim(root: string, areas: DeclaredArea[], files: Claimable[]): Claims {
  const claims: Claims = { names: new Map(), unmatched: [] };
  const product = new Set(files.filter((file) => !areaApart(file)));
  for (const { name, files: patterns } of areas) {
    const paths = new Set<string>();
    for (const pattern of patterns) {
      const found = matching(root, pattern.replace(/^!/, ""), files);
      const own = found.filter((file) => product.has(file));
      if (found.length === 0) claims.unmatched.push({ area: name, pattern });
      if (pattern.startsWith("!")) for (const { path } of found) paths.delete(path);
      else for (const { path } of own.length > 0 ? own : found) paths.add(path);
    }
    for (const path of paths) claims.names.set(path, name);
  }
  return claims;
}

/** Moves the claimed files. One that a saved map has inside its area already keeps the levels that it has there. */
export function placeClaimed(
  files: FileProfile[],
  names: Claims["names"],
  saved: Places,
  users: Users,
  places: Places,
): void {
  for (const [name, members] of groupBy(files, ({ path }) => names.get(path))) {
    if (name === undefined) continue;
    const open = members.filter(({ path }) => !`${saved.get(path)}/`.startsWith(`${name}/`));
    if (open.length > 0) derive(open, name.split("/"), users, places);
  }
  // A derived node with the name of a declared one is that node.
  const keyOf = (place: string): string => place.split("/").map(nameKey).join("/");
  const declared = new Map([...new Set(names.values())].flatMap(lineage).map((place) => [keyOf(place), place]));
  const respell = (place: string): string => {
    const known = lineage(place).findLast((node) => declared.has(keyOf(node)));
    return known ? declared.get(keyOf(known)) + place.slice(known.length) : place;
  };
  for (const [place, paths] of groupBy([...places.keys()], (path) => places.get(path) ?? "")) {
    const spelled = respell(place);
    for (const path of paths) if (!place.startsWith(`${names.get(path)}/`)) places.set(path, spelled);
  }
}
