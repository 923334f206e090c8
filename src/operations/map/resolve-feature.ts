import { RpgraphError } from "../../graph/errors.ts";
import { featurePathOf } from "../../graph/ids.ts";
import { nearest } from "../../graph/nearest.ts";
import { nameKey } from "../../hierarchy/names.ts";
import { isApart, nameOf, parentOf } from "../../hierarchy/places.ts";

/** The feature path that `text` names, in any letter case, whole or by its last names. */
export function resolveFeature(places: string[], text: string): string {
  const typed = featurePathOf(text).replace(/^\/+|\/+$/g, "");
  if (places.includes(typed)) return typed;
  const lower = typed.toLowerCase();
  const keyOf = (place: string): string => place.split("/").map(nameKey).join("/");
  const endings =
    [
      places.filter((place) => place.toLowerCase() === lower),
      places.filter((place) => place.toLowerCase().endsWith(`/${lower}`) && !isApart(place)),
      // A folder's own spelling: `compiler-core` for "Compiler core".
      places.filter((place) => keyOf(place) === keyOf(typed)),
      places.filter((place) => `/${keyOf(place)}`.endsWith(`/${keyOf(typed)}`)),
    ].find((found) => found.length > 0) ?? [];
  // "Tests/forms" does not make "forms" ambiguous, nor does a child that has its parent's name.
  const outer = endings.filter((place) => !endings.includes(parentOf(place)));
  const matches = outer.every(isApart) ? outer : outer.filter((place) => !isApart(place));
  const [only, ...others] = matches;
  if (only !== undefined && others.length === 0) return only;
  const quoted = (all: string[]): string =>
    all
      .slice(0, 8)
      .map((place) => JSON.stringify(place))
      .join(", ");
  if (only !== undefined) {
    throw new RpgraphError(
      "ambiguous_id",
      `${quoted([typed])} names ${matches.length} features: ${quoted(matches)}. Give one of them.`,
    );
  }
  const close = nearest(nameOf(typed), places.map(nameOf));
  const near = places.filter((place) => nameOf(place) === close || nameOf(place).toLowerCase().includes(nameOf(lower)));
  const hint = near.length > 0 ? `Did you mean ${quoted(near)}?` : "Run `rpgraph map` to see the features.";
  throw new RpgraphError("unknown_id", `There is no feature ${quoted([typed])}. ${hint}`);
}
