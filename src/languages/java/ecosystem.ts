import { XmlElement } from "@rgrove/parse-xml";
import type { Project } from "../../syntax/rules.ts";
import { type Ecosystem, inSemverRange, ownManifests, type Requirement } from "../ecosystem.ts";
import { folderOf, inFolder, readElements, readScript } from "../manifests.ts";

const GRADLE = ["build.gradle", "build.gradle.kts"];

const child = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((each): each is XmlElement => each instanceof XmlElement && each.name === name);

/** The name and version of a project or a dependency. A property that this POM does not set leaves the version open. */
function coordinates(element: XmlElement, root: XmlElement): { name: string; version?: string } {
  const written = (from: XmlElement, key: string): string =>
    (child(from, key) ?? child(child(from, "parent"), key))?.text.trim() ?? "";
  const value = (key: string): string =>
    written(element, key).replace(/\$\{(project\.)?([^}]+)\}/g, (all, isOwn, name) =>
      isOwn ? written(root, name) : (child(child(root, "properties"), name)?.text.trim() ?? all),
    );
  const version = value("version");
  return { name: `${value("groupId")}:${value("artifactId")}`, version: /^[^$]+$/.test(version) ? version : undefined };
}

/** The outermost Java packages of a project. */
function topPackages(folder: string, project: Project): string[] {
  const starts = ["java", "kotlin"].map((language) => `${inFolder(folder, "src/main")}/${language}/`);
  const names = project.folders().flatMap((each) => {
    const start = starts.find((one) => each.startsWith(one));
    return start && project.filesIn(each).length > 0 ? each.slice(start.length).replaceAll("/", ".") : [];
  });
  return names.filter((name) => !names.some((other) => name.startsWith(`${other}.`)));
}

function fromGradle(project: Project, manifest: string): { name: string; version?: string } {
  const folder = folderOf(manifest);
  const setting = (path: string, key: string): string | undefined =>
    new RegExp(String.raw`^\s*${key}\s*=?\s*["']([^"'$]+)["']`, "m").exec(readScript(project, path, "//"))?.[1];
  const settings = inFolder(folder, manifest.endsWith(".kts") ? "settings.gradle.kts" : "settings.gradle");
  const artifact = setting(settings, String.raw`rootProject\.name`) ?? folder.slice(folder.lastIndexOf("/") + 1);
  return { name: `${setting(manifest, "group") ?? ""}:${artifact}`, version: setting(manifest, "version") };
}

export const ecosystem: Ecosystem = {
  name: "maven",
  family: "jvm",
  offered: (project) =>
    ownManifests(project, "pom.xml", ...GRADLE).flatMap((manifest) => {
      const [root] = manifest.endsWith(".xml") ? readElements(project, manifest) : [];
      const imports = topPackages(folderOf(manifest), project);
      return { ...(root ? coordinates(root, root) : fromGradle(project, manifest)), manifest, imports };
    }),
  required: (project) => [
    ...project.named("pom.xml").flatMap((manifest) => {
      const [root, ...elements] = readElements(project, manifest);
      return elements.flatMap((element): Requirement | [] => {
        if (!root || element.name !== "dependency") return [];
        const { name, version = "" } = coordinates(element, root);
        return { name, manifest, range: version };
      });
    }),
    ...GRADLE.flatMap((name) => project.named(name)).flatMap((manifest) =>
      [...readScript(project, manifest, "//").matchAll(/["']([\w.-]+:[\w.-]+)(?::([\w.-]+)(?=["'])|["':])/g)].map(
        ([, name = "", range = ""]) => ({ name, manifest, range }),
      ),
    ),
  ],
  accepts: async (range, release) => {
    const [, from, least, most, to] = /^([[(])\s*([^,]*?)\s*,\s*([^,]*?)\s*([\])])$/.exec(range) ?? [];
    if (!from) return range === "" || release.versions.includes(range.replace(/^\[|\]$/g, ""));
    const bounds = [least && (from === "[" ? ">=" : ">") + least, most && (to === "]" ? "<=" : "<") + most];
    return inSemverRange(bounds.join(" "), release);
  },
};
