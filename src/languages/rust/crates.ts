import { posix } from "node:path";
import { parse } from "smol-toml";
import type { Project } from "../../syntax/rules.ts";

type Table = Record<string, unknown>;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const inFolder = (folder: string, path: string): string => posix.join(folder, path, ".").replace(/^\.$/, "");

const table = (value: unknown): Table => (typeof value === "object" && value !== null ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const identifier = (name: string): string => name.replaceAll("-", "_");

/** A Cargo.toml that cannot be read declares nothing, and the usual layout applies. */
function manifestIn(folder: string, project: Project): Table {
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

function libraryOf(folder: string, project: Project): { name: string; file: string } {
  const manifest = manifestIn(folder, project);
  const lib = table(manifest.lib);
  const name = text(lib.name) ?? text(table(manifest.package).name) ?? "";
  return { name: identifier(name), file: inFolder(folder, text(lib.path) ?? "src/lib.rs") };
}

function workspaceOf(folder: string, project: Project): string {
  return folder === "" || manifestIn(folder, project).workspace ? folder : workspaceOf(folderOf(folder), project);
}

/** The libraries of the repository that a package can name, its own included, with their root files. */
export function cratesOf(folder: string, project: Project): Map<string, string> {
  return project.memo(`rust:crates:${folder}`, (project) => {
    const manifest = manifestIn(folder, project);
    const workspace = workspaceOf(folder, project);
    const shared = manifestIn(workspace, project);
    const patches = Object.values(table(shared.patch)).map(table);
    const own = libraryOf(folder, project);
    const crates = new Map([[own.name, own.file]]);
    const lists = [manifest, ...Object.values(table(manifest.target)).map(table)].flatMap((each) =>
      ["dependencies", "dev-dependencies", "build-dependencies"].map((kind) => table(each[kind])),
    );
    for (const [key, entry] of lists.flatMap((list) => Object.entries(list))) {
      const inherited = table(entry).workspace === true;
      const dependency = table(inherited ? table(table(shared.workspace).dependencies)[key] : entry);
      const patch = patches.map((each) => text(table(each[text(dependency.package) ?? key]).path)).find(Boolean);
      const path = text(dependency.path) ?? patch;
      if (path === undefined) continue;
      const { name, file } = libraryOf(inFolder(inherited || !dependency.path ? workspace : folder, path), project);
      crates.set(dependency.package ? identifier(key) : name, file);
    }
    return crates;
  });
}
