import { posix } from "node:path";
import { groupBy } from "../../graph/collections.ts";
import { folderOf, nearestManifests } from "../manifests.ts";
import {
  asArgument,
  hasDecorator,
  inBatches,
  manifestSays,
  namesOf,
  type Selection,
  type Testing,
} from "../testing.ts";

const PROJECT = /\.csproj$/;
const TEST = /(^|\.)(\w*Fact|\w*Theory|Test|TestCase(Source)?|(Data)?TestMethod)(Attribute)?$/;
const SET_UP = /(^|\.)((OneTime)?(SetUp|TearDown)|(Test|Class|Assembly)(Initialize|Cleanup))(Attribute)?$/;

/** A nested class is named after a plus sign, so the last two names are as much as is sure to be found. */
function filterOf(test: Selection): string {
  const names = namesOf(test).slice(test.entries.at(-1)?.kind === "class" ? -1 : -2);
  return `FullyQualifiedName~${names.join(".") || posix.basename(test.path, ".cs")}`;
}

export const testing: Testing = {
  isTest: ({ entry }) => hasDecorator(entry, TEST),
  collects: ([type]) => !/\b(abstract|interface)\b/.test(type?.signature ?? ""),
  isSetUp: (entry) => hasDecorator(entry, SET_UP) || /^(Dispose|(Initialize|Dispose)Async)$/.test(entry.name),
  selectsFiles: false,
  settings:
    /(^|\/)(global\.json|packages\.lock\.json|xunit\.runner\.json|[nN]u[gG]et\.[cC]onfig)$|\.(runsettings|targets)$/,
  isHosted: (path, project) => manifestSays(path, PROJECT, /Sdk\.Web|AspNetCore/, project),
  reflection: /^(GetMethods?|InvokeMember)$/,
  commands: (tests, project) =>
    [...groupBy(tests, ({ path }) => nearestManifests(path, PROJECT, project)[0])].flatMap(([manifest, some]) =>
      manifest === undefined
        ? []
        : inBatches(some.map(filterOf)).map((batch) => ({
            cwd: folderOf(manifest) || ".",
            argv: ["dotnet", "test", asArgument(posix.basename(manifest)), "--filter", batch.join("|")],
          })),
    ),
};
