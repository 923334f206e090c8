import { append, compare, ensure } from "../graph/collections.ts";
import { isFiller, purposeStems } from "../words/vocabulary.ts";
import { splitWords } from "../words/words.ts";
import { fileWords } from "./features.ts";
import { folderOf } from "./ground.ts";
import { chooseLabel, fileCandidates } from "./names.ts";
import { AREAS_APART, isApart, lineage, MAX_AREAS, MAX_CHILDREN, nameOf, type Places, parentOf } from "./places.ts";
import { addTo, best, type FileProfile, total } from "./profile.ts";
import { capitalize, spell } from "./spelling.ts";

/** What each kind of evidence adds to a node's score when all of it points there. */
const WEIGHTS = { folder: 0.8, vagueFolder: 0.25, outerFolder: 0.6, links: 0.4, counterparts: 1.2, words: 1.2 };
/** The score at which a child fits. A new folder with a telling name is likely a new purpose, so it takes more. */
const FIT = 0.3;
const FIT_FOR_NEW_FOLDER = 0.55;

type Scores = Map<string, number>;

/** A file to place, with the files that it uses or is used by as `uses`. */
export type Arrival = Omit<FileProfile, "text" | "lineCount">;

function counterpartKey(path: string): string {
  return `${folderOf(folderOf(path))}/*${path.slice(path.lastIndexOf("/"))}`;
}

/** Places new and drifted files in a hierarchy, without moving or renaming anything that is there. */
export class Router {
  private readonly places: Places;
  private readonly inFolder = new Map<string, string[]>();
  private readonly counterparts = new Map<string, string[]>();
  private readonly children = new Map<string, Set<string>>();
  /** For each stem, how strongly it speaks for each subcategory. */
  private readonly vocabulary = new Map<string, Scores>();
  private readonly subcategories = new Set<string>();
  private readonly featuresOf: (place: string) => string[];

  constructor(places: Places, featuresOf: (place: string) => string[]) {
    this.places = places;
    this.featuresOf = featuresOf;
    for (const [path, place] of places) this.learn(path, place);
  }

  /** Walks down from the top to the best-fitting subcategory, makes the levels that are missing, and records the file. */
  route(file: Arrival): string {
    const folder = folderOf(file.path);
    const isNew = !this.inFolder.has(folder) && !isFiller(nameOf(folder));
    const scores = this.score(file);
    let place = file.role === "source" ? "" : AREAS_APART[file.role];
    for (let level = place ? 1 : 0; level < 3; level++) {
      const all = [...(this.children.get(place) ?? [])].sort(compare);
      const options = level === 0 ? all.filter((area) => !isApart(area)) : all;
      const child = best(options, (option) => scores.get(option) ?? 0);
      const isFull = all.length >= (level === 0 ? MAX_AREAS : MAX_CHILDREN);
      const fits = child !== undefined && (isFull || (scores.get(child) ?? 0) >= (isNew ? FIT_FOR_NEW_FOLDER : FIT));
      place = fits ? child : newChild(place, file, isNew);
    }
    if (!this.places.has(file.path) || !this.subcategories.has(place)) this.learn(file.path, place, file.features);
    this.places.set(file.path, place);
    return place;
  }

  private learn(path: string, place: string, features: string[] = []): void {
    append(this.inFolder, folderOf(path), path);
    append(this.counterparts, counterpartKey(path), path);
    if (this.subcategories.has(place)) return;
    this.subcategories.add(place);
    for (const node of lineage(place)) ensure(this.children, parentOf(node), () => new Set()).add(node);
    const note = (phrases: string[], strength: number): void => {
      for (const word of purposeStems(phrases)) ensure(this.vocabulary, word, () => new Map()).set(place, strength);
    };
    note([parentOf(place), ...features, ...this.featuresOf(place)], 0.7);
    note([nameOf(place)], 1);
  }

  private score(file: Arrival): Scores {
    const scores = this.scoreWords(file);
    const placesOf = (paths: string[]): string[] =>
      paths
        .flatMap((path) => this.places.get(path) ?? [])
        .filter((place) => isApart(place) === (file.role !== "source"));
    const vote = (places: string[], weight: number, levels = 3): void => {
      for (const place of places) {
        for (const node of lineage(place).slice(0, levels)) addTo(scores, node, weight / places.length);
      }
    };
    vote(placesOf(file.uses), WEIGHTS.links);
    const counterparts = placesOf(this.counterparts.get(counterpartKey(file.path)) ?? []);
    if (counterparts.length >= 3 && new Set(counterparts).size === 1) vote(counterparts, WEIGHTS.counterparts);

    const folder = folderOf(file.path);
    const mates = placesOf(this.inFolder.get(folder) ?? []);
    if (mates.length === 0) {
      let outer = folderOf(folder);
      while (outer !== "." && !this.inFolder.has(outer)) outer = folderOf(outer);
      if (!isFiller(nameOf(outer))) vote(placesOf(this.inFolder.get(outer) ?? []), WEIGHTS.outerFolder, 2);
    } else if (isFiller(nameOf(folder))) vote(mates, WEIGHTS.vagueFolder);
    else {
      vote(mates, WEIGHTS.folder - FIT);
      // However many ways a folder is split, a file fits where its neighbours are.
      for (const node of new Set(mates.flatMap(lineage))) addTo(scores, node, FIT);
    }
    return scores;
  }

  /** For each node, the share of the file's words, weighted by rarity, that its best subcategory has. */
  private scoreWords(file: Arrival): Scores {
    const named = purposeStems(fileWords(file.path));
    // A test is about what it uses.
    const subjects = file.role === "test" ? file.uses.flatMap((path) => this.places.get(path) ?? []) : [];
    const words = [...new Set([...named, ...purposeStems([...file.features, ...subjects])])];
    const weight = (word: string): number =>
      (named.has(word) ? 2 : 1) * Math.log(1 + this.subcategories.size / (this.vocabulary.get(word)?.size ?? 1));
    const all = total(words, weight);
    const matches: Scores = new Map();
    for (const word of words) {
      for (const [place, strength] of this.vocabulary.get(word) ?? []) addTo(matches, place, strength * weight(word));
    }
    const scores: Scores = new Map();
    for (const [place, match] of matches) {
      for (const node of lineage(place))
        scores.set(node, Math.max(scores.get(node) ?? 0, (WEIGHTS.words * match) / all));
    }
    return scores;
  }
}

function newChild(parent: string, file: Arrival, inNewFolder: boolean): string {
  const naming = { dictionary: new Map(), project: new Set<string>(), above: parent.split("/") };
  const folder = chooseLabel([splitWords(nameOf(folderOf(file.path)))], naming);
  const { words } = inNewFolder && folder.strength === 1 ? folder : chooseLabel(fileCandidates(file), naming);
  const name = words.map(spell).join(" ");
  if (parent) return `${parent}/${name}`;
  return isApart(capitalize(name)) ? `${capitalize(name)} support` : capitalize(name);
}
