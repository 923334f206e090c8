import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { classOfFile, publicApi } from "../entry-points.ts";
import { nearestManifests, readElements, readScript } from "../manifests.ts";
import type { Roots } from "../roots.ts";

const MANIFESTS = /^(pom\.xml|build\.gradle(\.kts)?)$/;
const GRADLE_APPLICATION = /["']org\.springframework\.boot["']|android[.-]?[aA]pplication|\bmainClass\b|quarkus/;
const MAVEN_APPLICATION = /^spring-boot-(maven-plugin|starter-parent)$|quarkus/;

function buildsApplication(manifest: string, project: Project): boolean {
  if (!manifest.endsWith(".xml")) return GRADLE_APPLICATION.test(readScript(project, manifest, "//"));
  return readElements(project, manifest).some((element) => {
    if (element.name === "packaging") return element.text.trim() === "war";
    if (element.name === "artifactId" || element.name === "groupId") return MAVEN_APPLICATION.test(element.text.trim());
    return /(^|\.)mainClass$/.test(element.name);
  });
}

/** Kotlin shares them. */
export const roots: Roots = {
  entryPoints(files, project) {
    const starts = files.some(
      ({ role, entries }) =>
        role === "source" && entries.some(({ decorators }) => decorators.includes("SpringBootApplication")),
    );
    const isInLibrary = (path: string): boolean => {
      const manifests = nearestManifests(path, MANIFESTS, project);
      const isApplication = (each: string): boolean =>
        project.memo(`java application ${each}`, (seen) => buildsApplication(each, seen));
      return manifests.length > 0 && !manifests.some(isApplication);
    };
    return starts ? [] : publicApi(files.filter(({ path }) => isInLibrary(path)));
  },
  conventions: [
    { name: "main function", signatures: /\b(void|fun) main\s*\(/ },
    { name: "JRuby extension", signatures: /\bimplements .*\bBasicLibraryService\b/ },
    { name: "build script", files: /\.kts$/, open: true },
    { name: "module or package declaration", files: /(^|\/)(module|package)-info\.java$/ },
  ],
  testFiles: /(Tests?|IT)\.(java|kt)$/,
  outsideBases: { callNothing: oneOf("Object Any Serializable Cloneable \\w*Exception Comparable (Auto)?Closeable") },
  fileNames: { qualified: classOfFile },
};
