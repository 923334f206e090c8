import { posix } from "node:path";
import type { LibraryType, Module, Project, Rules } from "../../syntax/rules.ts";
import { AMBIGUOUS } from "../ecosystem.ts";
import { moduleName } from "./ecosystem.ts";
import { OPERATORS, OWN_PACKAGE } from "./names.ts";

/** An import path, and the folder that it and the paths below it stand for. */
type Mount = [importPath: string, folder: string];

/** No folder has this name. */
const SHARED = "\0";

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const inFolder = (folder: string, path: string): string => posix.join(folder, path, ".").replace(/^\.$/, "");

/** A package is its folder. Dots would split the name, so they are escaped. */
const packageOf = (folder: string): string => `/${folder.replaceAll("%", "%25").replaceAll(".", "%2E")}`;

/** The module that a go.mod declares, and those that it replaces with folders. */
function readManifest(path: string, project: Project): { module?: Mount; mounts: Mount[] } {
  const text = (project.read(path) ?? "").replace(/\/\/.*/g, "");
  const name = moduleName(path, project);
  const module: Mount | undefined = name ? [name, folderOf(path)] : undefined;
  const mounts = text.split("\n").flatMap((line): Mount[] => {
    const [from = "", to = ""] = line.replaceAll('"', "").split("=>");
    const replaced = from
      .trim()
      .replace(/^replace\s+/, "")
      .split(/\s/)[0];
    return replaced && to.trim().startsWith(".") ? [[replaced, inFolder(folderOf(path), to.trim())]] : [];
  });
  return { module, mounts: module ? [module, ...mounts] : mounts };
}

/** Longest import path first. The nearest go.mod wins over the others, and a module that two others declare is `SHARED`. */
function mountsFor(folder: string, project: Project): Mount[] {
  const manifest = inFolder(folder, "go.mod");
  if (folder && !project.has(manifest)) return mountsFor(folderOf(folder), project);
  return project.memo(`go:mounts:${folder}`, (project) => {
    const all = project.memo("go:modules", declaredModules);
    return [...readManifest(manifest, project).mounts, ...all].sort((a, b) => b[0].length - a[0].length);
  });
}

function declaredModules(project: Project): Mount[] {
  const modules = new Map<string, Mount>();
  for (const path of project.named("go.mod")) {
    const { module } = readManifest(path, project);
    if (module) modules.set(module[0], modules.has(module[0]) ? [module[0], SHARED] : module);
  }
  return [...modules.values()].filter((module) => module !== undefined);
}

function resolve(specifier: string, from: string, project: Project): Module | undefined {
  const here = folderOf(from);
  if (specifier.startsWith(OWN_PACKAGE)) return { namespace: packageOf(here) + specifier.slice(OWN_PACKAGE.length) };
  const candidates = specifier.startsWith(".")
    ? [inFolder(here, specifier)]
    : mountsFor(here, project)
        .filter(([path]) => specifier === path || specifier.startsWith(`${path}/`))
        .map(([path, folder]) => inFolder(folder, `.${specifier.slice(path.length)}`));
  const folder = candidates.find((each) => each === "" || each.startsWith(SHARED) || project.hasFolder(each));
  if (folder?.startsWith(SHARED)) return AMBIGUOUS;
  return folder === undefined ? undefined : { namespace: packageOf(folder) };
}

/** The methods of the standard interfaces that others commonly embed. */
const INTERFACES = {
  error: "Error",
  "fmt.Stringer": "String",
  "io.Reader": "Read",
  "io.Writer": "Write",
  "io.Closer": "Close",
  "io.Seeker": "Seek",
  "io.ReadWriter": "Read Write",
  "io.ReadCloser": "Read Close",
  "io.WriteCloser": "Write Close",
  "io.ReadWriteCloser": "Read Write Close",
  "context.Context": "Deadline Done Err Value",
  "sort.Interface": "Len Less Swap",
  "sync.Locker": "Lock Unlock",
  "net/http.Handler": "ServeHTTP",
  "net/http.ResponseWriter": "Header Write WriteHeader",
  "net/http.RoundTripper": "RoundTrip",
  "net/http.Flusher": "Flush",
  "net/http.Hijacker": "Hijack",
  "net/http.CloseNotifier": "CloseNotify",
};

const interfaceOf = (methods: string): LibraryType => ({
  methods: Object.fromEntries(methods.split(" ").map((method) => [method, ""])),
});

// In a range loop the first variable is the element and the second is the subscript.
const library: Record<string, LibraryType> = {
  ...Object.fromEntries(Object.entries(INTERFACES).map(([name, methods]) => [name, interfaceOf(methods)])),
  slice: { element: "int" },
  "sync/atomic.Pointer": { methods: { Load: "0", Swap: "0" } },
  "slices.Clone": { call: "$0" },
  "slices.Collect": { call: "slice<*$0>" },
  "slices.Sorted": { call: "slice<*$0>" },
  "maps.Clone": { call: "$0" },
  "sync.OnceValue": { call: "$0" },
};

export const rules: Rules = {
  family: "go",
  resolve,
  qualify: (name, path) => `${packageOf(folderOf(path))}.${name}`,
  library,
  operators: OPERATORS,
  attaches: true,
  structural: true,
};
