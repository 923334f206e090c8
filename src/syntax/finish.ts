import { at } from "../graph/collections.ts";
import type { Builder, Draft, DraftReference } from "./builder.ts";
import { type Expr, expr } from "./expr.ts";
import { type Definition, type Facts, type Reference, symbolKey, type Term, type TermId } from "./facts.ts";
import type { TermTable } from "./terms.ts";

/** The terms that can stand for a definition. Any other use of a local variable is dropped. */
const NAMING_OPS = new Set(["name", "member", "def", "import"]);

/** Resolves what the builder has collected into facts. */
export function finishFacts(builder: Builder, table: TermTable): Facts {
  const record = (entries: Map<string, Expr[]>): Record<string, TermId> =>
    Object.fromEntries([...entries].map(([name, values]) => [name, table.union(values.map(table.add))]));

  for (const draft of builder.drafts) {
    if (!draft.traits.structural) continue;
    for (const name of draft.members?.bindings.keys() ?? []) {
      builder.publish(symbolKey.structuralMethod(name), draft.value);
    }
  }
  const references = finishReferences(builder.references, table);
  for (const { index, value, entry, traits } of builder.drafts) {
    for (const base of traits.bases ?? []) {
      const term = table.add(expr("extends", "", [value, base]));
      references.push({ kind: "inherit", from: index, term, line: entry.lines[0] });
    }
  }
  return {
    definitions: builder.drafts.map((draft) => finishDefinition(draft, table)),
    scopes: builder.scopes.map((scope) => ({
      key: scope.key,
      parent: scope.parent?.index ?? -1,
      bindings: record(scope.bindings),
      opens: scope.opens.map(table.add),
    })),
    exports: builder.exports.index,
    symbols: record(builder.symbols),
    references,
    resources: builder.resources.length > 0 ? builder.resources : undefined,
    terms: table.terms,
  };
}

function finishDefinition({ entry, traits, members }: Draft, table: TermTable): Definition {
  const { name, localId, kind, parent } = entry;
  return { name, localId, kind, parent, members: members?.index, ...table.traits(traits) };
}

export function finishReferences(drafts: DraftReference[], table: TermTable): Reference[] {
  const references: Reference[] = [];
  for (const { kind, from, value, line } of drafts) {
    const term = table.add(value);
    const [op, , , assigned = 0] = at(table.terms, term);
    if (kind === "assign" && !isInformative(table.terms, assigned)) continue;
    if (kind !== "use" || NAMING_OPS.has(op)) references.push({ kind, from, term, line });
    // A name that each branch defines in its own way is a use of all those definitions.
    else if (op === "union") {
      const choices = at(table.terms, term).slice(2) as TermId[];
      for (const id of choices) if (at(table.terms, id)[0] === "def") references.push({ kind, from, term: id, line });
    }
  }
  return references;
}

/** Whether a term may lead to something of the repository, as a literal cannot. */
export function isInformative(terms: Term[], id: TermId): boolean {
  const term = at(terms, id);
  return term[0] === "library" ? term.slice(2).some((each) => isInformative(terms, Number(each))) : id !== 0;
}
