import { counted, number, percent } from "../shared/format.ts";
import { versionLines } from "../shared/versions-text.ts";
import type { GraphCounts, IndexResult, StatusResult } from "./status.ts";

const LISTED = 10;

function totals({ files, resources, nodes, edges }: GraphCounts): string {
  const others = resources > 0 ? ` ${counted(resources, "resource")},` : "";
  return `${counted(files, "file")},${others} ${counted(nodes, "node")}, ${counted(edges, "edge")}`;
}

function listed(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length > LISTED ? [`  ${LISTED} of ${number(items.length)} shown; --json lists all`] : [];
  return [`${title}:`, ...items.slice(0, LISTED).map((item) => `  ${item}`), ...more];
}

function skippedLines({ skipped }: GraphCounts): string[] {
  return listed(
    `Skipped ${counted(skipped.length, "file")}`,
    skipped.map(({ path, reason }) => `${path}: ${reason}`),
  );
}

export function indexText(result: IndexResult): string {
  const work =
    result.parsed + result.relinked === 0
      ? "up to date"
      : `${number(result.parsed)} parsed, ${number(result.relinked)} linked`;
  return [`${totals(result)} (${work})`, ...skippedLines(result)].join("\n");
}

export function statusText(status: StatusResult): string {
  const { calls, features, hierarchy, syntaxErrors } = status;
  const languages = Object.entries(status.languages).map(([name, files]) => `${name} ${number(files)}`);
  const unread = Object.entries(status.unreadLanguages).map(([name, files]) => `${name} ${number(files)}`);
  const leftOut = Object.entries(status.leftOut).map(([reason, files]) => `${reason} ${number(files)}`);
  const origin = `${hierarchy.origin === "model" ? "written by a model" : hierarchy.declared ? "declared" : "derived"}${hierarchy.saved ? ", saved" : ""}`;
  const renew = hierarchy.origin === "model" ? "rpgraph lift" : "rpgraph index --reorganize --save-map";
  return [
    status.root,
    ...(status.repositories ? [`Clones     ${status.repositories.join(", ")}`] : []),
    `Graph      ${totals(status)}`,
    `Languages  ${languages.join(", ") || "none"}`,
    ...(unread.length > 0 ? [`Not read   ${unread.join(", ")} (searched as text, with no definitions or edges)`] : []),
    `Calls      ${percent(calls.share)} resolved (${number(calls.resolved)}; ${number(calls.unresolved)} more may lead into the repository)`,
    `Features   ${percent(features.share)} from a model${features.stale > 0 ? `, ${number(features.stale)} of them stale` : ""}`,
    `Hierarchy  ${counted(hierarchy.areas, "area")}, ${origin}`,
    ...(hierarchy.outdated
      ? [
          `           ${percent(hierarchy.changedShare)} of the files have changed since it was saved. \`${renew}\` renews it.`,
        ]
      : []),
    ...(leftOut.length > 0 ? [`Left out   ${leftOut.join(", ")}`] : []),
    ...versionLines(status),
    ...skippedLines(status),
    ...listed(
      `Did not read the words of ${counted(status.unsearched.length, "other file")}`,
      status.unsearched.map(({ path, reason }) => `${path}: ${reason}`),
    ),
    ...listed(`Partly parsed ${counted(syntaxErrors.length, "file")}`, syntaxErrors),
  ].join("\n");
}
