// Finds the manifests around a file, and parses them. One that is in mid-edit and cannot be parsed declares nothing.

import { createRequire } from "node:module";
import type { XmlElement } from "@rgrove/parse-xml";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { Project } from "../syntax/rules.ts";

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The folders around a file, nearest first, ending with the root. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAround(folder)] : [""];
}

/** The paths of the manifests in the nearest folder above a file that has any. `names` matches base names. */
export function nearestManifests(path: string, names: RegExp, project: Project): string[] {
  for (const folder of foldersAround(path)) {
    const found = project.memo(`manifests ${names.source} ${folder}`, (seen) =>
      seen.filesIn(folder).filter((each) => names.test(each.slice(each.lastIndexOf("/") + 1))),
    );
    if (found.length > 0) return found;
  }
  return [];
}

function parsed<T>(project: Project, path: string, parse: (text: string) => T): T | undefined {
  return project.memo(`parsed ${path}`, (seen) => {
    try {
      return parse(seen.read(path) ?? "");
    } catch {
      return undefined;
    }
  });
}

/** A TOML manifest, or a JSON one, by its extension. */
export function readData(project: Project, path: string): unknown {
  return parsed<unknown>(project, path, path.endsWith(".toml") ? parseToml : parseJson);
}

/** The value under a chain of keys. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce(
    (value, key) => (isObject(value) && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined),
    data,
  );
}

/** Every string among the values of some data, at any depth. */
export function stringsIn(data: unknown): string[] {
  const values = [data];
  for (const value of values) if (isObject(value)) for (const inner of Object.values(value)) values.push(inner);
  return values.filter((value) => typeof value === "string");
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Every element of an XML manifest, outermost first. */
export function readElements(project: Project, path: string): XmlElement[] {
  // Most repositories have none, and every update would pay for loading the parser.
  const xml: typeof import("@rgrove/parse-xml") = createRequire(import.meta.url)("@rgrove/parse-xml");
  const elementsOf = (text: string): XmlElement[] => {
    const { root } = xml.parseXml(text, { ignoreUndefinedEntities: true });
    const elements = root ? [root] : [];
    for (const { children } of elements)
      for (const child of children) if (child instanceof xml.XmlElement) elements.push(child);
    return elements;
  };
  return parsed(project, path, elementsOf) ?? [];
}

/** A build script without its comments, for the languages of such scripts that have no parser here. */
export function readScript(project: Project, path: string, comment: "#" | "//"): string {
  const pattern =
    comment === "#" ? /("[^"\n]*"|'[^'\n]*')|#.*/g : /("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
  return parsed(project, path, (text) => text.replace(pattern, "$1")) ?? "";
}
