import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { publicApi, scripts } from "../entry-points.ts";
import { folderOf, foldersAround, inFolder, nearestManifests } from "../manifests.ts";
import type { EntryPoint, RootFile, Roots } from "../roots.ts";
import { type Distribution, distributionsOf } from "./distributions.ts";
import { resolveModule } from "./modules.ts";

const conventions: Roots["conventions"] = [
  { name: "script", mark: "script" },
  { name: "script", files: /(^|\/)(__main__|setup|manage)\.py$|\.pyw$/ },
  {
    name: "tool settings",
    files: /(^|\/)(noxfile|fabfile|gunicorn\.conf|hatch_build|hook-[\w.]+|sitecustomize)\.py$/,
    open: true,
  },
  { name: "WSGI or ASGI", files: /(^|\/)[wa]sgi\.py$/, open: true },
  { name: "serverless handler", names: /^(lambda_)?handler$/, signatures: /\(\s*_?event\b.*context/ },
  {
    name: "pytest or unittest",
    tests: true,
    files: /(^|\/)(test[^/]*|[^/]*_tests?)(\.py$|\/)/,
    names: /^(test|Test|(setup|teardown)(_[a-z]+)?$|(async)?([sS]etUp|[tT]earDown)|load_tests$|pytestmark$)/,
  },
  { name: "unittest", tests: true, signatures: /^class \w+\(.*TestCase\b/, files: /(^|\/)tests?(\.py$|[_/])/ },
];

const isPackage = (folder: string, project: Project): boolean => project.has(inFolder(folder, "__init__.py"));

function declared({ entryPoints }: Distribution, manifest: string, project: Project): EntryPoint[] {
  return entryPoints.flatMap((written) => {
    const [specifier = "", name] = written.split(":");
    const module = resolveModule(specifier, manifest, project);
    return module && "file" in module ? [{ path: module.file, name, reason: `entry point in ${manifest}` }] : [];
  });
}

/** A module of a distributed package, with no private name on its way. */
function isPublicModule({ path }: RootFile, distributions: Map<string, Distribution>, project: Project): boolean {
  const manifests = nearestManifests(path, /^(pyproject\.toml|setup\.(py|cfg))$/, project);
  const own = manifests.flatMap((each) => distributions.get(each) ?? []);
  if (!own.some(({ isDeclared }) => isDeclared) || own.some(({ isPrivate }) => isPrivate)) return false;
  const folder = folderOf(manifests[0] ?? "");
  if (project.has(inFolder(folder, "manage.py"))) return false;
  const inside = path.slice(folder ? folder.length + 1 : 0);
  if (/(^|\/)_(?!_init__\.py)/.test(inside)) return false;
  if (inside.startsWith("src/") || foldersAround(path).some((each) => isPackage(each, project))) return true;
  // A distribution of one module, or of a namespace package, is named after it.
  const spelling = (name: string): string => name.replace(/\W/g, "_").toLowerCase();
  const top = spelling(inside.replace(/(\/.*|\.py)$/, ""));
  return own.some(({ name }) => spelling(name ?? "").startsWith(top));
}

export const roots: Roots = {
  entryPoints(files, project) {
    const distributions = distributionsOf(files, project);
    return [
      ...[...distributions].flatMap(([manifest, distribution]) => declared(distribution, manifest, project)),
      ...scripts(files.filter(({ path }) => !isPackage(folderOf(path), project))),
      ...publicApi(files.filter((file) => isPublicModule(file, distributions, project))),
    ];
  },
  conventions,
  testFiles: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/,
  stubs: /\.pyi$/,
  outsideBases: {
    callNothing: oneOf("object ABC Generic Protocol NamedTuple TypedDict \\w*Exception \\w*Error \\w*Warning \\w*Enum"),
    callPrivate: oneOf(`\\w*HelpFormatter ArgumentParser OptionParser TextWrapper \\w*Queue DocTest\\w+ \\w*Pickler
      Unpickler \\w*Connection(Pool)? PrettyPrinter (Mutable)?Set Text(Test)?Result TextTestRunner
      Base(Tool|Retriever|ChatModel|Estimator) LLM rv_\\w+`),
  },
  isExported: (name) => !name.startsWith("_"),
  loadedWith: (path) => foldersAround(path).map((folder) => inFolder(folder, "__init__.py")),
  fileNames: { qualified: (path) => ({ parts: path.replace(/(\/__init__)?\.\w+$/, "").split("/"), isModule: true }) },
};
