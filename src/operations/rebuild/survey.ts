// Reads the graph as the units that `plan` orders, and what each needs.
import { at, ensure } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { definitionId, fileId } from "../../graph/ids.ts";
import type { DependencyKind } from "../../graph/types.ts";
import type { Context } from "../../indexer/context.ts";
import type { LanguageName } from "../../languages/registry.ts";
import { estimateTokens } from "../../models/chat.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";
import { hasFunctionBody } from "../../syntax/skeleton.ts";
import { SourceText } from "../../syntax/tree.ts";
import { type Codebase, codebaseOf } from "../lift/codebase.ts";
import { unitIndexes } from "./units.ts";

/** A definition that is inside no function. */
export interface PlannedDefinition {
  id: string;
  path: string;
  language: LanguageName;
  entry: OutlineEntry;
  parent: PlannedDefinition | undefined;
  /** Its subcategory. */
  place: string;
  features: string[];
  /** The size of its source, without the units inside it. */
  tokens: number;
}

/** A dependency edge whose ends have moved out to their units. An end is the ID of a unit or a file. */
export interface Need {
  from: string;
  to: string;
  kind: DependencyKind;
  /** It occurs outside any body: in a decorator, a header, an initial value, or a class's or module's statements. */
  atLoad: boolean;
}

/** The whole repository as units, in source order. */
export interface Survey {
  code: Codebase;
  units: Map<string, PlannedDefinition>;
  needs: Need[];
}

export function textOf(code: Codebase, path: string): string {
  const text = code.text(path);
  if (text === undefined) throw new RpgraphError("file_changed", `${path} changed while it was read. Try again.`);
  return text;
}

/** The last line that holds any of a definition's header. */
function headerEnd(entry: OutlineEntry, source: SourceText): number {
  if (!entry.body || !hasFunctionBody(entry)) return Infinity;
  const header = source.text.slice(entry.span[0], entry.body[0]).trimEnd();
  return source.lineAt(entry.span[0] + header.length);
}

export function survey(context: Context): Survey {
  const { store } = context;
  const code = codebaseOf(context);
  const units = new Map<string, PlannedDefinition>();
  const ends = new Map<number, { id: string; lastLoadLine: number }>();
  const nodes = new Map(store.nodes.all().map((node) => [node.id, node]));
  const places = new Map(store.hierarchy.placements().map(({ id, place }) => [id, place]));
  for (const { n, path, language } of store.files.all()) {
    const entries = code.files.get(path)?.outline.entries ?? [];
    const source = new SourceText(entries.length > 0 ? textOf(code, path) : "");
    const unitAt = (index: number): PlannedDefinition => {
      const entry = at(entries, index);
      const id = definitionId(path, entry.localId);
      return ensure(units, id, () => {
        const parent = entry.parent >= 0 ? unitAt(at(owners, entry.parent)) : undefined;
        const tokens = estimateTokens(source.text.slice(...entry.span).replaceAll("\r\n", "\n"));
        if (parent) parent.tokens = Math.max(1, parent.tokens - tokens);
        const place = places.get(id) ?? parent?.place ?? places.get(fileId(path)) ?? "";
        const features = nodes.get(id)?.model ?? nodes.get(id)?.derived ?? [];
        return { id, path, language, entry, parent, place, features, tokens };
      });
    };
    const owners = unitIndexes(entries);
    ends.set(n, { id: fileId(path), lastLoadLine: Infinity });
    for (const [index, entry] of entries.entries()) {
      const unit = unitAt(at(owners, index));
      const node = nodes.get(definitionId(path, entry.localId));
      if (node) ends.set(node.n, { id: unit.id, lastLoadLine: unit.entry === entry ? headerEnd(entry, source) : 0 });
    }
  }
  const needs = new Map<string, Need>();
  for (const { source, target, kind, sites } of store.links.all()) {
    const [from, to] = [ends.get(source), ends.get(target)];
    if (!from || !to || from.id === to.id) continue;
    const need = ensure(needs, `${from.id}\0${to.id}\0${kind}`, () => ({
      from: from.id,
      to: to.id,
      kind,
      atLoad: false,
    }));
    need.atLoad ||= sites.some((line) => line <= from.lastLoadLine);
  }
  // Sorted, because the numbers of nodes depend on the order of past updates.
  return { code, units, needs: [...needs.keys()].sort().flatMap((key) => needs.get(key) ?? []) };
}

export function isConstructor({ entry }: PlannedDefinition): boolean {
  return entry.isConstructor === true;
}
