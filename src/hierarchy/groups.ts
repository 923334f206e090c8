// The tree that the map is made from. It starts as the folder tree, and may have any depth until `levels.ts` fits it.
import { compare } from "../graph/collections.ts";
import { nameKey } from "./names.ts";
import { type FileProfile, total } from "./profile.ts";

export interface Group {
  name: string;
  /** The files that lie in none of its parts. */
  files: FileProfile[];
  /** By the key of their names, so two groups that would look alike are one. */
  parts: Map<string, Group>;
  /** It is one layer of a subject, such as its models. Layers only ever part the lowest level. */
  isLayer?: true;
}

export function newGroup(name: string, files: FileProfile[] = []): Group {
  return { name, files, parts: new Map() };
}

export function filesOf(group: Group): FileProfile[] {
  return [...group.files, ...[...group.parts.values()].flatMap(filesOf)];
}

export function sizeOf(group: Group): number {
  return group.files.length + total(group.parts.values(), sizeOf);
}

export function partsOf(group: Group): Group[] {
  return [...group.parts.values()].sort((a, b) => compare(a.name, b.name));
}

/** The part with this name, which is made if there is none. */
export function partNamed(group: Group, name: string): Group {
  const part = group.parts.get(nameKey(name)) ?? newGroup(name);
  group.parts.set(nameKey(name), part);
  return part;
}

/** Moves all that `source` holds into `target`. */
export function pourInto(target: Group, source: Group): void {
  target.files = target.files.concat(source.files);
  for (const part of source.parts.values()) addPart(target, part);
}

export function addPart(group: Group, part: Group): void {
  const namesake = group.parts.get(nameKey(part.name));
  if (namesake) pourInto(namesake, part);
  else group.parts.set(nameKey(part.name), part);
}

export function removePart(group: Group, part: Group): void {
  group.parts.delete(nameKey(part.name));
}

/** Puts what a part holds in its place. */
export function dissolve(group: Group, part: Group): void {
  removePart(group, part);
  pourInto(group, part);
}

/** Takes files out of a tree, and with them the groups that they leave empty. */
export function removeFiles(group: Group, files: ReadonlySet<FileProfile>): void {
  group.files = group.files.filter((file) => !files.has(file));
  for (const part of [...group.parts.values()]) {
    removeFiles(part, files);
    if (part.files.length + part.parts.size === 0) removePart(group, part);
  }
}
