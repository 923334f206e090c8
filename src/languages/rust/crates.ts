import { posix } from "node:path";
import { parse } from "smol-toml";
import type { Project } from "../../syntax/rules.ts";
import { AMBIGUOUS, siblingsNamed } from "../ecosystem.ts";
import { ecosystem } from "./ecosystem.ts";

type Table = Record<string, unknown>;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const inFolder = (folder: string, path: string): string => posix.join(folder, path, ".").replace(/^\.$/, "");

const table = (value: unknown): Table => (typeof value === "object" && value !== null ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const identifier = (name: string): string => name.replaceAll("-", "_");

/** A Cargo.toml that cannot be read declares nothing, and the usual layout applies. */
export function manifestIn(folder: string, project: Project): Table {
  return project.memo(`rust:manifest:${folder}`, (project) => {
    try {
      return parse(project.read(inFolder(folder, "Cargo.toml")) ?? "");
    } catch {
      return {};
    }
  });
}

/** The folder of the nearest Cargo.toml, or the root. */
export function packageOf(path: string, project: Project): string {
  const folder = folderOf(path);
  return folder === "" || project.has(inFolder(folder, "Cargo.toml")) ? folder : packageOf(folder, project);
}

/** The root files that a package's manifest names. */
export function declaredRoots(folder: string, project: Project): string[] {
  const manifest = manifestIn(folder, project);
  const targets = ["lib", "bin", "test", "example", "bench"].flatMap((kind) => manifest[kind] ?? []);
  const paths = [...targets.map((target) => table(target).path), table(manifest.package).build];
  return paths.flatMap((path) => (typeof path === "string" ? [inFolder(folder, path)] : []));
}

export function libraryOf(folder: string, project: Project): { name: string; file: string } {
  const manifest = manifestIn(folder, project);
  const lib = table(manifest.lib);
  const name = text(lib.name) ?? text(table(manifest.package).name) ?? "";
  return { name: identifier(name), file: inFolder(folder, text(lib.path) ?? "src/lib.rs") };
}

export function workspaceOf(folder: string, project: Project): string {
  return folder === "" || manifestIn(folder, project).workspace ? folder : workspaceOf(folderOf(folder), project);
}

interface Dependency {
  /** The package's name. */
  name: string;
  /** The name that the code knows it by, where the manifest gives it another. */
  alias?: string;
  range: string;
  /** Where it lies, if the manifest says. */
  folder?: string;
}

export function dependenciesOf(folder: string, project: Project): Dependency[] {
  const manifest = manifestIn(folder, project);
  const workspace = workspaceOf(folder, project);
  const shared = manifestIn(workspace, project);
  const patches = Object.values(table(shared.patch)).map(table);
  const lists = [manifest, ...Object.values(table(manifest.target)).map(table)].flatMap((each) =>
    ["dependencies", "dev-dependencies", "build-dependencies"].map((kind) => table(each[kind])),
  );
  return lists.flatMap(Object.entries).map(([key, entry]) => {
    const inherited = table(entry).workspace === true;
    const written = inherited ? table(table(shared.workspace).dependencies)[key] : entry;
    const dependency = table(written);
    const name = text(dependency.package) ?? key;
    const path = text(dependency.path) ?? patches.map((each) => text(table(each[name]).path)).find(Boolean);
    const tag = text(dependency.tag)?.replace(/^v?/, "=");
    return {
      name,
      alias: dependency.package ? identifier(key) : undefined,
      range: text(written) ?? text(dependency.version) ?? tag ?? "",
      folder: path === undefined ? undefined : inFolder(inherited || !dependency.path ? workspace : folder, path),
    };
  });
}

/** The libraries in sight that a package can name, its own included, with their root files. */
export function cratesOf(folder: string, project: Project): Map<string, string> {
  return project.memo(`rust:crates:${folder}`, (project) => {
    const own = libraryOf(folder, project);
    const crates = new Map([[own.name, own.file]]);
    for (const { name, alias, folder: given } of dependenciesOf(folder, project)) {
      const siblings = (): string[] =>
        siblingsNamed(ecosystem, name, `${folder}/`, project).map(({ manifest }) => folderOf(manifest));
      const [home, ...rivals] = given === undefined ? siblings() : [given];
      if (home === undefined) continue;
      const library = libraryOf(home, project);
      crates.set(alias ?? library.name, rivals.length > 0 ? AMBIGUOUS.file : library.file);
    }
    return crates;
  });
}

/** A package's folder, and those of the packages in sight that it depends on, directly or not. */
export function packagesUsedBy(folder: string, project: Project): string[] {
  return project.memo(`rust:used:${folder}`, (project) => {
    const used = new Set([folder]);
    for (const each of used) for (const file of cratesOf(each, project).values()) used.add(packageOf(file, project));
    return [...used];
  });
}
