// Lists tests by the part of the map that they test.
import { ensure } from "../graph/collections.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { folderOf } from "./ground.ts";
import { baseName, nameKey } from "./names.ts";
import { isApart, type Places, prefix } from "./places.ts";
import { addTo, best, type FileProfile } from "./profile.ts";

/** A test, and the folders above it that are about one thing, which a folder of all the tests is not. */
function neighbourhood(path: string): string[] {
  const keys = [path];
  for (let key = folderOf(path); key.includes("/") && !/\/_*(tests?|specs?)_*$/.test(key); key = folderOf(key)) {
    keys.push(key);
  }
  return keys;
}

/**
 * For each test, the category that it tests: where the files that it uses lie, counting most those that few tests use
 * and those that it is named for. A test that uses none goes by its name or its neighbours, or has none.
 */
export function testSubjects(tests: FileProfile[], places: Places): Map<string, string> {
  const users = new Map<string, number>();
  for (const test of tests) for (const path of test.uses) if (places.has(path)) addTo(users, path, 1);
  for (const path of users.keys()) if (isApart(places.get(path) ?? "")) users.delete(path);
  const names = new Map(
    [...users.keys()].map((path) => [path, purposeStems([baseName(path), places.get(path) ?? ""])]),
  );
  const tallies = new Map<string, Map<string, number>>();
  for (const test of tests) {
    const own = [...purposeStems([...test.path.split("/").slice(-3, -1), baseName(test.path)])];
    const votes = new Map<string, number>();
    for (const path of test.uses.filter((used) => users.has(used))) {
      const named = own.some((word) => word !== "test" && names.get(path)?.has(word));
      addTo(votes, prefix(places.get(path) ?? "", 2), (named ? 5 : 1) / Math.sqrt(users.get(path) ?? 1));
    }
    for (const key of neighbourhood(test.path)) {
      for (const [category, weight] of votes)
        addTo(
          ensure(tallies, key, () => new Map()),
          category,
          weight,
        );
    }
  }
  const winners = new Map([...tallies].map(([key, tally]) => [key, best(tally, ([, votes]) => votes)?.[0] ?? ""]));
  const areas = new Map([...new Set(places.values())].map((place) => [nameKey(prefix(place, 1)), prefix(place, 1)]));
  const subjects = new Map<string, string>();
  for (const { path } of tests) {
    const named = areas.get(nameKey(baseName(path).replace(/^test_?|[._-]?(tests?|spec)$/i, "")));
    const subject = winners.get(path) ?? named ?? neighbourhood(path).flatMap((key) => winners.get(key) ?? [])[0];
    if (subject && !isApart(subject)) subjects.set(path, subject);
  }
  return subjects;
}
