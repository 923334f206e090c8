import { type Ecosystem, inSemverRange, ownManifests } from "../ecosystem.ts";
import { asObject, asString, readJson } from "./files.ts";

export const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

export const ecosystem: Ecosystem = {
  name: "npm",
  family: "javascript",
  offered: (project) =>
    ownManifests(project, "package.json").flatMap((manifest) => {
      const data = readJson(project, manifest);
      const name = asString(data.name);
      if (!name) return [];
      return { name, manifest, version: asString(data.version), imports: [name], isPrivate: data.private === true };
    }),
  required: (project) =>
    project
      .named("package.json")
      .flatMap((manifest) =>
        DEPENDENCY_FIELDS.flatMap((field) => Object.entries(asObject(readJson(project, manifest)[field]))).map(
          ([name, range]) => ({ name, manifest, range: asString(range) ?? "" }),
        ),
      ),
  lockFiles: {
    entries: {
      "package-lock.json": String.raw`node_modules/NAME": \{[^{}]{0,300}?"version": "([^"]+)"`,
      "pnpm-lock.yaml": String.raw`^  '?/?NAME[@/](\d[\w.+-]*)`,
      "yarn.lock": String.raw`^"?NAME@.*\r?\n  version:? "?(?!0\.0\.0-use)(\d[\w.+-]*)`,
    },
    exactly: "=",
  },
  // A package from git is pinned by the tag after its address.
  accepts: (range, release) => inSemverRange(range.replace(/^.*#(semver:)?/, ""), release),
};
