// Derives the map from the folders, names and dependencies of files.
import { append, groupBy } from "../graph/collections.ts";
import { areaApart } from "./apart.ts";
import { gatherCounterparts } from "./counterparts.ts";
import { folderTree, openBulk, openTop, simplify } from "./folders.ts";
import { newGroup, partNamed } from "./groups.ts";
import { placeGroup } from "./levels.ts";
import { uncapitalize } from "./names.ts";
import { AREAS_APART, isApart, isUnnamed, type Places, UNNAMED } from "./places.ts";
import type { FileProfile } from "./profile.ts";
import type { Users } from "./stems.ts";
import { groupBySubject } from "./subjects.ts";
import { testSubjects } from "./test-subjects.ts";

/** For each file, those of the product's own files that use it. */
export function usersOf(files: FileProfile[]): Users {
  const users = new Map<string, FileProfile[]>();
  for (const file of files) if (!areaApart(file)) for (const path of file.uses) append(users, path, file);
  return users;
}

/** Places files by their folders and names, in the levels that remain below the nodes named `above`. */
export function derive(files: FileProfile[], above: string[], users: Users, places: Places): void {
  const root = folderTree(files);
  if (above.length === 0) openTop(root);
  else {
    root.name = above.at(-1) ?? "";
    simplify(root);
    if (!isApart(above[0] ?? "")) openBulk(root);
  }
  gatherCounterparts(root);
  groupBySubject(root, users);
  placeGroup(root, above, users, places);
}

/** The derived places of all files but the tests. `files` are in order of path. */
export function placeByFolders(files: FileProfile[], users: Users): Places {
  const places: Places = new Map();
  for (const [area, members] of groupBy(files, areaApart)) {
    // Languages are copies of one thing, so they part only the lowest level.
    if (area === AREAS_APART.translation) derive(members, [area, UNNAMED.rest], users, places);
    else if (area !== AREAS_APART.test) derive(members, area ? [area] : [], users, places);
  }
  return places;
}

/** Places the files that are left, which are tests, by the places of what they test. */
export function placeTests(files: FileProfile[], places: Places): void {
  const tests = files.filter(({ path }) => !places.has(path));
  const subjects = testSubjects(tests, places);
  if (subjects.size === 0) {
    derive(tests, [AREAS_APART.test], new Map(), places);
    return;
  }
  const root = newGroup("");
  for (const test of tests) {
    const names = subjects.get(test.path)?.split("/") ?? [];
    const named = names.filter((name) => !isUnnamed(name)).map(uncapitalize);
    named.reduce(partNamed, root).files.push(test);
  }
  placeGroup(root, [AREAS_APART.test], new Map(), places);
}
