import { splitId } from "../../graph/ids.ts";
import type { GraphEdge } from "../../graph/types.ts";
import { AREAS_FILE } from "../../store/areas-text.ts";
import { counted, number } from "../shared/format.ts";
import type { AreaCycle, AuditResult, ScatteredArea, Violation } from "./audit.ts";

const SHOWN = 8;

function some(lines: string[], indent: string): string[] {
  const more = lines.length > SHOWN ? [`and ${number(lines.length - SHOWN)} more; --json has all`] : [];
  return [...lines.slice(0, SHOWN), ...more].map((line) => indent + line);
}

function edgeLine({ from, to, kind, sites }: GraphEdge): string {
  const { path, localId } = splitId(from);
  return `${path}${sites?.[0] ? `:${sites[0]}` : ""}  ${localId ? `${localId} ` : ""}${kind} ${to}`;
}

function violationLines({ from, to, edges }: Violation): string[] {
  return [`  ${from} may not use ${to} (${counted(edges.length, "edge")})`, ...some(edges.map(edgeLine), "    ")];
}

/** The lighter of two opposite dependencies is most often the mistake, so those come first. */
function cycleLines({ areas, dependencies }: AreaCycle): string[] {
  const weights = new Map(dependencies.map(({ from, to, weight }) => [`${from}\n${to}`, weight]));
  const mutual = dependencies.flatMap(({ from, to, weight }) => {
    const back = weights.get(`${to}\n${from}`) ?? 0;
    return back > weight || (back === weight && from < to) ? [{ from, to, weight, back }] : [];
  });
  const lines = mutual
    .sort((a, b) => a.weight / a.back - b.weight / b.back)
    .map(({ from, to, weight, back }) => `${from} → ${to} (${weight}), against ${back} the other way`);
  const plain = dependencies.map(({ from, to, weight }) => `${from} → ${to} (${weight})`);
  return [`  ${areas.join(", ")}`, ...some(lines.length > 0 ? lines : plain, "    ")];
}

function scatteredLine({ area, files, folders }: ScatteredArea): string {
  const main = folders.slice(0, 3).map((each) => `${each.folder} (${each.files})`);
  return `${area}: ${counted(files, "file")} in ${folders.length} folders: ${main.join(", ")}${folders.length > 3 ? ", …" : ""}`;
}

function verdict({ declared, rules, passed }: AuditResult): string {
  if (!declared)
    return `There is no ${AREAS_FILE}, so no rule was checked. Write one, or run \`rpgraph lift --quick\`.`;
  if (!passed) return `The code and ${AREAS_FILE} disagree. Change one of them.`;
  return rules > 0
    ? `The code keeps the ${counted(rules, "may_use rule")} of ${AREAS_FILE}, and every pattern matches.`
    : `Every pattern of ${AREAS_FILE} matches. No entry has may_use, so any dependency is allowed.`;
}

export function auditText(result: AuditResult): string {
  const { violations, unmatched, unknown, cycles, scattered, unclaimed, unread } = result;
  const sections: [string, string[]][] = [
    ["Forbidden dependencies", violations.flatMap(violationLines)],
    ["Patterns that match nothing", unmatched.map(({ area, pattern }) => `  ${area}: ${pattern}`)],
    [
      "Names in may_use that are no area",
      unknown.map(
        ({ area, name, suggestion }) => `  ${area}: ${name}${suggestion ? ` (did you mean ${suggestion}?)` : ""}`,
      ),
    ],
    ["Cycles between areas, in pairs of files", cycles.flatMap(cycleLines)],
    ["Areas scattered over folders", some(scattered.map(scatteredLine), "  ")],
    ["Files that no entry matches", some(unclaimed, "  ")],
  ];
  const unseen = `Dependencies may be missing for ${counted(unread, "file")} that \`rpgraph status\` lists as skipped or partly parsed.`;
  return [
    ...sections.filter(([, lines]) => lines.length > 0).map(([title, lines]) => [title, ...lines].join("\n")),
    [verdict(result), ...(unread > 0 ? [unseen] : [])].join("\n"),
  ].join("\n\n");
}
