import type { Project } from "../../syntax/rules.ts";
import { type Ecosystem, ownManifests, type Package } from "../ecosystem.ts";
import { TOML_ENTRY } from "../lock-files.ts";
import { folderOf, inFolder, readData, readScript, stringsIn, valueAt } from "../manifests.ts";
import { declaredRoots, MANIFESTS } from "./modules.ts";

const REQUIREMENT =
  /^\s*([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?((?:[<>=!~]=?=?\s*[\w.*+!]+\s*,?\s*)*)\)?\s*(?:[;@\\].*)?$/;

const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

function field(project: Project, manifest: string, key: "name" | "version"): string | undefined {
  if (manifest.endsWith(".toml")) {
    const data = readData(project, manifest);
    return stringsIn([valueAt(data, "project", key) ?? valueAt(data, "tool", "poetry", key)])[0];
  }
  const written = manifest.endsWith(".cfg")
    ? String.raw`^${key}\s*=\s*(\S+)\s*$`
    : String.raw`\b${key}\s*=\s*["']([^"']+)["']`;
  return new RegExp(written, "m").exec(readScript(project, manifest, "#"))?.[1];
}

/** The packages and modules at the top of a project. */
function topNames(folder: string, project: Project): string[] {
  return declaredRoots(folder, project).flatMap((root) => {
    const start = inFolder(root, "");
    const below = project.named("__init__.py").filter((path) => path.startsWith(start));
    const names = [...below, ...project.filesIn(root)].map((path) => /^(\w+)(\/|\.py$)/.exec(path.slice(start.length)));
    return names.flatMap((match) => match?.[1] ?? []);
  });
}

function requirementLines(project: Project, manifest: string): string[] {
  const text = readScript(project, manifest, "#");
  if (manifest.endsWith(".py")) return [...text.matchAll(/["']([^"'\n]+)["']/g)].map(([, line = ""]) => line);
  if (!manifest.endsWith(".toml")) return text.split(/\r?\n/);
  const data = readData(project, manifest);
  const lists = [["project", "dependencies"], ["project", "optional-dependencies"], ["dependency-groups"]];
  const poetry = Object.entries(valueAt(data, "tool", "poetry", "dependencies") ?? {}).map(
    ([name, entry]) => name + fromPoetry(stringsIn([valueAt(entry, "version") ?? entry])[0] ?? ""),
  );
  return [...stringsIn(lists.map((keys) => valueAt(data, ...keys))), ...poetry];
}

/** Poetry has its own notation for an exact version and for a compatible one. */
function fromPoetry(range: string): string {
  const [, sign, version = ""] = /^([\^~]?)(\d[\w.*]*)$/.exec(range) ?? [];
  if (sign === undefined) return /^[<>=!~]/.test(range) ? range : "";
  const parts = version.split(".");
  const fixed = sign === "~" ? 2 : parts.findIndex((part) => part !== "0") + 1 || parts.length;
  return sign ? `>=${version},==${parts.slice(0, fixed).join(".")}.*` : `==${version}`;
}

export const ecosystem: Ecosystem = {
  name: "python",
  family: "python",
  offered: (project) => {
    const byFolder = new Map<string, Package>();
    for (const manifest of ownManifests(project, ...MANIFESTS)) {
      const [folder, name] = [folderOf(manifest), field(project, manifest, "name")];
      if (!name || byFolder.has(folder)) continue;
      const imports = [...new Set(topNames(folder, project))];
      byFolder.set(folder, { name: normalName(name), manifest, version: field(project, manifest, "version"), imports });
    }
    return [...byFolder.values()];
  },
  required: (project) =>
    [...MANIFESTS, "requirements.txt"]
      .flatMap((name) => project.named(name))
      .flatMap((manifest) =>
        requirementLines(project, manifest).flatMap((line) => {
          const [, name, range = ""] = REQUIREMENT.exec(line.slice(0, 300)) ?? [];
          return name ? { name: normalName(name), manifest, range: range.trim() } : [];
        }),
      ),
  lockFiles: { entries: { "uv.lock": TOML_ENTRY, "poetry.lock": TOML_ENTRY, "pdm.lock": TOML_ENTRY }, exactly: "==" },
  accepts: async (range, { versions }) => {
    const { satisfies, valid, validRange } = (await import("@renovatebot/pep440")).default;
    if (!range || !validRange(range)) return true;
    const known = versions.filter((version) => valid(version));
    if (known.length === 0) return !/^==[^*,]+$/.test(range);
    return known.some((version) => satisfies(version, range, { prereleases: true }));
  },
};
