// A root that is in no git repository may be a folder of clones. Each clone is named by its folder, with a final `/`.

/** The clone that holds a path, or "" if none does. */
export function cloneOf(clones: readonly string[], path: string): string {
  return clones.find((clone) => path.startsWith(clone)) ?? "";
}

/** What people call a clone: the last name of its folder. */
export function cloneName(clone: string): string {
  return clone.split("/").at(-2) ?? "";
}
