// The architecture page: a diagram of the top parts, and a section for each. It has no line numbers and no date, so it
// changes only when the design does.
import { featurePathOf } from "../../graph/ids.ts";
import type { Tie } from "../../graph/strongest.ts";
import { isApart, isUnnamed, nameOf, shortPlace } from "../../hierarchy/places.ts";
import { counted, firstFew, number } from "../shared/format.ts";
import type { MapNode, MapOptions, MapResult } from "./map.ts";
import { leavesOf, type Part, partOf } from "./outline.ts";
import type { PageFacts } from "./page.ts";

const ARROWS = 20;
const SHOWN = { routes: 12, files: 4, uses: 6, reasons: 3 };
/** An area with no more files than this, and no routes, is a row of a table. */
const SMALL_FILES = 2;
const SOURCES = {
  derived: "The parts follow the code's folders and names, and the descriptions are its authors' own.",
  declared: "The parts are those of `.rpgraph/areas.toml`.",
  model: "A model wrote the map and its descriptions.",
};

/** Text that Markdown shows as it is, also at the start of a line or in a table. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>&|~#!$@]|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

/** A code span in a table. Nothing can be escaped in one, so an odd path is plain text. */
function code(path: string): string {
  return /[`|\\\n\r<]/.test(path) ? plain(path) : `\`${path}\``;
}

function mermaidText(text: string): string {
  return text.replace(/[^\p{L}\p{N} ,.-]/gu, (mark) => `#${mark.codePointAt(0)};`);
}

const placeOf = ({ node }: Part): string => featurePathOf(node.id);

function diagram(ties: Tie[]): string[] {
  const drawn = ties.slice(0, ARROWS);
  const places = [...new Set(drawn.flatMap(({ from, to }) => [from, to]))];
  if (drawn.length === 0) return [];
  const chart = [
    "```mermaid",
    "flowchart TD",
    ...places.map((place, index) => `  n${index}["${mermaidText(nameOf(shortPlace(place)))}"]`),
    ...drawn.map(({ from, to, weight }) => `  n${places.indexOf(from)} -->|${weight}| n${places.indexOf(to)}`),
    "```",
  ];
  const cut =
    drawn.length < ties.length ? ` The heaviest ${drawn.length} of ${ties.length} dependencies are drawn.` : "";
  return [chart.join("\n"), `An arrow points to what is used, and counts pairs of files.${cut}`];
}

function fileList(leaves: MapNode[]): string {
  return firstFew([...new Set(leaves.map(({ name }) => code(nameOf(name))))], SHOWN.files);
}

/** `levels` counts the rows' own level. With `withFiles`, each file has a row below its part. */
function table(parts: Part[], own: MapNode[], levels: number, withFiles: boolean): string[] {
  const fileRow = ({ name, features }: MapNode, indent: string): string =>
    `| ${indent}${code(name)} | ${plain(features.slice(0, 3).join("; "))} | | |`;
  const rows = (part: Part, level: number): string[] => {
    const { name, purpose, files, folders } = part.node;
    const indent = "&emsp;".repeat(level);
    const about = purpose ? plain(purpose) : fileList(leavesOf(part));
    return [
      `| ${indent}${plain(name)} | ${about} | ${number(files)} | ${folders.map(code).join(", ")} |`,
      ...(level + 1 < levels ? part.parts.flatMap((inner) => rows(inner, level + 1)) : []),
      ...(withFiles ? part.own.map((leaf) => fileRow(leaf, `${indent}&emsp;`)) : []),
    ];
  };
  const all = [...parts.flatMap((part) => rows(part, 0)), ...(withFiles ? own.map((leaf) => fileRow(leaf, "")) : [])];
  if (all.length === 0 || levels < 1) return [];
  return [["| Part | What it is for, or holds | Files | Folders |", "|---|---|--:|---|", ...all].join("\n")];
}

function facts(part: Part, { ties, entryPoints, routes, templates }: PageFacts): string {
  const place = placeOf(part);
  const { files, folders } = part.node;
  const tied = (near: "from" | "to", far: "from" | "to"): string[] =>
    ties.filter((tie) => tie[near] === place).map((tie) => `${plain(nameOf(shortPlace(tie[far])))} (${tie.weight})`);
  const entries = [...(entryPoints.get(place) ?? [])].sort((a, b) => a[1].length - b[1].length).slice(0, SHOWN.reasons);
  const lines = {
    Holds: counted(files, "file") + (folders.length > 0 ? `, mostly in ${folders.map(code).join(", ")}` : ""),
    "Entry points": entries
      .map(([why, paths]) => `${firstFew(paths.map(code), SHOWN.files)} (${plain(why)})`)
      .join("; "),
    Routes: firstFew((routes.get(place) ?? []).map(code), SHOWN.routes),
    Templates: firstFew((templates.get(place) ?? []).map(code), SHOWN.files),
    Uses: firstFew(tied("from", "to"), SHOWN.uses),
    "Used by": firstFew(tied("to", "from"), SHOWN.uses),
  };
  return Object.entries(lines)
    .flatMap(([label, text]) => (text ? [`- **${label}:** ${text}`] : []))
    .join("\n");
}

function firstReads(part: Part, page: PageFacts): string[] {
  const reads = (page.firstReads.get(placeOf(part)) ?? []).slice(0, Math.max(2, part.node.files / 2));
  const lines = reads.map(
    ({ name, path, about }, index) => `${index + 1}. ${code(name)} in ${code(path)}${about ? `: ${plain(about)}` : ""}`,
  );
  return lines.length > 0 ? ["Read first:", lines.join("\n")] : [];
}

export function mapMarkdown(
  { areas, files, purpose }: MapResult,
  { feature, depth }: MapOptions,
  page: PageFacts,
): string {
  const focus = feature ? areas[0] : undefined;
  const whole = focus && partOf(focus);
  // Below one feature, the sections are its children, since the facts are gathered by level.
  const tops = (focus?.kind === "subcategory" ? [] : (focus?.children ?? areas)).map(partOf);
  const levels = depth === undefined ? 1 : depth < 0 ? Infinity : depth - 1;
  const withFiles = levels + (focus ? placeOf(partOf(focus)).split("/").length : 0) >= 3 && depth !== undefined;
  const apart = focus ? [] : tops.filter(({ node }) => isApart(node.name));
  const main = tops.filter((part) => !apart.includes(part));
  const isSmall = (part: Part): boolean =>
    part.node.files <= SMALL_FILES && !page.routes.has(placeOf(part)) && !page.entryPoints.has(placeOf(part));
  const small = main.every(isSmall) ? [] : main.filter(isSmall);
  const places = new Set(main.map(placeOf));
  const title = ({ node }: Part): string[] => {
    if (!isUnnamed(node.name)) return [`## ${plain(node.name)}`, ...(node.purpose ? [plain(node.purpose)] : [])];
    return tops.length > 1 ? ["## Other files"] : [];
  };
  const section = (part: Part): string[] => [
    ...title(part),
    facts(part, page),
    ...firstReads(part, page),
    ...table(part.parts, part.own, levels, withFiles),
  ];
  const rest = (title: string, parts: Part[]): string[] =>
    parts.length > 0 ? [`## ${title}`, ...table(parts, [], depth === undefined ? 1 : levels + 1, withFiles)] : [];
  const about = focus ? focus.purpose : purpose;
  return [
    `# ${focus ? plain(shortPlace(featurePathOf(focus.id))) : "Architecture"}`,
    ...(about ? [plain(about)] : []),
    `This page covers ${counted(files, "source file")}. ${SOURCES[page.source]}`,
    ...diagram(page.ties.filter(({ from, to }) => places.has(from) && places.has(to))),
    ...main.filter((part) => !small.includes(part)).flatMap(section),
    ...(whole && tops.length === 0 ? table([], whole.own, 1, true) : []),
    ...rest("Smaller parts", small),
    ...rest("Set apart", apart),
  ].join("\n\n");
}
