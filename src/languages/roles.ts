// Tells tests, examples and vendored code from source by their paths. What most projects do is here, and what only one
// language does is in its `layout`.
import type { Role } from "../graph/types.ts";
import type { OutlineEntry } from "../syntax/outline.ts";
import type { Layout } from "./language.ts";
import { fromEach, LANGUAGES, languageOf } from "./registry.ts";

const VENDORED_FOLDER = /^(_?vendor(ed|s)?|_?(third|3rd)[-_]?party)$/;
const VENDOR_FOLDERS = new Set(fromEach(({ layout }) => layout.vendorFolders).flat());

/** Folders that hold tests wherever they are. */
const TEST_FOLDER =
  /^(tests|__(tests?|mocks|snapshots|fixtures|testfixtures)__|testdata|testsuite|selftests|regress|e2e|cypress|(unit|integration|functional)tests?|.+[-_.](tests|specs|e2e)|(unit|integration|functional|e2e|dts|type)[-_]test|test[-_](d|dts|data|cases|fixtures|suite))$/;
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
/** Below these, folder names spell a package, such as `com/example`. */
const PACKAGE_FOLDERS = new Set(["com", "org", "net", "io", ...fromEach(({ layout }) => layout.sourceFolder)]);
const NO_LAYOUT: Layout = { testFiles: null };

/** The signs of a test in a definition: what it extends, how it is marked, and what it is called. */
const TEST_BASE = /(\bextends\b|[:<]).*(Test(s|Case)?|Spec(ification)?|Spek|Suite)(Base|Like)?\b/;
const TEST_MARK = /Test|TEST|Fact|Theory|SCENARIO|RunWith|ExtendWith|Suite/;
const TEST_METHOD = /^test[_A-Z\d]/;

/**
 * What a file is to its project, by the naming conventions of its language. Where only the suffix of a class's name
 * speaks for a test, its `definitions` decide, and without them it is taken for one.
 */
export function roleOf(path: string, definitions?: readonly OutlineEntry[]): Role {
  return roleBy(path, (name) => !definitions || !holdsProductClass(name, definitions));
}

/** Whether its path alone makes a file a test. The product may use any other, whatever it turns out to hold. */
export function isSurelyTest(path: string): boolean {
  return roleBy(path, () => false) === "test";
}

/** The file defines the class that it is named for, and nothing in it looks like a test. */
function holdsProductClass(fileName: string, definitions: readonly OutlineEntry[]): boolean {
  const own = fileName.replace(/\.\w+$|_/g, "").toLowerCase();
  const looksLikeTest = ({ kind, name, signature, decorators, doc }: OutlineEntry): boolean =>
    decorators.some((each) => TEST_MARK.test(each)) ||
    (kind === "class" ? TEST_BASE.test(signature) : TEST_METHOD.test(name) || /@test\b/.test(doc));
  return (
    definitions.some(({ localId }) => localId.toLowerCase().split(".").includes(own)) &&
    !definitions.some(looksLikeTest)
  );
}

function roleBy(path: string, isTestClass: (name: string) => boolean): Role {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const language = languageOf(name);
  const layout = language ? LANGUAGES[language].layout : NO_LAYOUT;
  const main = folders.findIndex((folder, index) => folders[index - 1] === "src" && /^main$|[a-z]Main$/.test(folder));
  const role = folderRole(main < 0 ? folders : folders.slice(0, main), layout);
  if (role === "vendored") return role;
  if (layout.testFiles?.test(name) || (main < 0 && layout.testClasses?.test(name) && isTestClass(name))) return "test";
  return role === "source" && layout.exampleFiles?.test(name) ? "example" : role;
}

function folderRole(folders: string[], layout: Layout): Role {
  let role: Role = "source";
  let inCode = false;
  for (const [index, written] of folders.entries()) {
    const folder = written.toLowerCase();
    const parent = folders[index - 1]?.toLowerCase();
    if (layout.sourceFolder && PACKAGE_FOLDERS.has(folder) && (inCode || folder === "com" || folder === "org")) break;
    // A capital marks a namespace of the product, such as `App/Models/Vendor`.
    const plain = inCode ? written : folder;
    if (VENDORED_FOLDER.test(plain) || VENDOR_FOLDERS.has(plain) || VENDOR_FOLDERS.has(written)) return "vendored";
    if (index === 0 && /^(deps|extern|external)$/.test(folder) && folders.length > 1) return "vendored";
    const atTop = parent === undefined || WORKSPACE.test(folders[index - 2] ?? "");
    if (isTestFolder(written, parent, layout, atTop, inCode)) role = "test";
    else if (role === "source" && isExampleFolder(folder, layout, atTop, inCode)) role = "example";
    inCode ||= CODE_FOLDER.test(folder);
  }
  return role;
}

function isTestFolder(
  written: string,
  parent: string | undefined,
  layout: Layout,
  atTop: boolean,
  inCode: boolean,
): boolean {
  const folder = written.toLowerCase();
  if (TEST_FOLDER.test(folder) || TEST_PROJECT.test(written)) return true;
  if (parent === "src" && TEST_SOURCE_SET.test(written)) return true;
  if (folder === "spec" || folder === "specs") return parent === undefined || (!inCode && layout.specFolders === true);
  if (folder === "t") return parent === undefined;
  if (folder === "testing") return parent === undefined && !layout.testingIsCode;
  if (folder !== "test") return false;
  if (layout.testSupport === "packages") return atTop || parent === "lib";
  return !(inCode && layout.testSupport === "code");
}

function isExampleFolder(folder: string, layout: Layout, atTop: boolean, inCode: boolean): boolean {
  if (!EXAMPLE_FOLDER.test(folder)) return /.[-_.](examples|samples|benchmarks|playground)$/.test(folder) && !inCode;
  if (folder.startsWith("_") || folder === "examples") return true;
  // Deeper down, `doc` or `sample` may well be what the product is about.
  return !inCode && (atTop || (folder.endsWith("s") && layout.testSupport !== "packages"));
}
