// What a quick lift knows of a repository, and how it adds to `areas.toml`. That file is all of its state.
import { groupBy } from "../../../graph/collections.ts";
import { areaApart } from "../../../hierarchy/apart.ts";
import { claim, type Declaration, type DeclaredArea } from "../../../hierarchy/declared.ts";
import { folderOf } from "../../../hierarchy/ground.ts";
import { openingProse } from "../../../hierarchy/purpose.ts";
import type { Context } from "../../../indexer/context.ts";
import { formatAreas, parseAreas } from "../../../store/areas-file.ts";
import { AREAS_NAME, readAreasText } from "../../../store/areas-text.ts";
import { readText } from "../../../workspace/read.ts";
import { committedPath, writeAtomically } from "../../../workspace/write.ts";
import { isReadme } from "../../map/purposes.ts";
import { clip } from "../../shared/format.ts";
import type { Claimable } from "./answer.ts";
import type { DigestFile } from "./digest.ts";

const README_LENGTH = 1200;
/** So few files may stay in derived areas, and are not worth a round. */
const TOLERATED = 0.02;

export interface Survey {
  root: string;
  readme: string;
  files: (Claimable & DigestFile)[];
  /** The text of `areas.toml` and what it says, if there is one. */
  text?: string;
  declared?: Declaration;
  /** The product's files that it does not match. */
  unclaimed: DigestFile[];
  isDone: boolean;
}

export function survey({ root, store }: Context): Survey {
  const users = groupBy(store.links.filePairs(), ([, used]) => used);
  const files = store.hierarchy
    .placements()
    .filter(({ kind }) => kind === "file")
    .map((file) => ({ ...file, users: users.get(file.path)?.length ?? 0 }));
  const page = store.files.resources.all().find(({ path }) => folderOf(path) === "." && isReadme(path));
  const readme = clip(openingProse((page && readText(root, page.path)) ?? "", 3).join("\n"), README_LENGTH);
  const text = readAreasText(root);
  const declared = text === undefined ? undefined : parseAreas(text);
  const { names } = claim(root, declared?.areas ?? [], files);
  const product = files.filter((file) => !areaApart(file));
  const unclaimed = product.filter(({ path }) => !names.has(path));
  return { root, readme, files, text, declared, unclaimed, isDone: unclaimed.length <= TOLERATED * product.length };
}

/** The old entries with the new patterns merged in by name. */
function merged(old: DeclaredArea[], added: DeclaredArea[]): DeclaredArea[] {
  const areas = old.map((area) => ({ ...area }));
  for (const area of added) {
    const namesake = areas.find(({ name }) => name.toLowerCase() === area.name.toLowerCase());
    if (namesake) namesake.files = [...new Set([...area.files, ...namesake.files])];
    else areas.push(area);
  }
  return areas;
}

/** The file's text with more entries. No file that it matches moves, and nothing that a person wrote is lost. */
function extended({ root, files, text, declared }: Survey, added: DeclaredArea[]): string {
  if (text === undefined || !declared) return formatAreas({ origin: "model", areas: added });
  const areas = merged(declared.areas, added);
  const after = claim(root, areas, files).names;
  const keepsAll = [...claim(root, declared.areas, files).names].every(([path, name]) => after.get(path) === name);
  if (keepsAll && formatAreas(declared) === text) return formatAreas({ ...declared, areas });
  // The last entry wins, so those that come first take only what is left.
  const named = new Map(declared.areas.map(({ name }) => [name.toLowerCase(), name]));
  const entries = added.map((area) => {
    const name = named.get(area.name.toLowerCase());
    return name ? { name, files: area.files } : area;
  });
  const block = formatAreas({ ...declared, areas: entries }).replace(/^.*?\n\n/s, "# Added by a model.\n");
  const first = text.search(/(^#.*\n)*^[ \t]*\[\[\s*area\s*\]\]/m);
  return first < 0 ? `${text}\n${block}` : `${text.slice(0, first)}${block}\n${text.slice(first)}`;
}

export function addAreas(before: Survey, added: DeclaredArea[]): void {
  const text = extended(before, added);
  // A file that cannot be read would stop every later command.
  parseAreas(text);
  writeAtomically(committedPath(before.root, AREAS_NAME), text);
}
