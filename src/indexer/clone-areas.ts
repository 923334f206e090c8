// In a folder of clones, the areas that a clone declares are the categories of its repository.
import { areaOfClone } from "../hierarchy/clones.ts";
import type { DeclaredArea } from "../hierarchy/declared.ts";
import { prefix } from "../hierarchy/places.ts";
import { parseAreas } from "../store/areas-file.ts";
import { fromClone } from "../workspace/clone-files.ts";
import { patternBelow } from "../workspace/patterns.ts";

/** `texts` has the `areas.toml` of each clone that has one. */
export function areasOfClones(texts: [clone: string, text: string][], clones: readonly string[]): DeclaredArea[] {
  return texts.flatMap(([clone, text]) => {
    try {
      const { origin, areas } = parseAreas(text);
      return areas.map(({ name, purpose, files }) => {
        const whole = clones.length > 1 ? `${areaOfClone(clone, clones)}/${name}` : name;
        // A third level has no room below the repository.
        const place = prefix(whole, 3);
        const patterns = files.flatMap((pattern) => patternBelow(clone, pattern));
        return { name: place, purpose: place === whole ? purpose : undefined, origin, files: patterns };
      });
    } catch (error) {
      throw fromClone(clone, error);
    }
  });
}
