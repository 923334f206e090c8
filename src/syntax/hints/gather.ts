// Makes a file's hints: those that hold in every language, from its facts, and the rest by the language's rules.

import { CONSTRUCTOR, type Facts, type TermId } from "../facts.ts";
import type { OutlineEntry } from "../outline.ts";
import type { TermList } from "../term-list.ts";
import type { Scanner } from "../tokens/scanner.ts";
import type { SyntaxNode } from "../tree.ts";
import type { Hints, Tag } from "./types.ts";
import { type HintRules, HintWriter } from "./writer.ts";

const REGISTERS_PLUGIN = /^(register|(register|add|load|use)_?[pP]lugin)$/;
/** What stands before a function or class that is written as a value. */
const EXPRESSION_START = /([(,=?[|&]|\w:|=>|\breturn|\bnew)$/;

export interface HintSources {
  root: SyntaxNode;
  /** The nodes of the types in `HintRules.nodes`. */
  picked: SyntaxNode[];
  entries: OutlineEntry[];
  facts: Facts;
  scanned: Scanner;
}

export function gatherHints(rules: HintRules, { root, picked, entries, facts, scanned }: HintSources): Hints {
  const hints = new HintWriter(root.source, entries, scanned);
  if (root.source.text.startsWith("#!/")) hints.mark("executable");
  readReferences(hints, facts);
  for (const node of picked) rules.nodes[node.type]?.(hints, node);
  rules.file?.(hints, root);
  const constructors = boundConstructors(facts);
  const tests = Object.entries(rules.tags);
  for (const [index, entry] of entries.entries()) {
    if (entry.kind === "method" && (constructors.has(index) || rules.isConstructor?.(entry)))
      entry.isConstructor = true;
    for (const [tag, holds] of tests) if (holds(entry, hints)) hints.tag(tag as Tag, index);
    if (facts.definitions[index]?.implements !== undefined || saysOverride(entry)) hints.tag("override", index);
    if (entry.kind !== "variable" && isValue(hints, entry)) hints.tag("passed", index);
    if (isUnusedLocal(hints, entry)) hints.tag("unused", index);
    const decorator = entry.decorators.find((each) => !rules.inertDecorators.test(each));
    if (decorator) hints.mentionIn(index, "decorator", decorator, entry.lines[0]);
  }
  return hints.finish();
}

function readReferences(hints: HintWriter, { references, terms, definitions }: Facts): void {
  const imports = new Set<string>();
  const plugins: { from: number; name: string; line: number }[] = [];
  for (const { kind, from, term, line } of references) {
    if (kind === "import") {
      imports.add(dottedName(terms, term));
      hints.importLines.add(line);
    }
    if (kind !== "call") continue;
    const caller = definitions[from];
    if (!caller) hints.hints.runs = true;
    else if (caller.kind === "variable") hints.computed.add(from);
    const callee = terms.operand(term);
    const argument = terms.operand(term, 1);
    const op = terms.op(callee);
    const name = terms.data(callee);
    if (op === "member" && name === caller?.name && terms.op(terms.operand(callee)) === "super")
      hints.tag("override", from);
    if (argument && (op === "member" || op === "name") && REGISTERS_PLUGIN.test(String(name))) {
      plugins.push({ from, name: typeName(terms, argument), line });
    }
  }
  for (const index of hints.computed) hints.tag("computed", index);
  for (const { from, name, line } of plugins) if (name) hints.mentionIn(hints.runnerOf(from), "plugin", name, line);
  hints.hints.imports = [...imports];
}

function boundConstructors({ scopes, terms }: Facts): Set<number> {
  const definitionsOf = (id: TermId): number[] => {
    const [op, data, ...operands] = terms.at(id);
    return op === "def" ? [Number(data)] : op === "union" ? operands.flatMap(definitionsOf) : [];
  };
  return new Set(scopes.flatMap(({ bindings }) => definitionsOf(bindings.get(CONSTRUCTOR) ?? 0)));
}

function dottedName(terms: TermList, id: TermId): string {
  const [op, data = "", object = 0] = terms.at(id);
  const outer = op === "member" ? dottedName(terms, object) : "";
  return outer ? `${outer}.${data}` : String(data);
}

/** The class that a term names or constructs by its bare name, or "". */
function typeName(terms: TermList, id: TermId): string {
  const [op, data, operand = 0] = terms.at(id);
  if (op === "call" || op === "instance") return typeName(terms, operand);
  return op === "name" && /^[A-Z_]/.test(String(data)) ? String(data) : "";
}

function saysOverride({ decorators, signature }: OutlineEntry): boolean {
  return decorators.some((each) => /(^|\.)[oO]verride$/.test(each)) || /\boverride\b.*\(/.test(signature);
}

function isValue(hints: HintWriter, { span: [start] }: OutlineEntry): boolean {
  const { text } = hints.source;
  let end = start;
  while (end > 0) {
    if (text.charCodeAt(end - 1) <= 32) end--;
    else {
      const comment = hints.commentAt(end - 1);
      if (!comment) break;
      end = comment.start;
    }
  }
  // A colon at the end of a line opens a block, and one within a line follows a key.
  if (text[end - 1] === ":" && text.slice(end, start) !== " ") return false;
  return EXPRESSION_START.test(text.slice(Math.max(0, end - 8), end));
}

function isUnusedLocal(hints: HintWriter, { kind, name, signature, parent }: OutlineEntry): boolean {
  const outer = hints.entries[parent];
  if (kind !== "function" || (outer?.kind !== "function" && outer?.kind !== "method")) return false;
  return !signature.includes(`.${name}`) && !hints.isRepeated(name, outer.span);
}
