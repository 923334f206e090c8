import { groupBy } from "../../graph/collections.ts";
import { fileId, isRouteId } from "../../graph/ids.ts";
import { isAbstract } from "../../graph/types.ts";
import { shortPlace } from "../../hierarchy/places.ts";
import {
  clip,
  counted,
  DEFAULT_BUDGET,
  featuresText,
  fitting,
  located,
  number,
  tellingFeatures,
  tokensOf,
} from "../shared/format.ts";
import type { Dependency } from "../shared/neighbors.ts";
import { versionLines } from "../shared/versions-text.ts";
import type { FetchedNode, FetchResult } from "./fetch.ts";

const MAX_LINE = 400;
/** A few of so many unresolved uses would tell nothing. */
const CROWD = 12;
const OUTGOING: Record<string, string> = {
  inherits: "inherits",
  overrides: "overrides",
  invokes: "calls",
  imports: "imports",
};
const INCOMING: Record<string, string> = {
  invokes: "called by",
  inherits: "inherited by",
  overrides: "overridden by",
  imports: "imported by",
  references: "used by",
};

export function fetchText(result: FetchResult, budget: number = DEFAULT_BUDGET): string {
  const { results } = result;
  // The shortest go first, so that what they leave of their shares passes to the longer ones.
  const texts = new Map<FetchedNode, string>();
  let left = budget;
  for (const node of results.toSorted((a, b) => a.source.length - b.source.length)) {
    const text = nodeText(node, left / Math.max(1, results.length - texts.size));
    texts.set(node, text);
    left = Math.max(0, left - tokensOf(text));
  }
  return [...results.map((node) => texts.get(node)), ...versionLines(result)].join("\n\n");
}

function nodeText(node: FetchedNode, budget: number): string {
  if (node.handledBy?.length) return routeText(node, node.handledBy, budget);
  if (node.excerpt) {
    const title = `${node.id} (${node.kind}), lines ${node.excerpt.join("-")} of ${number(node.lines?.[1] ?? 0)}`;
    return [title, ...sourceText(node, budget - 50)].join("\n");
  }
  const does = isAbstract(node.kind) ? featuresText(node) : tellingFeatures(node);
  const head = [`${located(node)} (${node.kind})`, ...(does ? [`does: ${does}`] : [])];
  if (isAbstract(node.kind)) {
    const members = node.members.map((member) => `  ${member.id}  ${clip(featuresText(member), 80)}`);
    return [...head, `folders: ${node.paths?.join(", ")}`, ...cut(members, budget - 60, "members", "")].join("\n");
  }
  const place = node.featurePath ? [`feature: ${shortPlace(node.featurePath)}`] : [];
  const lines = [...head, ...place, ...relations(node, budget < 300 ? 2 : 5)];
  const left = budget - tokensOf(lines.join("\n")) - 50;
  const source = numbered(node);
  const isOutline =
    node.members.length > 0 && /class|file/.test(node.kind) && fitting(source, left).length < source.length;
  return [...lines, ...(isOutline ? outline(node, left) : sourceText(node, left))].join("\n");
}

function sourceText(node: FetchedNode, budget: number): string[] {
  const source = numbered(node);
  const [first = 1] = node.excerpt ?? node.lines ?? [];
  const rest = `${fileId(node.path ?? "")}:${first + fitting(source, budget).length}-${first + source.length - 1}`;
  return cut(source, budget, "lines", `, or fetch ${rest}`);
}

/** A route's own lines say little, so its handlers follow. */
function routeText(route: FetchedNode, handlers: FetchedNode[], budget: number): string {
  const [first = 0, last = 0] = route.lines ?? [];
  const isInside = handlers.some(
    ({ path, lines }) => path === route.path && lines && lines[0] <= first && last <= lines[1],
  );
  const declaration = isInside ? [] : numbered(route);
  const own = [
    `${located(route)} (route)`,
    ...relations(route, budget < 600 ? 2 : 5),
    ...cut(declaration, budget / 4, "lines", ""),
  ].join("\n");
  return [own, ...handlers.map((each) => nodeText(each, (budget - tokensOf(own)) / handlers.length))].join("\n\n");
}

function numbered({ source, lines, excerpt = lines }: FetchedNode): string[] {
  return source.split("\n").map((line, i) => `${(excerpt?.[0] ?? 1) + i}  ${clip(line, MAX_LINE)}`.trimEnd());
}

function cut(lines: string[], budget: number, what: string, hint: string): string[] {
  const shown = fitting(lines, budget);
  const note = `${number(shown.length)} of ${number(lines.length)} ${what} shown. For the rest, raise the budget${hint}.`;
  return shown.length < lines.length ? [...shown, note] : shown;
}

function outline(node: FetchedNode, budget: number): string[] {
  const doc = clip(node.doc.split(/\n\s*\n/)[0]?.replace(/\s+/g, " ") ?? "", 300);
  const head = [node.signature, doc].filter(Boolean);
  const room = budget - tokensOf(head.join("\n"));
  const rows = (width: number): string[] =>
    node.members.map(({ id, lines, signature }) => {
      const name = id.slice(node.id.length + 1);
      return `  ${lines?.join("-")}  ${width > 0 && signature ? clip(signature, width) : name}`;
    });
  const members = [140, 60].map(rows).find((all) => fitting(all, room).length === all.length) ?? rows(0);
  const size = counted(node.source.split("\n").length, "line");
  const joint = node.kind === "file" ? ":" : ".";
  return [
    ...head,
    ...cut(members, room, "members", ""),
    `An outline of ${size}. Fetch ${node.id}${joint}NAME for a member's source.`,
  ];
}

function outgoingLabel(node: FetchedNode, { kind, to, basis }: Dependency): string | undefined {
  if (isRouteId(to)) return "requests";
  if (node.handledBy?.some(({ id }) => id === to)) return "handled by";
  return OUTGOING[kind] ?? (node.kind === "resource" || basis === "framework" ? "uses" : undefined);
}

function incomingLabel(node: FetchedNode, { kind, from, via }: Dependency): string | undefined {
  if (node.kind === "route") return "requested by";
  if (isRouteId(from) && kind === "invokes") return "serves";
  return via ? "called through its class or a base" : INCOMING[kind];
}

function relations(node: FetchedNode, most: number): string[] {
  // Within the file, the name alone says which node is meant.
  const prefix = `${node.id.split(":")[0]}:`;
  const short = (id: string): string => (node.kind !== "route" && id.startsWith(prefix) ? id.slice(prefix.length) : id);
  const row = (label: string, names: string[], count = most): string =>
    `${label}: ${names.slice(0, count).join(", ")}${names.length > count ? ` (${count} of ${number(names.length)}; explore shows all)` : ""}`;
  const labelled = (
    edges: Dependency[],
    labelOf: (edge: Dependency) => string | undefined,
    end: "from" | "to",
  ): string[] =>
    [...groupBy(edges, labelOf)].flatMap(([label, some]) =>
      label
        ? [
            row(
              label,
              some.map((edge) => short(edge[end])),
            ),
          ]
        : [],
    );

  const lines = [
    ...labelled(node.dependencies, (edge) => outgoingLabel(node, edge), "to"),
    ...labelled(node.dependents, (edge) => incomingLabel(node, edge), "from"),
  ];
  if (node.dependents.length === 0 && node.kind !== "file" && node.kind !== "resource") {
    lines.push(`${node.kind === "route" ? "requested" : "used"} by: none proved`);
  }
  if (node.possible.length > CROWD) {
    return [
      ...lines,
      `possibly used by (unresolved): ${number(node.possible.length)} that use its name; explore shows them`,
    ];
  }
  const possible = node.possible.map(({ from, sites }) => `${short(from)} [${sites[0]}]`);
  return possible.length > 0 ? [...lines, row("possibly used by (unresolved)", possible, Math.min(most, 3))] : lines;
}
