import { arrange } from "../../src/hierarchy/arrange.ts";
import { shortPlace } from "../../src/hierarchy/places.ts";
import { roleOf } from "../../src/languages/roles.ts";

/** Profiles for paths, where `a/{b,c}.py` stands for two. `more` has further fields by path. */
export function files(text, more = {}) {
  const expand = (path) => {
    const [group, choices] = /\{([^}]*)\}/.exec(path) ?? [];
    return group ? choices.split(",").flatMap((choice) => expand(path.replace(group, choice))) : [path];
  };
  const paths = text.trim().split(/\s+/).flatMap(expand);
  return paths.map((path) => ({
    path,
    role: roleOf(path),
    generated: false,
    title: path.includes("__init__") ? "" : path,
    uses: [],
    ...more[path],
  }));
}

/** The base names in each place of the map, without the levels that add nothing. */
export function mapOf(profiles, ...rest) {
  const map = {};
  for (const [path, place] of [...arrange(profiles, ...rest)].sort()) {
    const name = path.replace(/^.*\/|\.\w+$/g, "");
    map[shortPlace(place)] = [map[shortPlace(place)], name].filter(Boolean).join(" ");
  }
  return map;
}
