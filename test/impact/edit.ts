import { fixtureFiles } from "../fixture.ts";
import { project } from "../repo.ts";

export const ids = (nodes) => nodes.map(({ id }) => id);
/** The last names of the tests in both lists, or the paths of whole files. */
export const listed = ({ tests, possibleTests }) =>
  ids([...tests, ...possibleTests])
    .map((id) => id.split(":").at(-1))
    .sort();

/** A committed project. `after` gives the impact of replacing text in one file, and then puts the file back. */
export async function committed(fixture) {
  const files = typeof fixture === "string" ? fixtureFiles(fixture) : fixture;
  const made = await project(files, { git: true });
  const after = async (path, from = "41", to = "42") => {
    if (!files[path].includes(from)) throw new Error(`${path} does not hold ${from}`);
    made.write({ [path]: files[path].replace(from, to) });
    return made.repository.impact().finally(() => made.write({ [path]: files[path] }));
  };
  return { ...made, files, after };
}
