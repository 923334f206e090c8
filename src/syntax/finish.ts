import type { Builder, Draft, DraftReference } from "./builder.ts";
import { type Expr, expr } from "./expr.ts";
import { type Definition, type Facts, type Reference, symbolKey, type TermId } from "./facts.ts";
import type { TermList } from "./term-list.ts";
import type { TermTable } from "./terms.ts";

/** The terms that can stand for a definition. Any other use of a local variable is dropped. */
const NAMING_OPS = new Set(["name", "member", "def", "import"]);

/** Resolves what the builder has collected into facts. */
export function finishFacts(builder: Builder, table: TermTable): Facts {
  const record = (entries: Map<string, Expr[]>): Map<string, TermId> => {
    const terms = new Map<string, TermId>();
    for (const { 0: name, 1: values } of entries) terms.set(name, table.union(values.map(table.add)));
    return terms;
  };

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
  const { terms } = table;
  const references: Reference[] = [];
  for (const { kind, from, value, line } of drafts) {
    const term = table.add(value);
    const op = terms.op(term);
    if (kind === "assign" && !isInformative(terms, terms.operand(term, 1))) continue;
    if (kind !== "use" || NAMING_OPS.has(op)) references.push({ kind, from, term, line });
    // A name that each branch defines in its own way is a use of all those definitions.
    else if (op === "union") {
      for (const id of terms.operands(term))
        if (terms.op(id) === "def") references.push({ kind, from, term: id, line });
    }
  }
  return references;
}

/** Whether a term may lead to something of the repository, as a literal cannot. */
export function isInformative(terms: TermList, id: TermId): boolean {
  return terms.op(id) === "library" ? hasInformative(terms, id, 0) : id !== 0;
}

/** The same for any of a term's operands from one on. */
export function hasInformative(terms: TermList, id: TermId, from: number): boolean {
  for (let i = from; i < terms.operandCount(id); i++) if (isInformative(terms, terms.operand(id, i))) return true;
  return false;
}
