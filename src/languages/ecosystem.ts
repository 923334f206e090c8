// The packages that a repository publishes and requires, by which imports lead from one repository to another.
import { cloneOf } from "../graph/clones.ts";
import type { Project } from "../syntax/rules.ts";
import type { LockFiles } from "./lock-files.ts";
import { LANGUAGES, type LanguageName, languageFamily } from "./registry.ts";
import { roleOf } from "./roles.ts";

export interface Package {
  name: string;
  /** The path of the manifest that declares it. */
  manifest: string;
  /** Absent where the manifest leaves it to git's tags or to the build. */
  version?: string;
  /** Each name that code imports from it begins with one of these. */
  imports: string[];
  /** It is not for a registry, so only a repository that requires it by name can be using it. */
  isPrivate?: boolean;
}

export interface Requirement {
  name: string;
  manifest: string;
  /** As the manifest spells it. */
  range: string;
}

/** What a checkout of a package is known as. */
export interface Release {
  /** The manifest's version, or else the tags of the commit. */
  versions: string[];
  commit: string;
}

export interface Ecosystem {
  name: string;
  /** The `family` in the rules of the languages that import its packages. */
  family: string;
  offered(project: Project): Package[];
  required(project: Project): Requirement[];
  lockFiles?: LockFiles;
  /** False only where the range is known to mean something else. */
  accepts(range: string, release: Release): Promise<boolean>;
}

/** An import that several repositories could answer. Its names are unknown, so their uses are listed as possible. */
export const AMBIGUOUS = { file: "" };

export function ecosystemsOf(languages: LanguageName[]): Promise<Ecosystem[]> {
  const families = new Set(languages.map(languageFamily));
  return Promise.all([...families].flatMap((family) => LANGUAGES[family].ecosystem?.() ?? []));
}

/** The manifests of the product, without those of examples and test data. */
export function ownManifests(project: Project, ...names: string[]): string[] {
  return names.flatMap((name) => project.named(name)).filter((path) => roleOf(path) === "source");
}

export function ownRequirements(ecosystem: Ecosystem, project: Project): Requirement[] {
  return ecosystem.required(project).filter(({ manifest }) => roleOf(manifest) === "source");
}

function packagesOf(ecosystem: Ecosystem, project: Project): Package[] {
  return project.memo(`offered ${ecosystem.name}`, ecosystem.offered);
}

/** The names of the packages that the clone around a path requires. */
export function requiredAround(ecosystem: Ecosystem, path: string, project: Project): Set<string> {
  const clone = cloneOf(project.clones(), path);
  return project.memo(`required ${ecosystem.name} ${clone}`, (seen) => {
    const all = seen.memo(`required ${ecosystem.name}`, ecosystem.required);
    return new Set(all.flatMap(({ name, manifest }) => (cloneOf(seen.clones(), manifest) === clone ? name : [])));
  });
}

/** The packages of one name in the other clones. `from` is a path, or a folder with a final `/`. */
export function siblingsNamed(ecosystem: Ecosystem, name: string, from: string, project: Project): Package[] {
  const clones = project.clones();
  if (clones.length === 0) return [];
  return packagesOf(ecosystem, project).filter(
    (each) =>
      each.name === name &&
      cloneOf(clones, each.manifest) !== cloneOf(clones, from) &&
      (!each.isPrivate || requiredAround(ecosystem, from, project).has(name)),
  );
}

/** Of the files that could answer an import, those in a package that the importing clone requires, or else all. */
export function preferRequired(
  ecosystem: Ecosystem,
  paths: readonly string[],
  from: string,
  project: Project,
): readonly string[] {
  const required = requiredAround(ecosystem, from, project);
  const folders = packagesOf(ecosystem, project).flatMap(({ name, manifest }) =>
    required.has(name) ? manifest.replace(/[^/]*$/, "") : [],
  );
  const preferred = paths.filter((path) => folders.some((folder) => path.startsWith(folder)));
  return preferred.length > 0 ? preferred : paths;
}

/** Whether a release is in a range of npm's notation. Where it has no version, only an exact one is known to differ. */
export async function inSemverRange(range: string, { versions }: Release): Promise<boolean> {
  const { satisfies, valid, validRange } = (await import("semver")).default;
  if (!validRange(range)) return true;
  const known = versions.filter((version) => valid(version));
  if (known.length === 0) return !valid(range.replace(/^=\s*/, ""));
  return known.some((version) => satisfies(version, range, { includePrerelease: true }));
}
