import type { Project } from "../../syntax/rules.ts";
import type { Convention, EntryPoint, RootFile, Roots } from "../roots.ts";
import {
  folderOf,
  foldersAround,
  inFolder,
  manifestsAround,
  oneOf,
  publicApi,
  scripts,
  spansOf,
} from "../roots-shared.ts";
import { resolveModule } from "./modules.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const DISTRIBUTED = /^\[(project|tool\.poetry|tool\.flit\.metadata|metadata)\]|\bsetup\(/m;
const NOT_DISTRIBUTED = /^package(-mode)?\s*=\s*false|Private :: Do Not Upload/m;
/** `name = package.module:object`, as each kind of manifest writes scripts and plugins. */
const ENTRY_POINT = /=\s*["']?([A-Za-z_][\w.]*):([A-Za-z_][\w.]*)/g;
const DJANGO = /\b(from|import) (django|rest_framework)\b/;

const conventions: Convention[] = [
  { name: "script", text: /^if\s+\(?(__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)/m },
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
    text: /^(INSTALLED_APPS|DATABASES|DEBUG)\b/m,
    open: true,
  },
  { name: "Django", names: /^(urlpatterns|app_name|handler[45]\d\d|default_app_config)$/ },
  { name: "Django", files: /(^|\/)(admin|apps|models|signals)(\/\w+)?\.py$/, text: DJANGO },
  { name: "Django", text: DJANGO, signatures: /^class \w+\(.*\b(AppConfig|Model|Migration|Abstract(Base)?User)\b/ },
  { name: "Django", files: /(^|\/)management\/commands\/\w+\.py$/, names: /^Command$/, open: true },
  { name: "Django", files: /(^|\/)(migrations|templatetags|management(\/commands)?)\/__init__\.py$/ },
  { name: "Django", files: /(^|\/)templatetags\/\w+\.py$/, names: /^register$/ },
  {
    name: "Django",
    decorators: oneOf(String.raw`receiver admin\.register register\.(filter|tag|simple_tag|inclusion_tag)`),
  },
  { name: "Alembic", files: /(^|\/)(versions\/[^/]+|env)\.py$/, text: /\balembic\b/, open: true },
  { name: "Flask or FastAPI", signatures: /=\s*(\w+\.)?(Flask|FastAPI|Quart|Starlette|Sanic|Celery)\(/ },
  { name: "Flask", text: /\bflask\b/, names: /^(create|make)_app$/ },
  {
    name: "Flask or FastAPI",
    decorators: oneOf(String.raw`\w+\.(route|api_route|get|post|put|delete|head|options|websocket|middleware|on_event)
      (?!mock\.)\w*(app|router|api|bp|blueprint)\w*\.patch \w+\.(exception_handler|(app_)?errorhandler)
      \w+\.((before|after|teardown)_\w*(request|appcontext)|\w*context_processor|(app_)?template_(filter|global|test))`),
  },
  { name: "Click or Typer", decorators: oneOf(String.raw`\w+\.(command|group|callback|result_callback)`) },
  { name: "Click", text: /\bfrom click import\b/, decorators: /^(command|group)$/ },
  { name: "Celery", decorators: oneOf(String.raw`shared_task \w+\.task`) },
];

const isPackage = (folder: string, project: Project): boolean => project.has(inFolder(folder, "__init__.py"));

function declared(project: Project): EntryPoint[] {
  return MANIFESTS.flatMap((name) => project.named(name)).flatMap((manifest) =>
    [...(project.read(manifest) ?? "").matchAll(ENTRY_POINT)].flatMap(([, specifier = "", name]) => {
      const module = resolveModule(specifier, manifest, project);
      return module && "file" in module ? [{ path: module.file, name, reason: `entry point in ${manifest}` }] : [];
    }),
  );
}

/** A module of a distributed package, with no private name on its way. */
function isPublicModule({ path }: RootFile, project: Project): boolean {
  const [manifest] = manifestsAround(path, MANIFESTS, project);
  if (!manifest || !DISTRIBUTED.test(manifest.text) || NOT_DISTRIBUTED.test(manifest.text)) return false;
  if (project.has(inFolder(manifest.folder, "manage.py"))) return false;
  const inside = path.slice(manifest.folder ? manifest.folder.length + 1 : 0);
  if (/(^|\/)_(?!_init__\.py)/.test(inside)) return false;
  if (inside.startsWith("src/") || foldersAround(path).some((folder) => isPackage(folder, project))) return true;
  // A distribution of one module, or of a namespace package, is named after it.
  const top = inside.replace(/(\/.*|\.py)$/, "");
  return (
    manifest.text.replaceAll("-", "_").search(new RegExp(`name\\s*=\\s*["']?${top.replace(/\W/g, "_")}`, "i")) >= 0
  );
}

export const roots: Roots = {
  manifests: MANIFESTS,
  entryPoints: (files, project) => [
    ...declared(project),
    ...scripts(files.filter(({ path }) => !isPackage(folderOf(path), project))),
    ...publicApi(files.filter((file) => isPublicModule(file, project))),
  ],
  conventions,
  testFiles: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/,
  special: /^(__\w+__|_[a-z]\w*[a-z]_|_)$/,
  inert: oneOf(`staticmethod classmethod property cached_property setter getter deleter abstract\\w+ overload override
    final wraps cache lru_cache dataclass total_ordering (async)?contextmanager runtime_checkable unique deprecated
    login_required permission_required csrf_exempt atomic singledispatch`),
  plainBases: oneOf("object ABC Generic Protocol NamedTuple TypedDict \\w*Exception \\w*Error \\w*Warning \\w*Enum"),
  privateHooks:
    oneOf(`\\w*HelpFormatter ArgumentParser OptionParser TextWrapper \\w*Queue DocTest\\w+ \\w*Pickler Unpickler
    \\w*Connection(Pool)? PrettyPrinter (Mutable)?Set Text(Test)?Result TextTestRunner Base(Tool|Retriever|ChatModel|Estimator) LLM rv_\\w+`),
  providers: oneOf("fixture"),
  // One that stands alone is a docstring.
  longStrings: (text) =>
    spansOf(text, /("""|''')[\s\S]*?\1/g).filter(([start]) =>
      /([(,=[+]|\breturn)[\s\\]*[rfbu]{0,2}$/i.test(text.slice(Math.max(0, start - 80), start)),
    ),
  escapes: /(?<!\bdef \w{1,80})\(self[,)]|(, |=)self\)/,
  structural: /\bProtocol\b/,
  stubs: /\.pyi$/,
  isExported: (name) => !name.startsWith("_"),
  loadedWith: (path) => foldersAround(path).map((folder) => inFolder(folder, "__init__.py")),
};
