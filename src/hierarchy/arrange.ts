// The whole map: derived, then as a saved map has it, then as the team has declared it. It is a pure function of the
// files, so the same tree gives the same map whatever its history.
import { compare } from "../graph/collections.ts";
import { placeByClones } from "./clones.ts";
import { type Claims, placeClaimed } from "./declared.ts";
import { placeByFolders, placeTests, usersOf } from "./organize.ts";
import type { Places } from "./places.ts";
import type { FileProfile } from "./profile.ts";
import { followListed } from "./unlisted.ts";

/** `listed` has the places of a saved map, and `claimed` the entry of `areas.toml` that each file matches. */
export function arrange(
  all: FileProfile[],
  listed: Places = new Map(),
  claimed: Claims["names"] = new Map(),
  clones: readonly string[] = [],
): Places {
  const files = all.toSorted((a, b) => compare(a.path, b.path));
  const users = usersOf(files);
  const places = clones.length > 1 ? placeByClones(files, clones, users) : placeByFolders(files, users);
  if (listed.size > 0) followListed(files, listed, users, places);
  if (claimed.size > 0) placeClaimed(files, claimed, listed, users, places);
  placeTests(files, places);
  return places;
}
