import { oneOf } from "../../syntax/hints/patterns.ts";
import type { Project } from "../../syntax/rules.ts";
import { publicApi, scripts } from "../entry-points.ts";
import { folderOf, foldersAround, inFolder, nearestManifests } from "../manifests.ts";
import type { Convention, EntryPoint, RootFile, Roots } from "../roots.ts";
import { type Distribution, distributionsOf } from "./distributions.ts";
import { resolveModule } from "./modules.ts";

const DJANGO = /^(django|rest_framework)\b/;

const conventions: Convention[] = [
  { name: "script", mark: "script" },
  { name: "script", files: /(^|\/)(__main__|setup|manage)\.py$|\.pyw$/ },
  {
    name: "tool settings",
    files: /(^|\/)(noxfile|fabfile|gunicorn\.conf|hatch_build|hook-[\w.]+|sitecustomize)\.py$/,
    open: true,
  },
  { name: "WSGI or ASGI", files: /(^|\/)[wa]sgi\.py$/, open: true },
  { name: "serverless handler", names: /^(lambda_)?handler$/, signatures: /\(\s*_?event\b.*context/ },
  { name: "pytest", tests: true, files: /(^|\/)conftest\.py$/, names: /^(pytest_|collect_ignore)/ },
  { name: "pytest", tests: true, decorators: oneOf("fixture yield_fixture") },
  { name: "pytest plugin", names: /^pytest_[a-z_]+$/, signatures: /\bdef / },
  {
    name: "pytest or unittest",
    tests: true,
    files: /(^|\/)(test[^/]*|[^/]*_tests?)(\.py$|\/)/,
    names: /^(test|Test|(setup|teardown)(_[a-z]+)?$|(async)?([sS]etUp|[tT]earDown)|load_tests$|pytestmark$)/,
  },
  { name: "unittest", tests: true, signatures: /^class \w+\(.*TestCase\b/, files: /(^|\/)tests?(\.py$|[_/])/ },
  {
    name: "Django",
    files: /(^|\/)(\w*settings\w*(\/\w+)?)\.py$/,
    defines: /^(INSTALLED_APPS|DATABASES|DEBUG)$/,
    open: true,
  },
  { name: "Django", names: /^(urlpatterns|app_name|handler[45]\d\d|default_app_config)$/ },
  { name: "Django", files: /(^|\/)(admin|apps|models|signals)(\/\w+)?\.py$/, imports: DJANGO },
  { name: "Django", imports: DJANGO, signatures: /^class \w+\(.*\b(AppConfig|Model|Migration|Abstract(Base)?User)\b/ },
  { name: "Django", files: /(^|\/)management\/commands\/\w+\.py$/, names: /^Command$/, open: true },
  { name: "Django", files: /(^|\/)(migrations|templatetags|management(\/commands)?)\/__init__\.py$/ },
  { name: "Django", files: /(^|\/)templatetags\/\w+\.py$/, names: /^register$/ },
  {
    name: "Django",
    decorators: oneOf(String.raw`receiver admin\.register register\.(filter|tag|simple_tag|inclusion_tag)`),
  },
  { name: "Alembic", files: /(^|\/)(versions\/[^/]+|env)\.py$/, imports: /^alembic\b/, open: true },
  { name: "Flask or FastAPI", signatures: /=\s*(\w+\.)?(Flask|FastAPI|Quart|Starlette|Sanic|Celery)\(/ },
  { name: "Flask", imports: /^flask\b/, names: /^(create|make)_app$/ },
  {
    name: "Flask or FastAPI",
    decorators: oneOf(String.raw`\w+\.(route|api_route|get|post|put|delete|head|options|websocket|middleware|on_event)
      (?!mock\.)\w*(app|router|api|bp|blueprint)\w*\.patch \w+\.(exception_handler|(app_)?errorhandler)
      \w+\.((before|after|teardown)_\w*(request|appcontext)|\w*context_processor|(app_)?template_(filter|global|test))`),
  },
  { name: "Click or Typer", decorators: oneOf(String.raw`\w+\.(command|group|callback|result_callback)`) },
  { name: "Click", imports: /^click\./, decorators: /^(command|group)$/ },
  { name: "Celery", decorators: oneOf(String.raw`shared_task \w+\.task`) },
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
