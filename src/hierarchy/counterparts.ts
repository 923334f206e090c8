// Where sibling folders are variants of one design, such as one for each database, a file's purpose is told by its
// name and not by its folder. Such files are grouped by name.
import { groupBy } from "../graph/collections.ts";
import { splitWords } from "../words/words.ts";
import { type Group, partNamed, partsOf, removeFiles } from "./groups.ts";
import { baseName, isIndexFile, label, nameKey } from "./names.ts";
import { best, type FileProfile, total } from "./profile.ts";

const MIN_FOLDERS = 3;
const MIN_FAMILIES = 4;
/** The share of a folder's files that must have counterparts for it to be a variant, and of all files in variants. */
const VARIANT_SHARE = 0.6;

interface Member {
  file: FileProfile;
  folder: Group;
}

/** Whether most of these files define the same thing, but for their folder's name: `MysqlClient` and `BaseClient`. */
function areAlike(family: Member[]): boolean {
  const titles = groupBy(family, ({ file, folder }) => {
    const [title, own] = [nameKey(file.title), nameKey(folder.name)];
    // By whole words, or `base` would be taken out of "database".
    const words = splitWords(file.title).map(nameKey);
    return title.startsWith(own) ? title.slice(own.length) : words.filter((word) => word !== own).join("");
  });
  titles.delete("");
  const alike = best(titles.values(), (same) => same.length)?.length ?? 0;
  return alike >= MIN_FOLDERS && alike > family.length / 2;
}

export function gatherCounterparts(group: Group): void {
  const members = partsOf(group).flatMap((folder) =>
    folder.files.filter(({ path }) => !isIndexFile(path)).map((file) => ({ file, folder })),
  );
  const families = [...groupBy(members, ({ file }) => label(baseName(file.path)))].filter(([, all]) => areAlike(all));
  const matched = new Set(families.flatMap(([, family]) => family));
  const variants = [...groupBy(members, ({ folder }) => folder)]
    .filter(([, all]) => {
      const count = total(all, (member) => Number(matched.has(member)));
      return count >= MIN_FAMILIES && count >= VARIANT_SHARE * all.length;
    })
    .map(([folder]) => folder);
  const share = total(members, ({ folder }) => Number(variants.includes(folder))) / members.length;
  if (variants.length >= MIN_FOLDERS && share >= VARIANT_SHARE) {
    const gathered = families.map(([name, family]) => ({
      name,
      files: family.filter(({ folder }) => variants.includes(folder)).map(({ file }) => file),
    }));
    const moved = new Set(gathered.flatMap(({ files }) => files));
    // What is left of a variant is too little to carry its name.
    const rest = variants.flatMap((folder) => folder.files.filter((file) => !moved.has(file)));
    removeFiles(group, new Set([...moved, ...rest]));
    group.files.push(...rest);
    for (const { name, files } of gathered) if (files.length > 0) partNamed(group, name).files.push(...files);
  }
  for (const part of group.parts.values()) gatherCounterparts(part);
}
