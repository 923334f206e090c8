import { folderOf, inFolder, valueAt } from "../manifests.ts";
import { asArgument, byFolder, inBatches, isBelow, packageOf, type Testing } from "../testing.ts";
import { MANIFEST, pubspecAt } from "./packages.ts";

/** Tests are closures inside `main`, so a file is run as a whole. */
export const testing: Testing = {
  isTest: ({ path, entry }) => path.endsWith("_test.dart") && entry.localId === "main",
  isSetUp: () => false,
  loadedFor: (path) => (path.endsWith("flutter_test_config.dart") ? isBelow(folderOf(path)) : undefined),
  settings: /(^|\/)(pubspec\.lock|dart_test\.yaml)$/,
  commands: (tests, project) =>
    byFolder(
      tests,
      (path) => packageOf(path, MANIFEST, project),
      (some, folder) => {
        const pubspec = pubspecAt(inFolder(folder, "pubspec.yaml"), project);
        const usesFlutter =
          valueAt(pubspec, "dependencies", "flutter") ?? valueAt(pubspec, "dev_dependencies", "flutter_test");
        const paths = some.map(({ path }) => asArgument(path));
        return inBatches(paths).map((batch) => [usesFlutter ? "flutter" : "dart", "test", ...batch]);
      },
    ),
};
