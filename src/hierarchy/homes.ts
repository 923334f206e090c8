import { ensure } from "../graph/collections.ts";
import { isFiller } from "../words/vocabulary.ts";
import { splitWords } from "../words/words.ts";
import { addTo, type Item, total } from "./profile.ts";

/** A folder name that leads to more than this share of the code is the project's own. */
const PROJECT_SHARE = 0.6;

/** The words of folder names that only name the project, such as its root package. */
export function projectWords(items: Item[]): Set<string> {
  const masses = new Map<string, number>();
  for (const { home, mass } of items) for (const name of new Set(home)) addTo(masses, name, mass);
  const limit = total(items, (item) => item.mass) * PROJECT_SHARE;
  const names = [...masses].filter(([, mass]) => mass > limit).map(([name]) => splitWords(name));
  return new Set(names.filter((words) => words.length === 1).flat());
}

/**
 * Keeps only the folders that tell a purpose. So `shop/core/cache` and `shop-extras/src/cache` become one home,
 * `cache`, and the files of a `utils` folder are free to go where they are used.
 */
export function dropFillerFolders(items: Item[], project: Set<string>): void {
  const verdicts = new Map<string, boolean>();
  const tells = (name: string): boolean => splitWords(name).some((word) => !project.has(word) && !isFiller(word));
  for (const item of items) {
    // `src/main/java` says no more than `src` does.
    const isSourceRoot = (name: string, index: number): boolean =>
      /^(java|kotlin|scala)$/.test(name) && /(^m|M)ain$|[tT]est$/.test(item.home[index - 1] ?? "");
    item.home = item.home.filter(
      (name, index) => !isSourceRoot(name, index) && ensure(verdicts, name, () => tells(name)),
    );
  }
}
