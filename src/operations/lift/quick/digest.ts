// Shows a model a repository from the top: its folders, their files and the main definitions, in a budget of tokens.
import { compare, groupBy } from "../../../graph/collections.ts";
import { folderOf } from "../../../hierarchy/ground.ts";
import { isIndexFile, nameKey } from "../../../hierarchy/names.ts";
import { nameOf } from "../../../hierarchy/places.ts";
import { importance, total } from "../../../hierarchy/profile.ts";
import { estimateTokens } from "../../../models/chat.ts";

export interface DigestFile {
  path: string;
  lineCount: number;
  /** The name of its main definition, or "". */
  title: string;
  /** The number of files that depend on it. */
  users: number;
}

/** A definition is shown for one in this many of the files that are named. */
const TITLED = 2;

/** A definition that only repeats its file's name is not worth its tokens. */
function fileText({ path, title }: DigestFile, withTitle: boolean): string {
  const name = nameOf(path);
  const adds = withTitle && title !== "" && !nameKey(name).includes(nameKey(title));
  return adds ? `${name}(${title})` : name;
}

/** The digest that names the first `count` of the `ranked` files. A folder with none of them is told of in its parent. */
function digestOf(ranked: DigestFile[], count: number): string {
  const shown = new Set(ranked.slice(0, count));
  const titled = new Set(ranked.slice(0, Math.ceil(count / TITLED)));
  const listed = new Set([".", ...[...shown].map(({ path }) => folderOf(path))]);
  const holderOf = (folder: string): string => (listed.has(folder) ? folder : holderOf(folderOf(folder)));
  const lines = [...groupBy(ranked, ({ path }) => holderOf(folderOf(path)))].sort((a, b) => compare(a[0], b[0]));
  return lines
    .map(([folder, files]) => {
      const start = folder === "." ? 0 : folder.length + 1;
      const hidden = groupBy(
        files.filter((file) => !shown.has(file)),
        ({ path }) => path.slice(start, path.indexOf("/", start) + 1 || start),
      );
      const subfolders = [...hidden].filter(([name]) => name !== "").sort((a, b) => b[1].length - a[1].length);
      const named = subfolders.slice(0, Math.max(8, count / 10));
      const rest = total(hidden.values(), ({ length }) => length) - total(named, ([, all]) => all.length);
      const names = [
        ...files
          .filter((file) => shown.has(file))
          .map((file) => fileText(file, titled.has(file)))
          .sort(compare),
        ...named.map(([name, all]) => (all.length > 1 ? `${name}[${all.length}]` : name)),
        ...(rest > 0 ? [`+${rest}`] : []),
      ];
      return `${folder}/: ${names.join(" ")}`.replace(/\p{Cc}/gu, " ");
    })
    .join("\n");
}

/** The fullest digest that fits. */
export function digest(files: DigestFile[], budget: number): string {
  const worth = (file: DigestFile): number =>
    isIndexFile(file.path) && file.title === "" ? 0 : importance(file.lineCount, file.users);
  const ranked = files.toSorted((a, b) => worth(b) - worth(a) || compare(a.path, b.path));
  let [fits, tooMany] = [0, Math.min(ranked.length, budget) + 1];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (estimateTokens(digestOf(ranked, count)) <= budget) fits = count;
    else tooMany = count;
  }
  return digestOf(ranked, fits);
}
