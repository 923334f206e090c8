// Finds the resources that a file names, and gives every edge that touches a resource its one kind and basis.
import { posix } from "node:path";
import { ensure } from "../graph/collections.ts";
import type { ResourceUse } from "../syntax/templates/views.ts";
import type { Link, LinkerFile } from "./file.ts";
import type { End, LinkedEdge } from "./link.ts";
import { folderOf, lookup } from "./lookups.ts";
import { nearness } from "./scopes.ts";

/** A name that more files share, none nearer than the others, says too little. */
const MOST = { template: 4, setting: 20 };
/** Folders that a program's files are looked up in, wherever the code that names them lies. */
const LOOKUP_FOLDER = /(^|\/)(resources|static|public|assets|testdata|fixtures)$/;

/** The key in the symbol table of a name that resources define, such as `setting PORT`. */
export const resourceKey = (name: string): string => `<resource>${name}`;

function isResource(link: Link, path: string): boolean {
  link.lookups.add(lookup.resource(path));
  return link.workspace.sources.isResource?.(path) ?? false;
}

function nearest({ path }: Link, paths: readonly string[]): string[] {
  const most = Math.max(...paths.map((other) => nearness(other, path)));
  return paths.filter((other) => nearness(other, path) === most);
}

function defining(link: Link, kind: keyof typeof MOST, name: string): string[] {
  const key = resourceKey(`${kind} ${name}`);
  link.lookups.add(lookup.symbol(key));
  const { workspace } = link;
  const all = link.isProduction ? workspace.productionProviders(key) : workspace.sources.providers(key);
  const others = all.filter((path) => path !== link.path);
  const chosen = kind === "setting" && others.length <= MOST.setting ? others : nearest(link, others);
  return chosen.length <= MOST[kind] ? chosen : [];
}

function endingIn(link: Link, name: string): string[] {
  const visible = (path: string): boolean => !link.isProduction || link.workspace.roleOf(path) !== "test";
  return link.project.named(posix.basename(name)).filter((path) => `/${path}`.endsWith(`/${name}`) && visible(path));
}

/** A path is relative to the file, to a folder above it or to a folder of assets. A bare name has to be seen being read. */
function atPath(link: Link, written: string, isRead: boolean): string[] {
  const own = folderOf(link.path);
  const beside = posix.join(own, written);
  if (link.project.has(beside)) return isResource(link, beside) ? [beside] : [];
  const name = written.replace(/^(\.{0,2}\/)+/, "");
  const isBare = !name.includes("/");
  if (isBare && !isRead) return [];
  const isInside = (inner: string, outer: string): boolean => outer === "" || `${inner}/`.startsWith(`${outer}/`);
  const found = endingIn(link, name).filter((path) => {
    const base = path.slice(0, Math.max(0, path.length - name.length - 1));
    // Tests give the files that they write the usual names.
    const isAbove = isInside(own, base) && (link.isProduction || !isBare);
    return (isAbove || LOOKUP_FOLDER.test(base) || (own !== "" && folderOf(base) === own)) && isResource(link, path);
  });
  const [only, rival] = nearest(link, found);
  return only && !rival ? [only] : [];
}

function matching(link: Link, glob: string): string[] {
  const whole = posix.join(folderOf(link.path), glob);
  const [start = "", end] = posix.basename(whole).split("*");
  const fits = (name: string): boolean =>
    end === undefined ? name === start : name.startsWith(start) && name.endsWith(end);
  const paths = link.project.filesIn(folderOf(whole)).filter((path) => fits(posix.basename(path)));
  return [...paths, ...link.project.filesIn(whole)].filter((path) => isResource(link, path));
}

function resolve({ link, rules }: LinkerFile, kind: ResourceUse["kind"], name: string): string[] {
  if (kind === "setting") return defining(link, kind, name);
  if (kind === "glob") return matching(link, name);
  if (kind === "import") {
    const module = rules.resolve(name, link.path, link.project);
    const path = module && "file" in module ? module.file : posix.join(folderOf(link.path), name);
    return isResource(link, path) ? [path] : [];
  }
  const templates = defining(link, "template", name);
  if (templates.length > 0) return templates;
  if (kind !== "template") return atPath(link, name, kind === "read path");
  // Some templates are source files, which define no names.
  return name.includes("/")
    ? nearest(
        link,
        endingIn(link, name).filter((path) => link.file(path)),
      ).slice(0, 1)
    : [];
}

/** Adds the edges to the resources that a file names. Those from or to a resource are `references` by a `framework`. */
export function withResources(file: LinkerFile, linked: LinkedEdge[]): LinkedEdge[] {
  const { link, path, facts } = file;
  const isTemplate = link.workspace.sources.isResource?.(path) ?? false;
  const merged = new Map<string, LinkedEdge>();
  const add = (from: End, to: End, sites: number[]): void => {
    if (to.path === path) return;
    const source = isTemplate ? { path } : from;
    const edge = ensure(merged, JSON.stringify([source.localId, to.path, to.localId]), (): LinkedEdge => {
      return { from: source, to, kind: "references", basis: "framework", sites: [] };
    });
    edge.sites = [...new Set([...edge.sites, ...sites])].sort((a, b) => a - b);
  };
  const plain = linked.filter(({ from, to, sites }) => {
    const toResource = link.workspace.sources.isResource?.(to.path) ?? false;
    if (isTemplate || toResource) add(from, toResource ? { path: to.path } : to, sites);
    return !isTemplate && !toResource;
  });
  for (const { from, line, kind, names } of facts.resources ?? []) {
    const source = { path, localId: facts.definitions[from]?.localId, index: from };
    for (const name of names) {
      const found = resolve(file, kind, name);
      for (const target of found) add(source, { path: target }, [line]);
      if (found.length > 0) break;
    }
  }
  return [...plain, ...merged.values()];
}
