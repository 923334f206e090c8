// In a folder of clones, the areas are the repositories.
import { cloneName, cloneOf } from "../graph/clones.ts";
import { groupBy } from "../graph/collections.ts";
import { areaApart } from "./apart.ts";
import { derive } from "./organize.ts";
import { categoryApart, isApart, type Places } from "./places.ts";
import type { FileProfile } from "./profile.ts";
import type { Users } from "./stems.ts";

const OUTSIDE = "Top level";

/** A clone's own name, or its whole path where that name is taken. */
export function areaOfClone(clone: string, clones: readonly string[]): string {
  const name = cloneName(clone);
  if (isApart(name)) return `${name} repository`;
  return clones.filter((each) => cloneName(each) === name).length > 1 ? clone.slice(0, -1).replaceAll("/", " ") : name;
}

export function placeByClones(files: FileProfile[], clones: readonly string[], users: Users): Places {
  const places: Places = new Map();
  for (const [clone, own] of groupBy(files, ({ path }) => cloneOf(clones, path))) {
    const area = clone ? areaOfClone(clone, clones) : OUTSIDE;
    for (const [apart, members] of groupBy(own, areaApart)) {
      derive(members, apart ? [area, categoryApart(apart)] : [area], users, places);
    }
  }
  return places;
}
