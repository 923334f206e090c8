// Flow is followed only through names that few files publish. Most who ask need no more than whether that is so, and
// need not be linked again when one more file calls a function.
import { ensure } from "../graph/collections.ts";
import { isSurelyTest } from "../languages/roles.ts";
import { lookup } from "./lookups.ts";

/** A name that more files call, assign or extend is too common to follow. */
const MAX_FILES = 24;

export type Census = "none" | "few" | "many";

export const censusOf = (files: number): Census => (files === 0 ? "none" : files <= MAX_FILES ? "few" : "many");

const isProduction = (path: string): boolean => !isSurelyTest(path);

/** Hears of the symbols that each file of an update gains and loses. */
export class CensusChanges {
  private readonly gains = new Map<string, { all: number; production: number }>();

  note(path: string, before: readonly string[], after: readonly string[]): void {
    const share = Number(isProduction(path));
    const count = (keys: readonly string[], others: Set<string>, gain: number): void => {
      // Only the keys of `symbolKey` are counted, and they follow the family in angle brackets.
      for (const key of keys.filter((each) => each.includes(" <") && !others.has(each))) {
        const gains = ensure(this.gains, key, () => ({ all: 0, production: 0 }));
        gains.all += gain;
        gains.production += gain * share;
      }
    };
    count(before, new Set(after), -1);
    count(after, new Set(before), 1);
  }

  /** The lookups whose answers have changed, given the providers as they are now. */
  lookups(providers: (key: string) => readonly string[]): number[] {
    const moved = (now: number, gain: number): boolean => censusOf(now) !== censusOf(now - gain);
    return [...this.gains].flatMap(([key, { all, production }]) => {
      const paths = all === 0 && production === 0 ? [] : providers(key);
      const isChanged = moved(paths.length, all) || moved(paths.filter(isProduction).length, production);
      return isChanged ? [lookup.census(key)] : [];
    });
  }
}
