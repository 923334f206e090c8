import { groupBy } from "../graph/collections.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { fileWords } from "./features.ts";
import { folderOf } from "./ground.ts";
import { prefix } from "./places.ts";
import { addTo, best, type FileProfile } from "./profile.ts";

/** An area with more tests than this has them listed by its categories. */
const MAX_TESTS = 300;

/** The name of an area as that of a category. */
function asCategory(area: string): string {
  return /^.\p{Lu}/u.test(area) ? area : area.charAt(0).toLowerCase() + area.slice(1);
}

/**
 * For each test, the name of the part of the map that it tests: where the files that it uses lie, counting most those
 * that few tests use and those that it is named for. Empty if no test uses any source.
 */
export function testSubjects(tests: FileProfile[], places: ReadonlyMap<string, string>): Map<string, string> {
  const users = new Map<string, number>();
  for (const test of tests) for (const path of test.uses) if (places.has(path)) addTo(users, path, 1);
  const names = new Map(
    [...users.keys()].map((path) => [path, purposeStems([...fileWords(path), places.get(path) ?? ""])]),
  );
  const tallies = new Map<string, Map<string, number>>();
  const vote = (key: string, category: string, weight: number): void => {
    const tally = tallies.get(key) ?? new Map<string, number>();
    addTo(tally, category, weight);
    tallies.set(key, tally);
  };
  for (const test of tests) {
    const own = [...purposeStems(test.path.split("/").slice(-3))].filter((word) => word !== "test");
    for (const path of test.uses) {
      const place = places.get(path);
      if (!place) continue;
      const named = own.some((word) => names.get(path)?.has(word));
      const weight = (named ? 5 : 1) / Math.sqrt(users.get(path) ?? 1);
      for (let key = test.path; key !== "."; key = folderOf(key)) vote(key, prefix(place, 2), weight);
      vote(".", prefix(place, 2), weight);
    }
  }
  if (tallies.size === 0) return new Map();
  const winners = new Map([...tallies].map(([key, tally]) => [key, best(tally, ([, votes]) => votes)?.[0] ?? ""]));
  const categories = tests.map(({ path }) => {
    let key = path;
    while (!winners.has(key)) key = folderOf(key);
    return { path, category: winners.get(key) ?? "" };
  });
  const subjects = new Map<string, string>();
  for (const [area, members] of groupBy(categories, ({ category }) => prefix(category, 1))) {
    const sizes = groupBy(members, ({ category }) => category);
    for (const { path, category } of members) {
      const standsAlone = members.length > MAX_TESTS && (sizes.get(category)?.length ?? 0) > MAX_TESTS / 6;
      subjects.set(path, asCategory(standsAlone ? category.replace(/^.*(,| and ).*\//, "").replace("/", " ") : area));
    }
  }
  return subjects;
}
