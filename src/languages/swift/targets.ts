// Reads the targets of `Package.swift`. A manifest is a program, so only what it writes as literals is known.
import { posix } from "node:path";
import type { Project } from "../../syntax/rules.ts";
import { folderOf, foldersAround, readScript } from "../manifests.ts";

export const MANIFEST = "Package.swift";

export interface Target {
  name: string;
  folder: string;
  kind: string;
  /** Every name in its list of dependencies. Undefined where the list is computed. */
  dependencies: string[] | undefined;
}

/** The text from an opening bracket to the one that closes it. */
function bracketed(text: string, start: number): string {
  const marks = /"[^"\n]*"|[()[\]]/g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0].startsWith('"')) continue;
    depth += "([".includes(mark[0]) ? 1 : -1;
    if (depth === 0) return text.slice(start, marks.lastIndex);
  }
  return text.slice(start);
}

function dependenciesIn(args: string): string[] | undefined {
  const label = /\bdependencies:\s*/.exec(args);
  if (!label) return [];
  const start = label.index + label[0].length;
  const list = args[start] === "[" ? bracketed(args, start) : "";
  const computed = /[[,]\s*(?!\.(product|target|byName)\()\.?[a-z_]\w*\s*[,\]]/i.test(
    list.replace(/\([^()]*\)/g, "()"),
  );
  if (!list || computed || !/^\s*[,)]/.test(args.slice(start + list.length))) return undefined;
  return list.match(/(?<=")[\w-]+(?=")/g) ?? [];
}

function readTargets(manifest: string, project: Project): Target[] {
  const text = readScript(project, manifest, "//");
  const isEdited = /\.dependencies\s*(\+?=|\.append)/.test(text);
  const targets: Target[] = [];
  const starts = /\.(target|executableTarget|testTarget|macro)\s*\(/g;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const args = bracketed(text, starts.lastIndex - 1);
    starts.lastIndex += args.length - 1;
    const [kind = "", name] = [start[1], /^\(\s*name:\s*"([^"\\]+)"/.exec(args)?.[1]];
    if (!name) continue;
    const path = /\bpath:\s*"([^"]*)"/.exec(args)?.[1] ?? `${kind === "testTarget" ? "Tests" : "Sources"}/${name}`;
    const folder = posix.join(folderOf(manifest), path, ".").replace(/^\.$/, "");
    targets.push({ name, folder, kind, dependencies: isEdited ? undefined : dependenciesIn(args) });
  }
  return targets;
}

export function allTargets(project: Project): Target[] {
  return project.memo("swift:targets", (seen) => seen.named(MANIFEST).flatMap((each) => readTargets(each, seen)));
}

export function targetOf(path: string, project: Project): Target | undefined {
  return project.memo(`swift:target:${folderOf(path)}`, (seen) => {
    const targets = allTargets(seen);
    return foldersAround(path).flatMap((folder) => targets.filter((each) => each.folder === folder))[0];
  });
}

/** The folders of a target and of all that it depends on. Undefined if that is not known. */
export function foldersSeenBy(target: Target, project: Project): Set<string> | undefined {
  return project.memo(`swift:sees:${target.folder}`, (seen) => {
    const reached = new Set([target]);
    for (const { dependencies } of reached) {
      if (!dependencies) return undefined;
      for (const each of allTargets(seen)) if (dependencies.includes(each.name)) reached.add(each);
    }
    return new Set([...reached].map(({ folder }) => folder));
  });
}
