// Finds what the authors wrote about a part of the map. It is read when a map is asked for, so it is never stale.
import { parse as parseToml } from "smol-toml";
import { groupBy } from "../../graph/collections.ts";
import { folderOf, ground } from "../../hierarchy/ground.ts";
import { baseName, isIndexFile, nameKey } from "../../hierarchy/names.ts";
import { isApart, isUnnamed, nameOf } from "../../hierarchy/places.ts";
import { openingProse, purposeFrom } from "../../hierarchy/purpose.ts";
import type { Context } from "../../indexer/context.ts";
import { isManifest } from "../../languages/registry.ts";
import { asObject, asText, parseJson } from "../../models/json.ts";
import type { AbstractNode, Placement } from "../../store/hierarchy.ts";
import { readText } from "../../workspace/read.ts";

/** A node stands for a folder when it has this share of the folder's files. */
const OWNED = 0.9;

export function isReadme(path: string): boolean {
  return /^readme(\.(md|markdown|rst|txt|adoc))?$/i.test(nameOf(path));
}

/** A `description` at the top of a table, or in a table of its own such as `[package]`. */
function descriptionIn(table: unknown, depth: number): string {
  const { description, package: own, project, tool, poetry } = asObject(table);
  const inner = depth > 0 ? [own, project, tool, poetry].map((each) => descriptionIn(each, depth - 1)) : [];
  return [asText(description), ...inner].find(Boolean) ?? "";
}

function manifestDescription(path: string, text: string): string {
  if (path.endsWith(".json")) return descriptionIn(parseJson(text), 0);
  if (!path.endsWith(".toml")) return /<description>([^<]*)</i.exec(text)?.[1] ?? "";
  try {
    return descriptionIn(parseToml(text), 2);
  } catch {
    // A manifest that is being edited has no description yet.
    return "";
  }
}

export class Purposes {
  private readonly context: Context;
  private readonly sizes: Map<string, number>;
  private readonly resources: Map<string, string[]>;

  /** `sizes` counts the product's files at or below each folder. */
  constructor(context: Context, sizes: Map<string, number>) {
    this.context = context;
    this.sizes = sizes;
    this.resources = groupBy(
      context.store.files.resources.all().map(({ path }) => path),
      folderOf,
    );
  }

  /** One line on what a node is for, or undefined where nobody has said. */
  of(node: AbstractNode, members: Placement[]): string | undefined {
    if (node.source === "declared" || node.origin === "model") return node.features.slice(0, 3).join("; ") || undefined;
    const name = nameOf(node.place);
    if (isApart(node.place) || isUnnamed(name)) return undefined;
    for (const text of this.texts(
      name,
      members.filter(({ kind }) => kind === "file"),
    )) {
      const purpose = purposeFrom(text, name);
      if (purpose) return purpose;
    }
    return undefined;
  }

  /** From the file's doc, or that of the class that it is named for. */
  ofFile({ path, title }: Placement): string | undefined {
    const name = baseName(path);
    const outline = this.context.store.outline(path);
    const main = outline?.entries.find((entry) => entry.name === title && entry.kind === "class");
    // A package's doc describes its folder.
    const own = /^package\b/i.test(outline?.doc ?? "") ? "" : (outline?.doc ?? "");
    return (
      purposeFrom(own, name) ?? (main && nameKey(title) === nameKey(name) ? purposeFrom(main.doc, name) : undefined)
    );
  }

  ofRepository(): string | undefined {
    const read = (path: string): string => readText(this.context.root, path) ?? "";
    const top = this.resources.get(".") ?? [];
    const texts = [
      ...top.filter(isManifest).map((path) => manifestDescription(path, read(path))),
      ...top.filter(isReadme).map((path) => openingProse(read(path))[0] ?? ""),
    ];
    return texts.map((text) => purposeFrom(text, "")).find(Boolean);
  }

  /** The folders that hold these files and hardly any others, from the outermost. */
  private foldersOf(files: Placement[]): string[] {
    const [deepest, other] = ground(files.map(({ path }) => folderOf(path)));
    const folders: string[] = [];
    for (let folder = other ? "." : (deepest ?? "."); folder !== "."; folder = folderOf(folder)) {
      if (files.length < OWNED * (this.sizes.get(folder) ?? 0)) break;
      folders.unshift(folder);
    }
    return folders;
  }

  /** What may describe a node, the most deliberate first. */
  private *texts(name: string, files: Placement[]): Generator<string> {
    const { root, store } = this.context;
    const read = (path: string): string => readText(root, path) ?? "";
    const folders = this.foldersOf(files);
    // A README in `.github` is the whole repository's.
    const beside = folders
      .filter((folder) => !folder.startsWith("."))
      .flatMap((folder) => this.resources.get(folder) ?? []);
    for (const path of beside.filter(isManifest)) yield manifestDescription(path, read(path));
    const own = files.filter(({ path }) => folders.includes(folderOf(path)));
    for (const { path } of own.filter((file) => isIndexFile(file.path))) yield store.outline(path)?.doc ?? "";
    for (const path of beside.filter(isReadme)) yield openingProse(read(path))[0] ?? "";
    // The one module of a node, or the one that it is named for, speaks for it.
    const modules = files.filter(({ path, title }) => title !== "" || !isIndexFile(path));
    const isOnly = new Set(modules.map(({ path }) => baseName(path))).size === 1;
    for (const { path, title } of modules) {
      if (!isOnly && nameKey(baseName(path)) !== nameKey(name)) continue;
      const outline = store.outline(path);
      const isAboutAll = isOnly || /^package\b/i.test(outline?.doc ?? "") || modules.length <= 3;
      if (isAboutAll) yield outline?.doc ?? "";
      const main = outline?.entries.find((entry) => entry.name === title && entry.kind === "class");
      if (isOnly && main && nameKey(title) === nameKey(name)) yield main.doc;
    }
  }
}
