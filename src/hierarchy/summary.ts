// Chooses the features of an area, category or subcategory from those of its files.
import { compare } from "../graph/collections.ts";
import { FUNCTION_WORDS } from "../words/lexicon.ts";
import { purposeStems } from "../words/vocabulary.ts";
import { nameOf } from "./places.ts";
import { best, massOf } from "./profile.ts";

const NODE_FEATURES = 4;
/** Only the largest files of a node are read. */
export const SUMMARY_FILES = 12;

export interface Member {
  path: string;
  lineCount: number;
  features: string[];
}

/** A phrase that only restates a name, or that runs long, tells a newcomer less. */
function clarity(phrase: string): number {
  const words = phrase.split(" ");
  const restates = /^(represent|provide|define|describe|signal|get|check whether) /.test(phrase);
  const loose = words.filter((word) => FUNCTION_WORDS.has(word)).length;
  return (restates ? 0.5 : 1) * (words.length < 2 ? 0.2 : 1) * 0.85 ** loose;
}

/** An abstract node's features: the clearest phrases of its largest files, with few words twice. */
export function summarize(place: string, members: Member[]): string[] {
  const topic = purposeStems([nameOf(place)]);
  const largest = members.toSorted((a, b) => b.lineCount - a.lineCount || compare(a.path, b.path));
  const candidates = largest.slice(0, SUMMARY_FILES).flatMap(({ lineCount, features }) =>
    features.map((phrase, index) => {
      const stems = [...purposeStems([phrase])];
      const onTopic = stems.some((word) => topic.has(word)) ? 1.5 : 1;
      return { phrase, stems, worth: (massOf(lineCount) * clarity(phrase) * onTopic) / (1 + index) };
    }),
  );
  const chosen: string[] = [];
  const said = new Set<string>();
  while (chosen.length < NODE_FEATURES) {
    const next = best(
      candidates.filter(({ phrase }) => !chosen.includes(phrase)),
      ({ stems, worth }) => (worth * (stems.filter((word) => !said.has(word)).length + 0.1)) / (stems.length + 1),
    );
    if (!next) break;
    chosen.push(next.phrase);
    for (const word of next.stems) said.add(word);
  }
  return chosen;
}
