import { parse } from "yaml";
import type { Project } from "../../syntax/rules.ts";
import { folderOf, nearestManifests, valueAt } from "../manifests.ts";

export const MANIFEST = /^pubspec\.yaml$/;

/** The content of a `pubspec.yaml`. One that cannot be parsed declares nothing. */
export function pubspecAt(path: string, project: Project): unknown {
  return project.memo(`dart:pubspec:${path}`, (seen) => {
    try {
      return parse(seen.read(path) ?? "", { logLevel: "error" });
    } catch {
      return undefined;
    }
  });
}

/** The folder of the package that `from` means by a name: its own, or the only one of that name in the repository. */
export function packageFolder(name: string, from: string, project: Project): string | undefined {
  const manifests = project.memo(`dart:package:${name}`, (seen) =>
    seen.named("pubspec.yaml").filter((each) => valueAt(pubspecAt(each, seen), "name") === name),
  );
  const [own = ""] = nearestManifests(from, MANIFEST, project);
  const around = manifests.filter((each) => each === own || own.startsWith(each.slice(0, -"pubspec.yaml".length)));
  const found = around.sort((a, b) => b.length - a.length)[0] ?? (manifests.length === 1 ? manifests[0] : undefined);
  return found === undefined ? undefined : folderOf(found);
}
