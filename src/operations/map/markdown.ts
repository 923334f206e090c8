import { featurePathOf } from "../../graph/ids.ts";
import { strongest, sumTies, type Tie } from "../../graph/strongest.ts";
import { isAbstract } from "../../graph/types.ts";
import { isApart } from "../../hierarchy/places.ts";
import type { Graph } from "../export/export.ts";
import { counted, number } from "../shared/format.ts";
import type { MapNode, MapResult } from "./map.ts";

const FEATURES = 3;
const ORIGINS = { model: "written by a model", derived: "derived from names and docs" };

export interface MarkdownOptions {
  /** The result is one feature, not the whole map. */
  feature?: string;
  /** How many levels to show. By default, all but the files. */
  depth?: number;
}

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

function tiesAmong(parts: MapNode[], { edges }: Graph): Tie[] {
  const ids = new Set(parts.map(({ id }) => id));
  const parents = new Map(edges.flatMap(({ from, to, kind }) => (kind === "composes" ? [[to, from]] : [])));
  const partOf = (id: string | undefined): string | undefined =>
    id === undefined || ids.has(id) ? id : partOf(parents.get(id));
  return sumTies(
    edges.flatMap((edge): [string, string][] => {
      const [from, to] = edge.kind === "depends_on" ? [partOf(edge.from), partOf(edge.to)] : [];
      return from && to ? [[from, to]] : [];
    }),
  );
}

function diagram(parts: MapNode[], ties: Tie[]): string[] {
  if (parts.length < 2) return [];
  const keys = new Map(parts.map(({ id }, index) => [id, `n${index}`]));
  const drawn = strongest(ties);
  const chart = [
    "```mermaid",
    "flowchart TD",
    ...parts.map(({ id, name }) => `  ${keys.get(id)}["${mermaidText(name)}"]`),
    ...drawn.map(({ from, to, weight }) => `  ${keys.get(from)} -->|${weight}| ${keys.get(to)}`),
    "```",
  ];
  const cut = drawn.length < ties.length ? ` The main ${drawn.length} of ${ties.length} dependencies are drawn.` : "";
  return [chart.join("\n"), `An arrow points to what is used, and counts pairs of files.${cut}`];
}

function withDescendants(node: MapNode): MapNode[] {
  return [node, ...node.children.flatMap(withDescendants)];
}

function purpose({ features }: MapNode): string {
  return plain(features.slice(0, FEATURES).join("; "));
}

function table(nodes: MapNode[], levels: number): string[] {
  const rows = (node: MapNode, level: number): string[] => {
    const name = isAbstract(node.kind) ? plain(node.name) : code(node.name);
    const label = level === 0 && isAbstract(node.kind) ? `**${name}**` : "&emsp;".repeat(level) + name;
    const row = `| ${label} | ${purpose(node)} | ${number(node.files)} | ${node.folders.map(code).join(", ")} |`;
    // An only subcategory says what its category does.
    const [only, other] = node.children;
    const [below, step] = only && !other && isAbstract(only.kind) ? [only.children, 2] : [node.children, 1];
    return [row, ...(level + step < levels ? below.flatMap((child) => rows(child, level + 1)) : [])];
  };
  if (nodes.length === 0 || levels < 1) return [];
  return [
    ["| Part | What it does | Files | Folders |", "|---|---|--:|---|", ...nodes.flatMap((node) => rows(node, 0))].join(
      "\n",
    ),
  ];
}

/** An architecture page: a diagram of the top parts, and a section for each. */
export function mapMarkdown({ areas, files }: MapResult, graph: Graph, { feature, depth }: MarkdownOptions): string {
  const focus = feature ? areas[0] : undefined;
  const parts = focus?.children ?? areas;
  const main = parts.filter(({ id }) => focus || !isApart(featurePathOf(id)));
  const ties = tiesAmong(main, graph);
  const names = new Map(parts.map(({ id, name }) => [id, plain(name)]));
  const section = (part: MapNode): string[] => {
    const uses = ties.filter(({ from }) => from === part.id).map(({ to, weight }) => `${names.get(to)} (${weight})`);
    const where = part.folders.length > 0 ? `, mostly in ${part.folders.map(code).join(", ")}` : "";
    const facts = [
      part.features.length > 0 && `- Does: ${purpose(part)}`,
      `- Holds: ${counted(part.files, "file")}${where}`,
      uses.length > 0 && `- Uses: ${uses.join(", ")}`,
    ];
    const levels = depth === undefined ? ({ area: 2, category: 1 }[part.kind as string] ?? 0) : Infinity;
    const detailed = main.includes(part) || depth !== undefined;
    return [
      `## ${names.get(part.id)}`,
      facts.filter(Boolean).join("\n"),
      ...table(detailed ? part.children : [], levels),
    ];
  };
  const origins = new Set(
    areas.flatMap(withDescendants).flatMap(({ kind, origin }) => (isAbstract(kind) ? [origin] : [])),
  );
  const origin = [...origins].map((each) => ORIGINS[each]).join(" or ") || ORIGINS.derived;
  return [
    `# ${focus ? plain(featurePathOf(focus.id)) : "Architecture"}`,
    `${counted(files, "file")}, grouped by purpose. The descriptions are ${origin}.`,
    ...diagram(main, ties),
    ...(parts.every(({ kind }) => isAbstract(kind)) ? parts.flatMap(section) : table(parts, 1)),
  ].join("\n\n");
}
