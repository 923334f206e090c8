import type { Project } from "../../syntax/rules.ts";
import { type Ecosystem, ownManifests } from "../ecosystem.ts";
import { readScript } from "../manifests.ts";

export function moduleName(manifest: string, project: Project): string | undefined {
  return /^[ \t]*module\b[\s(]*["`]?([^\s"`)]+)/m.exec(readScript(project, manifest, "//"))?.[1];
}

export const ecosystem: Ecosystem = {
  name: "go",
  family: "go",
  offered: (project) =>
    ownManifests(project, "go.mod").flatMap((manifest) => {
      const name = moduleName(manifest, project);
      return name ? { name, manifest, imports: [name] } : [];
    }),
  required: (project) =>
    project.named("go.mod").flatMap((manifest) => {
      const text = readScript(project, manifest, "//").replaceAll('"', "");
      const local = [...text.matchAll(/^\s*(?:replace\s+)?(\S+)(?: v\S+)? *=> *[./]/gm)].map(([, name]) => name);
      return [...text.matchAll(/^[ \t]*require\s*(?:\(([^)]*)|(.*))/gm)]
        .flatMap(([, block, line]) => [...(block ?? line ?? "").matchAll(/(\S+)[ \t]+(v\d\S*)/g)])
        .map(([, name = "", range = ""]) => ({ name, manifest, range: local.includes(name) ? "" : range }));
    }),
  // A version is a tag, or it ends in the start of a commit's ID.
  accepts: async (range, { versions, commit }) => {
    const version = range.replace(/^v|\+incompatible$/g, "");
    return version === "" || versions.includes(version) || version.endsWith(`-${commit.slice(0, 12)}`);
  },
};
