import { type Ecosystem, inSemverRange, ownManifests } from "../ecosystem.ts";
import { TOML_ENTRY } from "../lock-files.ts";
import { valueAt } from "../manifests.ts";
import { dependenciesOf, folderOf, libraryOf, manifestIn, workspaceOf } from "./crates.ts";
import { CRATES } from "./specifiers.ts";

const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const ecosystem: Ecosystem = {
  name: "cargo",
  family: "rust",
  offered: (project) =>
    ownManifests(project, "Cargo.toml").flatMap((manifest) => {
      const folder = folderOf(manifest);
      const own = valueAt(manifestIn(folder, project), "package");
      const shared = valueAt(manifestIn(workspaceOf(folder, project), project), "workspace", "package");
      const [name, library] = [text(valueAt(own, "name")), libraryOf(folder, project)];
      if (!name || !project.has(library.file)) return [];
      const version = text(valueAt(own, "version")) ?? text(valueAt(shared, "version"));
      return { name, manifest, version, imports: [CRATES + library.name] };
    }),
  required: (project) =>
    project
      .named("Cargo.toml")
      .flatMap((manifest) =>
        dependenciesOf(folderOf(manifest), project).map(({ name, range }) => ({ name, manifest, range })),
      ),
  lockFiles: { entries: { "Cargo.lock": TOML_ENTRY }, exactly: "=" },
  // A bare version admits all that are compatible with it.
  accepts: (range, release) => inSemverRange(range.replace(/(^|,)\s*(?=\d)/g, " ^").replaceAll(",", " "), release),
};
