// The stage of a lift that places files and definitions below the areas.
import { append, compare, ensure } from "../../graph/collections.ts";
import { featurePathOf, fileId } from "../../graph/ids.ts";
import { nearest } from "../../graph/nearest.ts";
import { isApart, lineage, nameOf, parentOf } from "../../hierarchy/places.ts";
import { estimateTokens } from "../../models/chat.ts";
import type { Subject } from "../../store/lifted-match.ts";
import { splitWords, stem } from "../../words/words.ts";
import { areaName, MAX_AREAS, unsurveyed } from "./areas.ts";
import { clip } from "./excerpt.ts";
import { cleanWords } from "./phrases.ts";
import { type Question, revisionOf, type Stage, type Work } from "./work.ts";

const MAX_NAME_WORDS = 6;
const MAX_CHILDREN = 25;

export function isWhole(place: string | undefined): place is string {
  return place?.includes("/") ?? false;
}

/** The hierarchy so far: the saved map, the areas of a new one, and the answers that are in neither yet. */
class Tree {
  private readonly children = new Map<string, string[]>();
  private readonly purposes = new Map<string, string[]>();

  constructor(work: Work) {
    for (const [place, { features }] of work.map?.nodes ?? []) this.purposes.set(place, features);
    for (const { id, features } of work.map ? [] : work.ledger.areas()) {
      this.add(featurePathOf(id));
      this.purposes.set(featurePathOf(id), features);
    }
    for (const { place } of work.code.declared) this.add(place);
    for (const { id } of work.files.flatMap(({ path }) => work.ledger.subjectsAt(path))) {
      const place = work.ledger.get(id)?.place || work.placeOf(id);
      if (place && !isApart(place)) this.add(place);
    }
  }

  add(place: string): void {
    for (const node of lineage(place)) {
      if (!this.below(parentOf(node)).includes(nameOf(node))) append(this.children, parentOf(node), nameOf(node));
    }
  }

  below(place: string): string[] {
    return this.children.get(place) ?? [];
  }

  /** The child that `name` means, whatever its case or endings. */
  find(place: string, name: string): string | undefined {
    const key = (text: string): string => splitWords(text).map(stem).join(" ") || text;
    return this.below(place).find((child) => key(child) === key(name));
  }

  areaLine(area: string): string {
    return `${area}: ${(this.purposes.get(area) ?? []).slice(0, 3).join("; ")}`;
  }

  areaText(area: string): string {
    const line = (name: string): string => `  ${name}/ ${this.below(`${area}/${name}`).toSorted(compare).join(", ")}`;
    return [this.areaLine(area), ...this.below(area).toSorted(compare).map(line)].join("\n");
  }
}

/** The feature path that an answer means, or what is wrong with it. */
function readPlace(work: Work, tree: Tree, answer: string): { place: string } | { problem: string } {
  const [first = "", ...rest] = featurePathOf(answer.trim()).split("/");
  const written = areaName(first);
  const names = rest.flatMap((name) => cleanWords(name, MAX_NAME_WORDS)?.toLowerCase() ?? []);
  if (!written || names.length !== rest.length || (names.length !== 0 && names.length !== 2)) {
    return { problem: `write "Area/category/subcategory", each of at most ${MAX_NAME_WORDS} plain words` };
  }
  const known = tree.below("");
  const mayAdd = work.map !== undefined && known.length < MAX_AREAS;
  let place = tree.find("", written) ?? (mayAdd ? written : nearest(written, known));
  if (!place) return { problem: `the area must be one of: ${known.join(", ")}` };
  for (const name of names) {
    const child = tree.find(place, name);
    if (!child && tree.below(place).length >= MAX_CHILDREN) {
      return { problem: `"${place}" is full: choose one of the names under it` };
    }
    place = `${place}/${child ?? name}`;
  }
  return { place };
}

function question(work: Work, tree: Tree, { id, hash, path, entry }: Subject, background: string): Question {
  const { features = [], place: reached = "" } = work.ledger.get(id) ?? {};
  const home = work.placeOf(id) ?? (entry && work.placeOf(fileId(path)));
  const accept = (lines: string[]): string | undefined => {
    const answer = lines[0] ?? "";
    const read = home && /^\W*stay\W*$/i.test(answer) ? { place: home } : readPlace(work, tree, answer);
    if ("problem" in read) return read.problem;
    if (reached && !isWhole(read.place)) return 'write all three levels: "Area/category/subcategory"';
    tree.add(read.place);
    work.ledger.amend(id, { place: read.place });
    return undefined;
  };
  const standIn = (): string[] => {
    const [, category = "serve purpose", subcategory = "serve purpose"] = work.code.places.get(path)?.split("/") ?? [];
    const options = tree.below("");
    return [home ?? `${options[category.length % options.length]}/${category}/${subcategory}`];
  };
  const source = (): string => features.join("; ") + (home ? `\nnow in: ${home}` : "");
  return { id, revision: revisionOf("places", id, hash, reached), background, source, accept, standIn };
}

function waitingSubjects(work: Work): Subject[] {
  if (!work.map && (work.ledger.areas().length === 0 || unsurveyed(work).length > 0)) return [];
  const isWaiting = ({ id, entry }: Subject): boolean => {
    const record = work.ledger.get(id);
    if (!record || isWhole(record.place)) return false;
    if (entry) return work.map !== undefined && record.place !== undefined;
    return record.place !== undefined || work.placeOf(id) === undefined;
  };
  // Neighbours side by side get consistent names.
  return (work.map ? work.chosen : work.files)
    .filter((file) => file.role === "source")
    .sort((a, b) => compare(a.path, b.path))
    .flatMap(({ path }) => work.ledger.subjectsAt(path).filter(isWaiting));
}

/** Routes from the top: in one step if the whole tree fits in the prompt, else to an area and then inside it. */
export const places: Stage = {
  name: "places",
  sequential: true,
  open(work, budget) {
    const waiting = waitingSubjects(work);
    if (waiting.length === 0) return [];
    const tree = new Tree(work);
    const areas = tree.below("").toSorted(compare);
    const whole = `The map so far:\n${areas.map((area) => tree.areaText(area)).join("\n")}`;
    const top = `For now, answer with the area alone:\n${areas.map((area) => tree.areaLine(area)).join("\n")}`;
    const backgrounds = new Map([["", estimateTokens(whole) <= budget / 2 ? whole : top]]);
    return waiting.map((subject) => {
      const area = work.ledger.get(subject.id)?.place ?? "";
      const inside = (): string => clip(`These belong in this area:\n${tree.areaText(area)}`, budget / 2);
      return question(work, tree, subject, ensure(backgrounds, area, inside));
    });
  },
};
