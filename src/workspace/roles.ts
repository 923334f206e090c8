import type { Role } from "../graph/types.ts";

const VENDORED_FOLDER =
  /^(_?vendor(ed|s)?|_?(third|3rd)[-_]?party|node_modules|bower_components|site-packages|\.yarn|\.?venv)$/;

/** Folders that hold tests wherever they are. */
const TEST_FOLDER =
  /^(tests|__(tests?|mocks|snapshots|fixtures|testfixtures)__|testdata|testsuite|selftests|e2e|cypress|(unit|integration|functional)tests?|.+[-_.](tests|specs|e2e)|(unit|integration|functional|e2e|dts|type)[-_]test|test[-_](d|dts|data|cases|fixtures|suite))$/;
/** `Shop.UnitTests` and `Shop.Test` in .NET, `ShopTests` in Swift. */
const TEST_PROJECT = /[a-z0-9I]Tests$|\.(\w*Tests?|Specs?)$/;
/** Gradle and Maven source sets below `src/`: `test`, `androidTest`, `testFixtures`. */
const TEST_SOURCE_SET = /^(test|it|[a-z]\w*Test|test[A-Z]\w*)$/;
const EXAMPLE_FOLDER =
  /^(_?(examples?|samples?)|demos?|docs?|docs_src|documentation|bench|benches|benchmarks?|__benchmarks__|tutorials?|playgrounds?)$/;

/** Folders whose children are projects, each with a layout of its own. */
const WORKSPACE = /^(packages|apps|crates|libs|modules|services|plugins|gems|engines|components|projects)([-_].+)?$/;
/** Below these, folder names are the names of the product's own modules. */
const CODE_FOLDER = /^(src|lib|app|sources|include|pkg|internal)$/;
/** Below these, folder names spell a JVM package, such as `com/example`. */
const PACKAGE_FOLDER = /^(java|kotlin|scala|com|org|net|io)$/;

const TEST_FILES = [
  /^(test_.*|.*_tests?|tests|conftest)\.pyi?$/,
  /[.-](test|spec|e2e|cy)(-d)?\.([cm]?[jt]sx?)$/,
  /^tests?\.[cm]?[jt]sx?$/,
  /_test\.go$/,
  /^(tests?|.*_tests?)\.rs$/,
  /^(.*_(spec|test)|(spec|test|rails)_helper)\.rb$/,
  /^(test[-_].*|.*[-_](unit)?tests?)\.(c|cc|cpp|cxx)$/,
];
/** Only a hint: a product can have a `LoadTest` too, so this does not hold below `src/main`. */
const TEST_CLASS = /[a-z0-9]Tests?\.(java|kts?|cs|php|swift|cc|cpp)$/;
const EXAMPLE_FILE = /\.(stories|story|bench)\.[cm]?[jt]sx?$/;

/** What a file is to its project, by the naming conventions of its language. */
export function roleOf(path: string): Role {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const main = folders.findIndex((folder, index) => folders[index - 1] === "src" && /^main$|[a-z]Main$/.test(folder));
  const role = folderRole(main < 0 ? folders : folders.slice(0, main), name);
  if (role === "vendored") return role;
  if (TEST_FILES.some((pattern) => pattern.test(name)) || (main < 0 && TEST_CLASS.test(name))) return "test";
  return role === "source" && EXAMPLE_FILE.test(name) ? "example" : role;
}

function folderRole(folders: string[], name: string): Role {
  const jvm = /\.(java|kts?)$/.test(name);
  let role: Role = "source";
  let inCode = false;
  for (const [index, written] of folders.entries()) {
    const folder = written.toLowerCase();
    const parent = folders[index - 1]?.toLowerCase();
    if (jvm && PACKAGE_FOLDER.test(folder) && (inCode || folder === "com" || folder === "org")) break;
    // A capital marks a namespace of the product, such as `App/Models/Vendor`.
    if (VENDORED_FOLDER.test(inCode ? written : folder) || written === "Pods") return "vendored";
    if (index === 0 && /^(deps|extern|external)$/.test(folder) && folders.length > 1) return "vendored";
    const atTop = parent === undefined || WORKSPACE.test(folders[index - 2] ?? "");
    if (isTestFolder(written, parent, name, atTop, inCode)) role = "test";
    else if (role === "source" && isExampleFolder(folder, name, atTop, inCode)) role = "example";
    inCode ||= CODE_FOLDER.test(folder);
  }
  return role;
}

function isTestFolder(
  written: string,
  parent: string | undefined,
  name: string,
  atTop: boolean,
  inCode: boolean,
): boolean {
  const folder = written.toLowerCase();
  if (TEST_FOLDER.test(folder) || TEST_PROJECT.test(written)) return true;
  if (parent === "src" && TEST_SOURCE_SET.test(written)) return true;
  if (folder === "spec" || folder === "specs") return parent === undefined || (!inCode && /\.(rb|[jt]sx?)$/.test(name));
  if (folder === "testing") return parent === undefined && !name.endsWith(".go");
  if (folder !== "test") return false;
  // Inside a Python package, a Ruby `lib` or a PHP namespace, `test` is the product's support for its users' tests.
  if (/\.pyi?$/.test(name)) return atTop || parent === "lib";
  return !(inCode && /\.(rb|php)$/.test(name));
}

function isExampleFolder(folder: string, name: string, atTop: boolean, inCode: boolean): boolean {
  if (!EXAMPLE_FOLDER.test(folder)) return /.[-_.](examples|samples|benchmarks|playground)$/.test(folder) && !inCode;
  if (folder.startsWith("_") || folder === "examples") return true;
  // Deeper down, `doc` or `sample` may well be what the product is about.
  return !inCode && (atTop || (folder.endsWith("s") && !/\.pyi?$/.test(name)));
}
