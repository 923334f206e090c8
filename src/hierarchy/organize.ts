import { at, compare, groupBy } from "../graph/collections.ts";
import type { Role } from "../graph/types.ts";
import { gatherCounterparts } from "./counterparts.ts";
import { folderOf } from "./ground.ts";
import { dropFillerFolders, projectWords } from "./homes.ts";
import { nameGroups } from "./names.ts";
import { type Cut, partition } from "./partition.ts";
import { AREAS_APART, MAX_AREAS, MAX_CHILDREN, type Places } from "./places.ts";
import { addTo, best, type FileProfile, type Item, total } from "./profile.ts";
import { capitalize, type Dictionary, dictionaryOf } from "./spelling.ts";
import { testSubjects } from "./test-subjects.ts";
import { toItems } from "./vectors.ts";

/** Beyond this many source files, there may be as many areas as any node has children. */
const HUGE = 5000;
/** A file this short with no definition only marks a package. */
const MARKER_LINES = 3;

interface Run {
  places: Places;
  dictionary: Dictionary;
  project: Set<string>;
  maxAreas: number;
}

function cutFor(files: number, level: number, run: Run): Cut {
  const within = (groups: number): number => Math.min(groups, MAX_CHILDREN, level > 0 ? files / 5 : Infinity);
  if (level === 0)
    return { groups: within(1.8 * files ** 0.33), folderStanding: 2.5, maxGroups: run.maxAreas, maxFiles: Infinity };
  if (level === 1)
    return {
      groups: within(Math.max(1, 0.22 * files ** 0.5)),
      folderStanding: 8,
      maxGroups: MAX_CHILDREN,
      maxFiles: 400,
    };
  return {
    groups: within(Math.max(files / 10, 0.7 * files ** 0.5)),
    folderStanding: 4,
    maxGroups: MAX_CHILDREN,
    maxFiles: MAX_CHILDREN,
  };
}

/** Places files in the levels that remain below the nodes named `above`. */
function subdivide(items: Item[], above: string[], run: Run): void {
  if (above.length === 3) {
    for (const item of items) run.places.set(item.file.path, above.join("/"));
    return;
  }
  const groups = partition(items, cutFor(items.length, above.length, run));
  // The largest group has first choice of name.
  groups.sort((a, b) => total(b, (piece) => piece.mass) - total(a, (piece) => piece.mass));
  const isArea = above.length === 0;
  const reserved = isArea ? Object.values(AREAS_APART).map((name) => name.toLowerCase()) : [];
  nameGroups(groups, { dictionary: run.dictionary, project: run.project, above }, reserved).forEach((name, index) => {
    const members = at(groups, index).flatMap((piece) => piece.items);
    members.sort((a, b) => compare(a.file.path, b.file.path));
    subdivide(members, [...above, isArea ? capitalize(name) : name], run);
  });
}

/** Package markers say nothing, so each goes where most files of the nearest folder went. */
function placeMarkers(markers: FileProfile[], placed: FileProfile[], places: Places): void {
  const votes = new Map<string, Map<string, number>>();
  for (const { path } of placed) {
    for (let folder = folderOf(path), weight = 1; ; folder = folderOf(folder), weight /= 100) {
      const tally = votes.get(folder) ?? new Map<string, number>();
      addTo(tally, places.get(path) ?? "", weight);
      votes.set(folder, tally);
      if (folder === ".") break;
    }
  }
  for (const { path } of markers) {
    let folder = folderOf(path);
    while (!votes.has(folder)) folder = folderOf(folder);
    places.set(path, best(votes.get(folder) ?? [], ([, count]) => count)?.[0] ?? "");
  }
}

function organizeRole(files: FileProfile[], role: Role, run: Run): void {
  const isMarker = (file: FileProfile): boolean => file.title === "" && file.lineCount <= MARKER_LINES;
  const markers = files.every(isMarker) ? [] : files.filter(isMarker);
  const telling = markers.length > 0 ? files.filter((file) => !isMarker(file)) : files;
  const items = toItems(telling);
  if (role === "source") {
    run.project = projectWords(items);
    gatherCounterparts(items);
    dropFillerFolders(items, run.project);
    subdivide(items, [], run);
  } else {
    dropFillerFolders(items, run.project);
    const subjects = role === "test" ? testSubjects(telling, run.places) : undefined;
    for (const [subject, members] of groupBy(items, (item) => subjects?.get(item.file.path))) {
      subdivide(members, subject ? [AREAS_APART[role], subject] : [AREAS_APART[role]], run);
    }
  }
  placeMarkers(markers, telling, run.places);
}

/** Builds the hierarchy anew. The result does not depend on the order of `files`. */
export function organize(files: FileProfile[]): Places {
  const byRole = groupBy(
    files.toSorted((a, b) => compare(a.path, b.path)),
    (file) => file.role,
  );
  const source = byRole.get("source") ?? [];
  const maxAreas = (source.length > HUGE ? MAX_CHILDREN : MAX_AREAS) - (byRole.size - 1);
  const run: Run = { places: new Map(), dictionary: dictionaryOf(source), project: new Set(), maxAreas };
  for (const role of ["source", "test", "example", "vendored"] as const) {
    const members = byRole.get(role);
    if (members) organizeRole(members, role, run);
  }
  return run.places;
}
