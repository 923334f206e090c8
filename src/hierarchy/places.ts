// A place is a feature path, such as `Billing/invoices/all`. These are the names and operations that all places share.
import { at } from "../graph/collections.ts";
import { ABSTRACT_KINDS, type AbstractKind } from "../graph/types.ts";

/** The subcategory of each file, as a feature path. */
export type Places = Map<string, string>;

/** What an area, category or subcategory stands for. */
export interface Summary {
  features: string[];
  origin: "derived" | "model";
}

/** The areas of the code that does not shape the map. */
export const AREAS_APART = {
  test: "Tests",
  example: "Examples",
  vendored: "Vendored code",
  generated: "Generated code",
  migration: "Migrations",
  translation: "Translations",
};

/** The names of levels that are only there because every file lies three levels deep. */
export const UNNAMED = { rest: "general", restOfRest: "other", whole: "all" };

/** The first `levels` names of a feature path. */
export function prefix(place: string, levels: number): string {
  return place.split("/", levels).join("/");
}

/** A feature path's area, and each node down to itself. */
export function lineage(place: string): string[] {
  return place.split("/").map((_, index) => prefix(place, index + 1));
}

export function nameOf(place: string): string {
  return place.slice(place.lastIndexOf("/") + 1);
}

/** "" for an area. */
export function parentOf(place: string): string {
  return place.slice(0, Math.max(0, place.lastIndexOf("/")));
}

export function kindOf(place: string): AbstractKind {
  return at(ABSTRACT_KINDS, place.split("/").length - 1);
}

/** In a folder of clones, what is set apart stays in its repository, as a category of this name. */
export function categoryApart(area: string): string {
  return `(${area.toLowerCase()})`;
}

const CATEGORIES_APART = Object.values(AREAS_APART).map(categoryApart);

export function isApart(place: string): boolean {
  const names = place.split("/", 2);
  return Object.values(AREAS_APART).includes(names[0] ?? "") || names.some((name) => CATEGORIES_APART.includes(name));
}

/** What is left of several layers once their subjects are taken out. What is left of one is "other models". */
export const REST_OF_LAYERS = "rest by layer";

export function isRest(name: string): boolean {
  return name.toLowerCase() === REST_OF_LAYERS || /^other ./i.test(name);
}

export function isUnnamed(name: string): boolean {
  return Object.values(UNNAMED).includes(name);
}

/** A feature path without the levels that add nothing: `Storage/general/all` is `Storage`. */
export function shortPlace(place: string): string {
  const names = place.split("/");
  while (names.length > 1 && isUnnamed(names.at(-1) ?? "")) names.pop();
  return names.join("/");
}
