// In a folder of clones, an import leads to the code that is checked out, whatever version the importer pins.
import { join } from "node:path";
import { cloneOf } from "../../graph/clones.ts";
import { ensure } from "../../graph/collections.ts";
import type { Context } from "../../indexer/query-context.ts";
import type { Ecosystem, Package, Release, Requirement } from "../../languages/ecosystem.ts";
import type { Project } from "../../syntax/rules.ts";
import { runGit } from "../../workspace/git.ts";
import { readText } from "../../workspace/read.ts";
import type { OtherVersion, WithVersions } from "./versions-text.ts";

/** The tags of a package in a subfolder begin with that folder, or with the package's name. */
export function releaseOf({ version }: Pick<Package, "version">, commit: string, tags: string[]): Release {
  return { commit, versions: version ? [version] : tags.map((tag) => tag.replace(/^(.*[/@])?v?/, "")) };
}

export function releaseName({ versions, commit }: Release): string {
  return versions[0] ?? `commit ${commit.slice(0, 12)}`;
}

async function headOf(folder: string): Promise<[commit: string, tags: string[]]> {
  const [commit, tags] = await Promise.all([
    runGit(folder, "rev-parse", ["HEAD"]).catch(() => ""),
    runGit(folder, "for-each-ref", ["--points-at=HEAD", "--format=%(refname:strip=2)", "refs/tags"]).catch(() => ""),
  ]);
  return [commit.toString().trim(), tags.toString().split("\n").filter(Boolean)];
}

/** The lock file of a requirement, if it has the package only at other versions than the release. */
async function lockedOtherwise(
  { lockFiles, accepts }: Ecosystem,
  { name, manifest }: Pick<Requirement, "name" | "manifest">,
  clone: string,
  release: Release,
  project: Project,
): Promise<Pick<OtherVersion, "manifest" | "pinned"> | undefined> {
  const { lockedVersions } = await import("../../languages/lock-files.ts");
  const locked = lockFiles && lockedVersions(lockFiles, name, manifest, clone, project);
  if (!locked?.versions.length) return undefined;
  for (const version of locked.versions) if (await accepts(lockFiles?.exactly + version, release)) return undefined;
  return { manifest: locked.path, pinned: locked.versions.join(", ") };
}

/** Adds the versions that differ, among the clones that hold the given paths or IDs, or among all. */
export async function withVersions<T>(context: Context, result: T, paths?: () => string[]): Promise<T & WithVersions> {
  const { root, store } = context;
  const clones = store.clones();
  const shown = new Set(paths && clones.length > 1 ? paths().map((path) => cloneOf(clones, path)) : clones);
  if (shown.size < 2) return result as T & WithVersions;
  const { storedWorkspace } = await import("../../indexer/stored-workspace.ts");
  const { ecosystemsOf, ownRequirements } = await import("../../languages/ecosystem.ts");
  const project = (await storedWorkspace(store, (path) => readText(root, path))).project(new Set());
  const heads = new Map<string, ReturnType<typeof headOf>>();
  const otherVersions: OtherVersion[] = [];
  for (const ecosystem of await ecosystemsOf(store.files.languages())) {
    const offered = ecosystem.offered(project).filter(({ manifest }) => shown.has(cloneOf(clones, manifest)));
    for (const { name, manifest, range } of ownRequirements(ecosystem, project)) {
      const [user, namesakes] = [cloneOf(clones, manifest), offered.filter((each) => each.name === name)];
      if (!shown.has(user) || namesakes.some((each) => cloneOf(clones, each.manifest) === user)) continue;
      for (const each of namesakes) {
        const clone = cloneOf(clones, each.manifest);
        const release = releaseOf(each, ...(await ensure(heads, clone, () => headOf(join(root, clone)))));
        const pin = (await ecosystem.accepts(range, release))
          ? await lockedOtherwise(ecosystem, { name, manifest }, user, release, project)
          : { manifest, pinned: range };
        // Several manifests may share a lock file.
        const isSame = (other: OtherVersion): boolean =>
          other.package === name &&
          other.manifest === pin?.manifest &&
          other.pinned === pin.pinned &&
          `${other.repository}/` === clone;
        if (!pin || otherVersions.some(isSame)) continue;
        otherVersions.push({
          package: name,
          ...pin,
          repository: clone.slice(0, -1),
          checkedOut: releaseName(release),
        });
      }
    }
  }
  return { ...result, ...(otherVersions.length > 0 && { otherVersions }) };
}
